//! What a page of the menu holds.

use std::path::PathBuf;

use aee_runtime::Picture;
use aee_session::{NewerFiles, State};

use crate::action::Action;
use crate::bindings::Device;
use crate::host::Slot;

#[derive(Clone)]
pub(crate) enum Page {
    Main,
    States,
    Slot(Slot),
    Delete(Slot),
    /// A state, and the user's files that are newer than it.
    NewerFiles(Box<State>, Vec<String>),
    Folder(Option<PathBuf>),
    Package(PathBuf),
    Handset,
    Language,
    Scale,
    Bindings(Device),
    /// Waits for the key or the button that is to do this.
    Listen(Device, Action),
    More,
    /// What could not be done, and why.
    Trouble(&'static str, String),
}

/// What choosing a row does.
#[derive(Clone)]
pub(crate) enum Command {
    Close,
    Back,
    Show(Page),
    /// Shows a page in place of this one.
    Turn(Page),
    Flip(Switch),
    /// By this many steps up.
    Adjust(Dial, i8),
    Handset(Option<&'static str>),
    Language(String),
    Scale(u8),
    Reset(Device),
    Save(Slot),
    Load(Slot),
    Export(Slot),
    Delete(Slot),
    Resolve(State, NewerFiles),
    Open(PathBuf),
    Install(PathBuf),
    PickFile,
    ShowKept,
    Quit,
}

#[derive(Clone, Copy)]
pub(crate) enum Switch {
    FullScreen,
    Mute,
    Bare,
    Graph,
    PauseUnfocused,
    Rumble,
}

#[derive(Clone, Copy)]
pub(crate) enum Dial {
    Volume,
    DeadZone,
}

/// What a row shows besides its words.
pub(crate) enum Mark {
    None,
    /// It leads to another page.
    More,
    Switch(bool),
    /// It is one of several options, and perhaps the chosen one.
    Option(bool),
    Dial,
    Slot(Option<Picture>),
}

pub(crate) struct Row {
    pub label: String,
    pub value: String,
    pub mark: Mark,
    pub command: Command,
}

impl Row {
    pub(crate) fn new(label: &str, command: Command) -> Self {
        let mark: Mark = match command {
            Command::Show(_) | Command::Turn(_) => Mark::More,
            Command::Adjust(..) => Mark::Dial,
            _ => Mark::None,
        };
        Self { label: label.into(), value: String::new(), mark, command }
    }

    pub(crate) fn showing(self, value: &str) -> Self {
        Self { value: value.into(), ..self }
    }

    pub(crate) fn marked(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }

    /// All that it shows, for those who cannot see it.
    pub(crate) fn spoken(&self) -> String {
        match self.mark {
            Mark::Switch(is_on) => format!("{}: {}", self.label, if is_on { "on" } else { "off" }),
            Mark::Option(true) => format!("{}: chosen", self.label),
            _ if self.value.is_empty() => self.label.clone(),
            _ => format!("{}: {}", self.label, self.value),
        }
    }
}

pub(crate) struct Sheet {
    pub title: String,
    /// A few lines above the rows.
    pub note: String,
    /// Beside the note.
    pub picture: Option<Picture>,
    /// There is always one.
    pub rows: Vec<Row>,
}

impl Sheet {
    pub(crate) fn new(title: &str, note: &str, rows: Vec<Row>) -> Self {
        Self { title: title.into(), note: note.into(), picture: None, rows }
    }
}
