//! The parts that recordings and states have in common, as entries of a zip.

use std::collections::{BTreeMap, BTreeSet};

use aee_formats::archive::{self, Files};
use aee_runtime::{FileName, Folder, MemoryStorage, Package, Storage};
use anyhow::{Context, Result, anyhow, ensure};

use crate::config::all_folders;

pub(crate) type Entries = Vec<(String, Vec<u8>)>;

/// The most that a recording or a state may take, packed or unpacked.
pub(crate) const MAX_BYTES: usize = 128 << 20;

pub(crate) fn stored_files(stored: &MemoryStorage, packages: &[Package]) -> Result<Entries> {
    let mut entries = Entries::new();
    for folder in all_folders(packages) {
        for (name, _) in stored.list(&folder)? {
            entries.push((format!("{}/{name}", folder.path()), stored.read_all(&folder, &name)?));
        }
    }
    Ok(entries)
}

/// Refuses to write what could not be read. `what` names it in errors.
pub(crate) fn write(entries: Entries, what: &str) -> Result<Vec<u8>> {
    let size: usize = entries.iter().map(|(_, bytes)| bytes.len()).sum();
    ensure!(size <= MAX_BYTES, "the run takes {size} bytes, and {what} holds {MAX_BYTES}");
    let (count, limit): (usize, usize) = (entries.len(), archive::MAX_ENTRIES);
    ensure!(count <= limit, "the run has {count} files, and {what} holds {limit}");
    Ok(archive::zip(entries.into_iter())?)
}

/// A zip that has been unpacked.
pub(crate) struct Zip {
    files: Files,
    what: &'static str,
}

impl Zip {
    pub(crate) fn open(bytes: &[u8], what: &'static str) -> Result<Self> {
        Ok(Self::of(archive::unzip(bytes, what, MAX_BYTES).map_err(anyhow::Error::msg)?, what))
    }

    pub(crate) fn of(files: Files, what: &'static str) -> Self {
        Self { files, what }
    }

    pub(crate) fn file(&self, name: &str) -> Result<&[u8]> {
        let lacks = || format!("it has no {name:.80}, so it is not {}", self.what);
        Ok(self.files.get(name).with_context(lacks)?)
    }

    pub(crate) fn text(&self, name: &'static str) -> Result<&str> {
        str::from_utf8(self.file(name)?).context(name)
    }

    pub(crate) fn stored_files(&self, packages: &[Package]) -> Result<MemoryStorage> {
        let mut stored = MemoryStorage::default();
        // A damaged list may name one package many times.
        for folder in all_folders(packages).collect::<BTreeSet<Folder>>() {
            let prefix: String = folder.path() + "/";
            for (path, bytes) in self.files.range(prefix.clone()..) {
                let Some(name) = path.strip_prefix(&prefix) else { break };
                let name =
                    FileName::new(name).with_context(|| format!("{path:?} is not a file name"))?;
                stored.write(&folder, &name, bytes)?;
            }
        }
        Ok(stored)
    }
}

/// Unpacks the zips inside a zip, which share one limit between them.
pub(crate) struct InnerZips<'a> {
    outer: &'a Zip,
    room: usize,
    shelved: BTreeMap<usize, Package>,
}

impl<'a> InnerZips<'a> {
    pub(crate) fn of(outer: &'a Zip) -> Self {
        Self { outer, room: MAX_BYTES, shelved: BTreeMap::new() }
    }

    pub(crate) fn open(&mut self, path: &str, what: &'static str) -> Result<Zip> {
        let bytes: &[u8] = self.outer.file(path)?;
        let files: Files = archive::unzip(bytes, what, self.room)
            .map_err(|cause| anyhow!("{path:.80}, with the packages before it: {cause}"))?;
        let unpacked: usize = files.values().map(Vec::len).sum();
        self.room = self.room.saturating_sub(bytes.len() + unpacked);
        Ok(Zip::of(files, what))
    }

    pub(crate) fn package(&mut self, path: &str) -> Result<Package> {
        // Unpacking it first counts what a package would skip, too.
        self.open(path, "a package")?;
        Package::from_bytes(self.outer.file(path)?).context(format!("{path:.80}"))
    }

    /// A package of the [`Shelf`], which many states may share.
    pub(crate) fn shelved(&mut self, number: usize) -> Result<Package> {
        if let Some(package) = self.shelved.get(&number) {
            return Ok(package.clone());
        }
        let package: Package = self.package(&Shelf::path(number))?;
        self.shelved.insert(number, package.clone());
        Ok(package)
    }
}

/// The packages of one or more states, each once.
#[derive(Default)]
pub(crate) struct Shelf(Vec<Package>);

impl Shelf {
    fn path(number: usize) -> String {
        format!("state-packages/{number}.aee")
    }

    pub(crate) fn find(&self, package: &Package) -> Option<usize> {
        self.0.iter().position(|known| known.is_same_as(package))
    }

    /// Tells the package's number.
    pub(crate) fn put(&mut self, package: &Package) -> usize {
        self.find(package).unwrap_or_else(|| {
            self.0.push(package.clone());
            self.0.len() - 1
        })
    }

    pub(crate) fn entries(&self) -> Result<Entries> {
        let entry = |(number, package): (usize, &Package)| -> Result<(String, Vec<u8>)> {
            Ok((Self::path(number), package.to_bytes().context(package.manifest().name.clone())?))
        };
        self.0.iter().enumerate().map(entry).collect()
    }
}
