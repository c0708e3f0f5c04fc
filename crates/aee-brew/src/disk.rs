//! A module's folder as it sees it: its package's files, with what it has written laid over them.
//!
//! What it writes is in the handset's storage, which is flat. There, an empty file `PATH/` stands
//! for a folder, and `PATH//` says that the package's file has been removed. A file that an event
//! changes is written whole when that event ends.

use std::collections::{BTreeMap, BTreeSet};

use aee_brew_files::Program;
use aee_sdk::abi::{self, Host};
use aee_sdk::{Error, Files, Shell};

use crate::codes::{EFILENOEXISTS, EFSFULL};
use crate::paths::{self, SHARED};

/// A failure is one of BREW's error codes.
pub(crate) type DiskResult<T> = Result<T, u32>;

/// What one event has learnt of the storage.
#[derive(Default)]
pub(crate) struct Disk {
    /// The name of each stored file, by its path.
    stored: Option<BTreeMap<String, String>>,
    contents: BTreeMap<String, Vec<u8>>,
    /// The files that are yet to be written, each with the length that the storage knows.
    changed: BTreeMap<String, usize>,
    /// In the module's folder and in the shared one, before those changes.
    free: [Option<u32>; 2],
}

pub(crate) struct Volume<'a> {
    pub disk: &'a mut Disk,
    pub program: &'a Program,
    pub shell: Shell<'a>,
}

fn code(error: Error) -> u32 {
    error as u32
}

fn is_shared(path: &str) -> bool {
    path.starts_with(SHARED)
}

impl<'a> Volume<'a> {
    pub(crate) fn new(disk: &'a mut Disk, program: &'a Program, host: &'a mut dyn Host) -> Self {
        Self { disk, program, shell: abi::shell_on(host) }
    }

