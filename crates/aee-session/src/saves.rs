//! Applets' files on their way from one handset to another. An `.aeesave` is a zip of:
//!
//! - `saves.toml`: the format
//! - `files/NAME/FILE` and `shared/FILE`: the files, laid out as in the data folder

use std::collections::BTreeMap;

use aee_formats::archive::{self, Files};
use aee_formats::text::printable;
use aee_formats::versioned;
use aee_runtime::{FileName, Folder, Manifest, MemoryStorage, Profile, Storage, free_space};
use anyhow::{Context, Result, bail, ensure};
use serde::de::IgnoredAny;

const FORMAT: u32 = 1;
const HEADER: &str = "saves.toml";

/// The files of some folders.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Saves {
    folders: BTreeMap<Folder, BTreeMap<FileName, Vec<u8>>>,
}

/// The place of an entry. A file manager's own additions have none.
fn locate(path: &str) -> Result<Option<(Folder, FileName)>> {
    let parts: Vec<&str> = path.split(['/', '\\']).collect();
    let (folder, name): (Folder, &str) = match parts[..] {
        [.., name] if name.starts_with('.') => return Ok(None),
        ["shared", name] => (Folder::Shared, name),
        ["files", package, name] if Manifest::is_valid_name(package) => {
            (Folder::Private(package.to_lowercase()), name)
        }
        ["files" | "shared", ..] => bail!("{:.80}: no applet has such a place", printable(path)),
        _ => return Ok(None),
    };
    Ok(Some((folder, name.parse()?)))
}

impl Saves {
    /// The most that the file may take, packed or unpacked.
    pub const MAX_BYTES: usize = 64 << 20;

    /// Copies these folders out of `storage`.
    pub fn collect(storage: &dyn Storage, folders: impl Iterator<Item = Folder>) -> Result<Self> {
        let mut saves = Self::default();
        for folder in folders {
            for (name, _) in storage.list(&folder)? {
                let bytes: Vec<u8> = storage.read_all(&folder, &name)?;
                saves.folders.entry(folder.clone()).or_default().insert(name, bytes);
            }
        }
        Ok(saves)
    }

    /// How many files there are.
    pub fn count(&self) -> usize {
        self.folders.values().map(BTreeMap::len).sum()
    }

    /// The names of the packages that have files here.
    pub fn owners(&self) -> impl Iterator<Item = &str> {
        self.folders.keys().filter_map(|folder| match folder {
            Folder::Private(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Finds out whether they fit beside the files in `storage`, on such a handset.
    pub fn check_room(&self, storage: &dyn Storage, profile: Profile) -> Result<()> {
        let mut trial = MemoryStorage::default();
        let mut others = Self::collect(storage, self.folders.keys().cloned())?;
        for (folder, files) in &mut others.folders {
            files.retain(|name, _| !self.folders[folder].contains_key(name));
        }
        others.write(&mut trial)?;
        for (folder, name, bytes) in self.files() {
            let place = || -> String { format!("{}/{name}", folder.path()) };
            let room: u64 = free_space(&trial, folder, Some(name), profile).with_context(place)?;
            ensure!(
                bytes.len() as u64 <= room,
                "{}: the folder has room for {room} bytes",
                place()
            );
            trial.write(folder, name, bytes)?;
        }
        Ok(())
    }

    /// Puts them in place of the files with the same names, and leaves any others.
    pub fn write(&self, storage: &mut dyn Storage) -> Result<()> {
        self.files().try_for_each(|(folder, name, bytes)| {
            storage.write(folder, name, bytes).with_context(|| format!("{}/{name}", folder.path()))
        })
    }

    fn files(&self) -> impl Iterator<Item = (&Folder, &FileName, &[u8])> {
        self.folders.iter().flat_map(|(folder, files)| {
            files.iter().map(move |(name, bytes)| (folder, name, bytes.as_slice()))
        })
    }

    /// The `.aeesave` file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let header: String = format!("format = {FORMAT}\n");
        let size: usize = header.len() + self.files().map(|(.., bytes)| bytes.len()).sum::<usize>();
        let limit: usize = Self::MAX_BYTES;
        ensure!(size <= limit, "the files take {size} bytes, and a file of saves holds {limit}");
        let files =
            self.files().map(|(folder, name, bytes)| (format!("{}/{name}", folder.path()), bytes));
        Ok(archive::zip([(HEADER.into(), header.as_bytes())].into_iter().chain(files))?)
    }

    /// Reads an `.aeesave` file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let entries: Files = archive::unzip(bytes, "a file of saves", Self::MAX_BYTES)
            .map_err(anyhow::Error::msg)?;
        let header: &[u8] = entries
            .get(HEADER)
            .with_context(|| format!("it has no {HEADER}, so it is not a file of saves"))?;
        versioned::parse::<IgnoredAny>(str::from_utf8(header).context(HEADER)?, FORMAT)
            .context(HEADER)?;
        let mut saves = Self::default();
        for (path, bytes) in entries {
            if let Some((folder, name)) = locate(&path)? {
                saves.folders.entry(folder).or_default().insert(name, bytes);
            }
        }
        Ok(saves)
    }
}
