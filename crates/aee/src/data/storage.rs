//! Applets' files on disk. A link is never followed, so none leads out of a folder.

#[cfg(test)]
mod tests;
mod throttle;
mod write_behind;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use aee_formats::text::printable_path;
use aee_runtime::{FileName, Folder, Storage};
use aee_session::RunConfig;

use throttle::{Throttled, WallClockShare};

use super::DataFolder;
use crate::clock;

impl DataFolder {
    /// For a running handset. The folder itself is a [`Storage`] that always waits for the disk.
    fn storage(&self) -> impl Storage + use<> {
        Throttled::new(self.clone(), WallClockShare::default())
    }

    /// As [`Self::storage`], for a run that is about to start or to go on. It is told today's date.
    pub fn storage_for(&self, config: &RunConfig) -> Box<dyn Storage> {
        config.tell_date(&mut self.clone(), clock::local_seconds());
        Box::new(self.storage())
    }

    pub fn folder_path(&self, folder: &Folder) -> io::Result<PathBuf> {
        let is_folder = |name: &&String| Folder::Private((*name).clone()).path() == folder.path();
        let path: PathBuf = match self.standbys.iter().find(is_folder) {
            Some(name) => self.root.join("preloaded").join(name),
            None => self.root.join(folder.path()),
        };
        if path.is_symlink() {
            return Err(io::Error::other(format!(
                "{} is a link, which applets may not follow",
                printable_path(&path)
            )));
        }
        Ok(path)
    }

    fn plain_file(&self, folder: &Folder, name: &FileName) -> io::Result<PathBuf> {
        let path: PathBuf = self.folder_path(folder)?.join(name.as_str());
        let is_there: bool = path.symlink_metadata()?.is_file() && is_spelled_exactly(&path, name);
        if is_there { Ok(path) } else { Err(ErrorKind::NotFound.into()) }
    }
}

/// Windows and macOS find `save` by the name `SAVE`, and an applet must behave alike everywhere.
fn is_spelled_exactly(path: &Path, name: &FileName) -> bool {
    let is_name = |spelling: &OsStr| -> bool { spelling == name.as_str() };
    // A file that is being replaced may have no name for a moment, but its folder still lists one.
    let is_listed = |folder: &Path| -> bool {
        folder.read_dir().into_iter().flatten().flatten().any(|entry| is_name(&entry.file_name()))
    };
    !cfg!(any(windows, target_os = "macos"))
        || path.canonicalize().is_ok_and(|real| real.file_name().is_some_and(is_name))
        || path.parent().is_some_and(is_listed)
}

impl Storage for DataFolder {
    fn read(
        &self,
        folder: &Folder,
        name: &FileName,
        offset: u64,
        buffer: &mut [u8],
    ) -> io::Result<u64> {
        let mut file: File = File::open(self.plain_file(folder, name)?)?;
        let length: u64 = file.metadata()?.len();
        let count: usize = length.saturating_sub(offset).min(buffer.len() as u64) as usize;
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut buffer[..count])?;
        Ok(length)
    }

    fn write(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> io::Result<()> {
        let path: PathBuf = self.folder_path(folder)?.join(name.as_str());
        self.replace(&path, bytes)
            .inspect_err(|error| log::warn!("{}: {error}", printable_path(&path)))
    }

    fn remove(&mut self, folder: &Folder, name: &FileName) -> io::Result<()> {
        fs::remove_file(self.plain_file(folder, name)?)
    }

    fn list(&self, folder: &Folder) -> io::Result<Vec<(FileName, u64)>> {
        let entries: fs::ReadDir = match self.folder_path(folder)?.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries?,
        };
        // Another emulator may remove a file while this one is listing it.
        let describe = |entry: fs::DirEntry| -> Option<(FileName, u64)> {
            let file: fs::Metadata = entry.metadata().ok().filter(fs::Metadata::is_file)?;
            Some((FileName::new(entry.file_name().to_str()?)?, file.len()))
        };
        let mut files: Vec<(FileName, u64)> = entries.flatten().filter_map(describe).collect();
        files.sort();
        Ok(files)
    }
}
