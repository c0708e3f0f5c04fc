//! A whole handset between two events. An `.aeestate` is a zip of, in this order:
//!
//! - `state.toml`: the format, the label, the setup, the applet and the packages' numbers
//! - `picture.png`: the screen
//! - `handset.bin`: the runtime's snapshot
//! - `files/NAME/FILE` and `shared/FILE`: the stored files
//! - `state-packages/NUMBER.aee`: each package

use std::sync::Arc;

use aee_formats::archive::{self, Entry};
use aee_formats::versioned;
use aee_runtime::{FileName, Folder, MemoryStorage, Package, Picture, Setup, Snapshot, Storage};
use aee_sdk::{ClassId, Millis};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::config::RunConfig;
use crate::firmware::Firmware;
use crate::zips::{self, Entries, InnerZips, Shelf, Zip};

const FORMAT: u32 = 1;
pub(crate) const WHAT: &str = "a state";
const HEADER: &str = "state.toml";
const PICTURE: &str = "picture.png";
const HANDSET: &str = "handset.bin";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    format: u32,
    title: String,
    saved_at: i64,
    firmware: Firmware,
    applet: u32,
    args: Vec<String>,
    has_launcher: bool,
    packages: Vec<usize>,
    setup: Setup,
}

/// What a list of states shows of one.
#[derive(Clone)]
pub struct StateLabel {
    /// The title of the applet that was in front. A stranger's state can say anything.
    pub title: String,
    /// The user's local date and time, in seconds from the start of 1970.
    pub saved_at: i64,
    /// The screen.
    pub picture: Picture,
}

fn read_header(zip: &Zip) -> Result<(Header, StateLabel)> {
    let header: Header = versioned::parse(zip.text(HEADER)?, FORMAT).context(HEADER)?;
    let picture = Picture::from_png(zip.file(PICTURE)?).context(PICTURE)?;
    let label = StateLabel { title: header.title.clone(), saved_at: header.saved_at, picture };
    Ok((header, label))
}

impl StateLabel {
    /// Reads no more of an `.aeestate` file than its label.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let first: Vec<Entry> =
            archive::first_entries(bytes, WHAT, State::MAX_BYTES, 2).map_err(anyhow::Error::msg)?;
        let zip =
            Zip::of(first.into_iter().map(|entry| (entry.name, entry.content)).collect(), WHAT);
        // One that has been zipped again may have its entries in any order.
        Ok(read_header(&zip).or_else(|_| read_header(&Zip::open(bytes, WHAT)?))?.1)
    }
}

/// What to do where a state's files would take the place of [newer ones](State::newer_files).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewerFiles {
    /// Leave the user's as they are. The run has the state's, and saves there only in memory.
    Keep,
    /// Overwrite the user's.
    Replace,
}

/// How a run comes to a state.
#[derive(Clone, Copy)]
pub(crate) enum Arrival {
    /// That is a launch of its applets, as far as their terms go.
    Asked(NewerFiles),
    /// In a replay, whose files are as that launch left them.
    Repeated,
}

/// A handset with its packages and files, at one moment. Clones share their contents.
#[derive(Clone)]
pub struct State {
    pub(crate) label: Arc<StateLabel>,
    pub(crate) config: RunConfig,
    pub(crate) files: Arc<MemoryStorage>,
    pub(crate) snapshot: Arc<Snapshot>,
}

impl State {
    /// The most that one may take, packed or unpacked.
    pub const MAX_BYTES: usize = zips::MAX_BYTES;

    /// Its title, date and picture.
    pub fn label(&self) -> &StateLabel {
        &self.label
    }

    /// The handset, and what is on it.
    pub fn config(&self) -> &RunConfig {
        &self.config
    }

    /// The applets' files as they were.
    pub fn files(&self) -> &MemoryStorage {
        &self.files
    }

    /// The handset's clock.
    pub fn now(&self) -> Millis {
        self.snapshot.now()
    }

    /// The paths of the user's files that have changed since, in the folders of the applets that
    /// were running. [Flush](Storage::flush) the running session's storage first.
    pub fn newer_files(&self, own: &dyn Storage) -> Vec<String> {
        let folders = self.config.folders().filter(|folder| self.is_using(folder));
        let paths = |folder: Folder| -> Vec<String> {
            let names: Vec<FileName> = self.newer_in(&folder, own);
            names.iter().map(|name| format!("{}/{name}", folder.path())).collect()
        };
        folders.flat_map(paths).collect()
    }

    /// Whether a module in memory may have read from this folder.
    pub(crate) fn is_using(&self, folder: &Folder) -> bool {
        match folder {
            Folder::Private(name) => self.snapshot.loaded().any(|loaded| loaded == name),
            _ => true,
        }
    }

    pub(crate) fn newer_in(&self, folder: &Folder, own: &dyn Storage) -> Vec<FileName> {
        let names = own.list(folder).unwrap_or_default().into_iter().map(|(name, _)| name);
        let is_same = |name: &FileName| -> bool {
            matches!((own.read_all(folder, name), self.files.read_all(folder, name)),
                (Ok(now), Ok(then)) if now == then)
        };
        names.filter(|name| !is_same(name)).collect()
    }

    /// The `.aeestate` file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut shelf = Shelf::default();
        let own: Entries = self.entries(&mut shelf)?;
        zips::write([own, shelf.entries()?].concat(), WHAT)
    }

    /// Reads an `.aeestate` file. Some damage shows only when it is loaded.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let zip = Zip::open(bytes, WHAT)?;
        Self::read(&zip, &mut InnerZips::of(&zip))
    }

    /// All but the packages, which go on the shelf.
    pub(crate) fn entries(&self, shelf: &mut Shelf) -> Result<Entries> {
        let Self { label, config, files, snapshot } = self;
        let header = Header {
            format: FORMAT,
            title: label.title.clone(),
            saved_at: label.saved_at,
            firmware: config.firmware,
            applet: config.applet.0,
            args: config.args.clone(),
            has_launcher: config.has_launcher,
            packages: config.packages.iter().map(|package| shelf.put(package)).collect(),
            setup: config.setup.clone(),
        };
        let mut entries: Entries = vec![
            (HEADER.into(), toml::to_string(&header)?.into()),
            (PICTURE.into(), label.picture.to_png()?),
            (HANDSET.into(), snapshot.to_bytes()?),
        ];
        entries.extend(zips::stored_files(files, &config.packages)?);
        Ok(entries)
    }

    pub(crate) fn read(zip: &Zip, shelf: &mut InnerZips<'_>) -> Result<Self> {
        let (header, label): (Header, StateLabel) = read_header(zip)?;
        let snapshot = Snapshot::from_bytes(zip.file(HANDSET)?).context(HANDSET)?;
        let packages = header.packages.iter().map(|&number| shelf.shelved(number));
        let packages: Vec<Package> = packages.collect::<Result<_>>()?;
        let config = RunConfig {
            setup: header.setup,
            firmware: header.firmware,
            packages,
            applet: ClassId(header.applet),
            args: header.args,
            has_launcher: header.has_launcher,
            source: None,
        };
        // Packages that clash, as one that is listed twice does, are refused before any is used.
        config.switch_on(Box::new(MemoryStorage::default())).context(HEADER)?;
        let files: MemoryStorage = zip.stored_files(&config.packages)?;
        Ok(Self { label: label.into(), config, files: files.into(), snapshot: snapshot.into() })
    }
}
