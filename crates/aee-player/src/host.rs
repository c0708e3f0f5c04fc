//! What the player needs of the computer or the browser that it runs on.

use std::fmt;
use std::path::{Path, PathBuf};

use aee_runtime::Storage;
use aee_session::RunConfig;
use anyhow::{Result, bail};

use crate::settings::Choice;

/// What a front does for the player at once.
pub trait Host {
    /// The date and time on the user's clock, in seconds from the start of 1970.
    fn local_seconds(&self) -> i64;

    /// Keeps these for the next start, and every other setting as it is.
    fn keep_choices(&mut self, choices: &[Choice]) -> Result<()>;

    /// The user's files, as a handset with these packages sees them.
    fn storage(&self, config: &RunConfig) -> Result<Box<dyn Storage>>;

    /// The state in a slot, unless that is empty.
    fn read_state(&self, slot: &Slot) -> Result<Option<Vec<u8>>>;

    /// Fills a slot, in one step.
    fn write_state(&mut self, slot: &Slot, bytes: &[u8]) -> Result<()>;

    /// Empties a slot.
    fn remove_state(&mut self, slot: &Slot) -> Result<()>;

    /// What can be opened in a folder, or in the one to begin with. A page has no need of it.
    fn list(&self, _folder: Option<&Path>) -> Result<Listing> {
        bail!("there are no folders here")
    }
}

/// What the user has asked for, and only the front can do.
pub enum Request {
    /// Stop the applets, and switch on again with this.
    Restart(Box<RunConfig>),
    /// Play this package without installing it, load this state, or add this licence.
    Open(PathBuf),
    /// Install this package.
    Install(PathBuf),
    /// Close the window.
    Quit,
    /// Show the browser's file picker.
    PickFile,
    /// Show what the browser keeps for the page.
    ShowKept,
    /// Ask the browser to enter full screen, or to leave it. A window follows the settings instead.
    FullScreen(bool),
}

/// A place for one state. Each package has slots of its own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    package: String,
    /// The quick one has none.
    number: Option<u8>,
}

impl Slot {
    const NUMBERED: u8 = 8;

    pub(crate) fn quick(package: &str) -> Self {
        Self { package: package.to_lowercase(), number: None }
    }

    pub(crate) fn all(package: &str) -> impl Iterator<Item = Self> {
        let numbers = [None].into_iter().chain((1..=Self::NUMBERED).map(Some));
        numbers.map(move |number| Self { number, ..Self::quick(package) })
    }

    /// Such as `tank/quick.aeestate` or `tank/3.aeestate`.
    pub fn path(&self) -> String {
        let name: String = self.number.map_or("quick".into(), |number| number.to_string());
        format!("{}/{name}.aeestate", self.package)
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(formatter, "Slot {number}"),
            None => formatter.write_str("Quick slot"),
        }
    }
}

/// A folder, as the menu shows it.
pub struct Listing {
    /// Where it is.
    pub place: String,
    /// In the order to show them.
    pub entries: Vec<Entry>,
}

/// A file or a folder to choose.
pub struct Entry {
    /// What to call it.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// What it is.
    pub kind: EntryKind,
}

/// What an [`Entry`] is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKind {
    /// A way to somewhere else, such as the folder above.
    Shortcut,
    /// An `.aee` file, or a BREW module's `.mod` or zip.
    Package,
    /// An `.aeestate` file.
    State,
    /// An `.aeelicence` file.
    Licence,
    /// A folder in this one.
    Folder,
}
