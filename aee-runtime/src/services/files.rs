//! Files: names, privileges and quotas, over any [`Storage`].

use std::io::{self, ErrorKind};

use aee_sdk::abi::handlers::FileHandlers;
use aee_sdk::abi::values::FolderKind;
use aee_sdk::{Error, Licence};

use super::call::{Bill, CallError, CallResult, Caller, Quota};
use super::tariff;
use crate::ledger::{self, Account, Day};
use crate::package::{Manifest, Privileges};
use crate::profile::Profile;
use crate::storage::{self, FileName, Folder, Storage};

/// For each event. A real disk may be far slower than its tariff.
pub(crate) type FileCallQuota = Quota<512>;

pub(crate) struct FileSystem {
    pub storage: Box<dyn Storage>,
    /// A script or a test has filled it.
    pub is_full: bool,
}

pub(crate) struct FileService<'a> {
    pub files: &'a mut FileSystem,
    pub caller: Caller<'a>,
    pub bill: Bill<'a>,
    pub profile: Profile,
    pub day: Day,
    pub calls: &'a mut FileCallQuota,
}

impl FileHandlers<CallError> for FileService<'_> {
    fn read_file(
        &mut self,
        folder: FolderKind,
        offset: u32,
        name: &[u8],
        output: &mut [u8],
    ) -> CallResult<u64> {
        let folder: Folder = self.open(folder)?;
        // The file's length is not known yet, so it is read no further than the meter could pay for.
        let affordable: usize = output.len().min(self.bill.bytes_to_watchdog());
        let length: u64 = self
            .files
            .storage
            .read(&folder, &file_name(name)?, offset.into(), &mut output[..affordable])
            .map_err(applet_error)?;
        let rest: u64 = length.saturating_sub(offset.into());
        self.bill.charge(tariff::bytes(rest.min(affordable as u64) as usize))?;
        Ok(length)
    }

    fn write_file(&mut self, folder: FolderKind, name_length: u32, both: &[u8]) -> CallResult<()> {
        let folder: Folder = self.open_to_change(folder)?;
        let (name, bytes): (&[u8], &[u8]) =
            both.split_at_checked(name_length as usize).ok_or(Error::BadParameter)?;
        let name: FileName = file_name(name)?;
        self.bill.charge(tariff::OPEN_OR_COMMIT)?;
        if bytes.len() as u64 > self.room(&folder, Some(&name))? {
            return Err(Error::StorageFull.into());
        }
        Ok(self.files.storage.write(&folder, &name, bytes).map_err(applet_error)?)
    }

    fn remove_file(&mut self, folder: FolderKind, name: &[u8]) -> CallResult<()> {
        let folder: Folder = self.open_to_change(folder)?;
        Ok(self.files.storage.remove(&folder, &file_name(name)?).map_err(applet_error)?)
    }

    fn list_files(&mut self, folder: FolderKind, output: &mut [u8]) -> CallResult<usize> {
        let folder: Folder = self.open(folder)?;
        let files: Vec<(FileName, u64)> = self.files.storage.list(&folder).map_err(applet_error)?;
        self.bill.fill_list(output, files.into_iter().map(|(name, _)| name.to_string()))
    }

    fn free_space(&mut self, folder: FolderKind) -> CallResult<u64> {
        let folder: Folder = self.open(folder)?;
        match self.room(&folder, None) {
            Err(Error::StorageFull) => Ok(0),
            room => Ok(room?),
        }
    }

    fn read_licence(&mut self) -> CallResult<u64> {
        self.open(FolderKind::Private)?;
        let Manifest { name, terms, .. } = self.caller.package.manifest();
        let Some(terms) = terms else { return Ok(Licence::Free.to_raw()) };
        let storage: &dyn Storage = &*self.files.storage;
        let account = Account::read(storage, name).map_err(applet_error)?;
        Ok(account.licence(Some(terms), ledger::today(storage, self.day)).to_raw())
    }
}

impl FileService<'_> {
    fn open(&mut self, folder: FolderKind) -> CallResult<Folder> {
        self.calls.take()?;
        self.bill.charge(tariff::OPEN_OR_COMMIT)?;
        Ok(match folder {
            FolderKind::Private => Folder::Private(self.caller.package.manifest().name.clone()),
            FolderKind::Shared => Folder::Shared,
        })
    }

    fn open_to_change(&mut self, folder: FolderKind) -> CallResult<Folder> {
        if folder == FolderKind::Shared {
            self.caller.require(Privileges::SHARED_FILES)?;
        }
        self.open(folder)
    }

    fn room(&self, folder: &Folder, replaced: Option<&FileName>) -> Result<u64, Error> {
        if self.files.is_full {
            return Err(Error::StorageFull);
        }
        storage::free_space(&*self.files.storage, folder, replaced, self.profile)
            .map_err(applet_error)
    }
}

fn applet_error(error: io::Error) -> Error {
    match error.kind() {
        ErrorKind::NotFound => Error::FileNotFound,
        ErrorKind::AlreadyExists => Error::BadFileName,
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            Error::StorageFull
        }
        _ => Error::Failed,
    }
}

fn file_name(bytes: &[u8]) -> Result<FileName, Error> {
    str::from_utf8(bytes).ok().and_then(FileName::new).ok_or(Error::BadFileName)
}