    fn folder_of(&mut self, path: &str) -> Files<'_> {
        if is_shared(path) { self.shell.shared_files() } else { self.shell.files() }
    }

    fn stored(&mut self) -> &mut BTreeMap<String, String> {
        let shell: &mut Shell<'_> = &mut self.shell;
        self.disk.stored.get_or_insert_with(|| {
            let own = shell.files().list().unwrap_or_default().into_iter().map(|name| ("", name));
            let shared = shell.shared_files().list().unwrap_or_default().into_iter();
            let all = own.chain(shared.map(|name| (SHARED, name)));
            all.map(|(root, name)| (root.to_owned() + &paths::unflatten(&name), name)).collect()
        })
    }

    /// The resource that a path leads to, unless a stored file hides it.
    pub(crate) fn resource(&mut self, path: &str) -> Option<&'a str> {
        let name: &'a String = self.program.files.get(path)?;
        let stored: &BTreeMap<String, String> = self.stored();
        (!stored.contains_key(path) && !stored.contains_key(&format!("{path}//"))).then_some(name)
    }

    pub(crate) fn has_file(&mut self, path: &str) -> bool {
        self.stored().contains_key(path) || self.resource(path).is_some()
    }

    /// How many files there are to look through.
    pub(crate) fn file_count(&mut self) -> usize {
        self.stored().len() + self.program.files.len()
    }

    /// The paths of what is in a folder, each with whether it is a folder too.
    pub(crate) fn list(&mut self, folder: &str) -> Option<BTreeSet<(String, bool)>> {
        let start: String = paths::inside(folder);
        let is_inside =
            |path: &&String| path.starts_with(&start) && is_shared(path) == is_shared(&start);
        let program: &Program = self.program;
        let mut found: Vec<String> = (program.files.keys().filter(is_inside))
            .filter(|path| self.resource(path).is_some())
            .cloned()
            .collect();
        let stored = self.stored().keys().filter(is_inside);
        found.extend(stored.filter(|path| !path.contains("//")).cloned());
        let child = |path: &String| -> Option<(String, bool)> {
            let name: &str =
                path[start.len()..].split('/').next().filter(|name| !name.is_empty())?;
            Some((format!("{start}{name}"), start.len() + name.len() < path.len()))
        };
        (!found.is_empty() || start == folder).then(|| found.iter().filter_map(child).collect())
    }

    fn content(&mut self, path: &str) -> DiskResult<&mut Vec<u8>> {
        if !self.disk.contents.contains_key(path) {
            let bytes: Result<Vec<u8>, Error> = match self.resource(path) {
                Some(name) => self.shell.resource(name),
                None => {
                    let name: String = self.stored().get(path).ok_or(EFILENOEXISTS)?.clone();
                    self.folder_of(path).read(&name)
                }
            };
            self.disk.contents.insert(path.into(), bytes.map_err(code)?);
        }
        self.disk.contents.get_mut(path).ok_or(EFILENOEXISTS)
    }

    /// Fills `buffer` from `offset` as far as the file goes, and answers with its whole length.
    pub(crate) fn read_at(
        &mut self,
        path: &str,
        offset: u32,
        buffer: &mut [u8],
    ) -> DiskResult<u32> {
        if let Some(name) = self.resource(path) {
            return self.shell.resource_at(name, offset, buffer).map_err(code);
        }
        let content: &[u8] = self.content(path)?;
        let rest: &[u8] = content.get(offset as usize..).unwrap_or_default();
        let count: usize = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        Ok(content.len() as u32)
    }

    pub(crate) fn length(&mut self, path: &str) -> DiskResult<u32> {
        self.read_at(path, 0, &mut [])
    }

    /// As much of a part of a file as there is.
    pub(crate) fn read(&mut self, path: &str, offset: u32, count: u32) -> DiskResult<Vec<u8>> {
        let count: u32 = count.min(self.length(path)?.saturating_sub(offset));
        let mut bytes: Vec<u8> = vec![0; count as usize];
        self.read_at(path, offset, &mut bytes).map(|_| bytes)
    }

    /// The bytes that the folder of a path has room for.
    pub(crate) fn room(&mut self, path: &str) -> u32 {
        let place = usize::from(is_shared(path));
        let free: u32 = self.disk.free[place]
            .unwrap_or_else(|| self.folder_of(path).free_space().unwrap_or_default());
        self.disk.free[place] = Some(free);
        let Disk { changed, contents, .. } = &self.disk;
        let changes = changed.iter().filter(|(other, _)| is_shared(other) == is_shared(path));
        let growth = |(path, before)| contents.get(path).map_or(0, Vec::len).saturating_sub(before);
        let grown: usize = changes.map(|(path, before)| growth((path, *before))).sum();
        free.saturating_sub(grown as u32)
    }

    /// Stores a whole file at once.
    pub(crate) fn put(&mut self, path: &str, bytes: Vec<u8>) -> DiskResult<()> {
        let flat: String = paths::flatten(path.strip_prefix(SHARED).unwrap_or(path));
        let name: String = self.stored().get(path).cloned().unwrap_or(flat);
        self.folder_of(path).write(&name, &bytes).map_err(code)?;
        self.stored().insert(path.into(), name);
        self.disk.contents.insert(path.into(), bytes);
        self.disk.changed.remove(path);
        self.disk.free = [None; 2];
        Ok(())
    }

    /// Makes sure that a file can be changed. One of the package's is copied to the storage.
    fn open_to_change(&mut self, path: &str) -> DiskResult<&mut Vec<u8>> {
        if !self.disk.changed.contains_key(path) {
            // Only a write tells whether the module may change the shared folder.
            if self.resource(path).is_some() || is_shared(path) {
                let bytes: Vec<u8> = std::mem::take(self.content(path)?);
                self.disk.contents.remove(path);
                self.put(path, bytes)?;
            }
            let length: usize = self.content(path)?.len();
            self.disk.changed.insert(path.into(), length);
        }
        self.content(path)
    }

    /// Writes as much as there is room for, and answers with how much that was.
    pub(crate) fn write(&mut self, path: &str, offset: u32, bytes: &[u8]) -> DiskResult<u32> {
        let length: usize = self.open_to_change(path)?.len();
        let offset = offset as usize;
        let limit: usize = length + self.room(path) as usize;
        let kept: &[u8] = &bytes[..bytes.len().min(limit.checked_sub(offset).ok_or(EFSFULL)?)];
        let content: &mut Vec<u8> = self.content(path)?;
        content.resize(length.max(offset + kept.len()), 0);
        content[offset..][..kept.len()].copy_from_slice(kept);
        Ok(kept.len() as u32)
    }

    pub(crate) fn truncate(&mut self, path: &str, length: u32) -> DiskResult<()> {
        self.open_to_change(path)?.truncate(length as usize);
        Ok(())
    }

    pub(crate) fn remove(&mut self, path: &str) -> DiskResult<()> {
        if !self.has_file(path) {
            return Err(EFILENOEXISTS);
        }
        if self.program.files.contains_key(path) {
            self.put(&format!("{path}//"), Vec::new())?;
        }
        if let Some(name) = self.stored().get(path).cloned() {
            self.folder_of(path).remove(&name).map_err(code)?;
        }
        self.stored().remove(path);
        self.disk.contents.remove(path);
        self.disk.changed.remove(path);
        self.disk.free = [None; 2];
        Ok(())
    }

    /// Writes what has changed, and answers with the paths that could not be written.
    pub(crate) fn flush(&mut self) -> Vec<String> {
        let changed: Vec<String> = self.disk.changed.keys().cloned().collect();
        let is_lost = |path: &String| -> bool {
            self.disk.contents.remove(path).is_some_and(|bytes| self.put(path, bytes).is_err())
        };
        changed.into_iter().filter(is_lost).collect()
    }
}
