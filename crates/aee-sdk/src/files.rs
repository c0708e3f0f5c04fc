//! Files and preferences.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::abi::{Host, raw};
use crate::shell::{read_list, read_whole};
use crate::{Error, Names, Shell};

/// One folder of files (BREW's `IFileMgr`). It has no subfolders, at most 256 files, and a quota.
///
/// A name is 1 to 64 bytes that make one plain file on every system, so `..` and `/` are
/// [`Error::BadFileName`]. An event may make 512 file calls; more are [`Error::NoMemory`].
///
/// ```
/// # use aee_sdk::{Error, Shell};
/// # fn keep(shell: &mut Shell) -> Result<(), Error> {
/// shell.files().write("note.txt", "Buy milk".as_bytes())?;
/// assert_eq!(shell.files().read("note.txt")?, b"Buy milk");
/// # Ok(())
/// # }
/// ```
pub struct Files<'a> {
    host: &'a mut dyn Host,
    folder: i32,
}

impl Files<'_> {
    /// The whole of a file.
    ///
    /// # Errors
    /// [`Error::FileNotFound`], or [`Error::NoMemory`] if it does not fit.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        read_whole(|buffer| raw::read_file(self.host, self.folder, 0, name.as_bytes(), buffer))
    }

    /// Fills `buffer` from `offset` as far as the file goes, and returns the file's whole length.
    /// Use it to read a large file over several events.
    ///
    /// # Errors
    /// [`Error::FileNotFound`].
    pub fn read_at(&mut self, name: &str, offset: u32, buffer: &mut [u8]) -> Result<u32, Error> {
        Error::check(raw::read_file(self.host, self.folder, offset as i32, name.as_bytes(), buffer))
            .map(|length| length as u32)
    }

    /// Makes or replaces a file. It ends up all new or all old, even if the power fails.
    ///
    /// # Errors
    /// [`Error::StorageFull`]; in the shared folder, [`Error::Privilege`].
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let both: Vec<u8> = [name.as_bytes(), bytes].concat();
        Error::check(raw::write_file(self.host, self.folder, name.len() as i32, &both)).map(drop)
    }

    /// Removes a file.
    ///
    /// # Errors
    /// [`Error::FileNotFound`]; in the shared folder, [`Error::Privilege`].
    pub fn remove(&mut self, name: &str) -> Result<(), Error> {
        Error::check(raw::remove_file(self.host, self.folder, name.as_bytes())).map(drop)
    }

    /// The files' names, in order.
    ///
    /// # Errors
    /// [`Error::Failed`] if the disk cannot be read.
    pub fn list(&mut self) -> Result<Vec<String>, Error> {
        read_list(|buffer| raw::list_files(self.host, self.folder, buffer))
    }

    /// As [`Self::list`], and much cheaper for a full folder.
    ///
    /// # Errors
    /// [`Error::Failed`] if the disk cannot be read.
    pub fn names(&mut self) -> Result<Names, Error> {
        Names::read(|buffer| raw::list_files(self.host, self.folder, buffer))
    }

    /// The most bytes that one more file could hold.
    ///
    /// # Errors
    /// [`Error::Failed`] if the disk cannot be read.
    pub fn free_space(&mut self) -> Result<u32, Error> {
        Error::check(raw::free_space(self.host, self.folder)).map(|bytes| bytes as u32)
    }
}

impl Shell<'_> {
    /// This module's own folder, which no other module can reach.
    pub fn files(&mut self) -> Files<'_> {
        Files { host: self.host, folder: 0 }
    }

    /// The folder that every module can read. Writing needs the `shared_files` privilege.
    pub fn shared_files(&mut self) -> Files<'_> {
        Files { host: self.host, folder: 1 }
    }

    /// Keeps a value in the private file `NAME.prefs`. Raise `version` when its type changes.
    ///
    /// ```
    /// # use aee_sdk::{Error, Shell};
    /// # fn finish(shell: &mut Shell, score: u32) -> Result<(), Error> {
    /// let best: u32 = shell.load_prefs("best", 1).unwrap_or(0);
    /// shell.save_prefs("best", 1, &best.max(score))
    /// # }
    /// ```
    ///
    /// # Errors
    /// As [`Files::write`].
    pub fn save_prefs<T: Serialize>(
        &mut self,
        name: &str,
        version: u16,
        value: &T,
    ) -> Result<(), Error> {
        let bytes: Vec<u8> = postcard::to_extend(value, version.to_le_bytes().to_vec())
            .map_err(|_| Error::BadParameter)?;
        self.files().write(&format!("{name}.prefs"), &bytes)
    }

    /// The value that [`Self::save_prefs`] kept.
    ///
    /// # Errors
    /// [`Error::FileNotFound`] before the first save; [`Error::VersionNotSupported`] if it was
    /// saved with another version; [`Error::InvalidFormat`] if it is not a `T`.
    pub fn load_prefs<T: DeserializeOwned>(
        &mut self,
        name: &str,
        version: u16,
    ) -> Result<T, Error> {
        let bytes: Vec<u8> = self.files().read(&format!("{name}.prefs"))?;
        let (saved_version, value): (&[u8; 2], &[u8]) =
            bytes.split_first_chunk().ok_or(Error::InvalidFormat)?;
        if u16::from_le_bytes(*saved_version) != version {
            return Err(Error::VersionNotSupported);
        }
        match postcard::take_from_bytes(value) {
            Ok((value, [])) => Ok(value),
            _ => Err(Error::InvalidFormat),
        }
    }
}
