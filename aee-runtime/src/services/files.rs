//! Files: names, privileges and quotas, over any [`Storage`](crate::Storage).

use std::io::{self, ErrorKind};

use aee_sdk::Error;
use aee_sdk::abi::{Call, MAX_WORDS};

use super::{Answer, Turn, count_up_to, narrow, text};
use crate::meter::tariff;
use crate::{FileName, Folder, Privileges, room_in};

/// A real disk is far slower than its tariff, so the watchdog alone would take minutes to act.
const MAX_CALLS_PER_EVENT: usize = 512;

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
    text(bytes).ok().and_then(FileName::new).ok_or(Error::BadFileName)
}

impl Turn<'_> {
    pub(super) fn serve_files(
        &mut self,
        call: Call,
        words: [i32; MAX_WORDS],
        input: &[u8],
        output: &mut [u8],
    ) -> Answer {
        let [folder, second, ..]: [i32; MAX_WORDS] = words;
        let folder: Folder = match folder {
            0 => Folder::Private(self.module.package.manifest().name.clone()),
            1 => Folder::Shared,
            _ => return Err(Error::BadParameter.into()),
        };
        if folder == Folder::Shared && matches!(call, Call::WriteFile | Call::RemoveFile) {
            self.require(Privileges::SHARED_FILES)?;
        }
        count_up_to(&mut self.state.file_calls, MAX_CALLS_PER_EVENT)?;
        self.charge(tariff::OPEN_OR_COMMIT)?;
        match call {
            Call::ReadFile => self.read_file(&folder, &file_name(input)?, second as u32, output),
            Call::WriteFile => {
                let (name, bytes): (&[u8], &[u8]) =
                    input.split_at_checked(narrow(second)?).ok_or(Error::BadParameter)?;
                self.write_file(&folder, &file_name(name)?, bytes)
            }
            Call::RemoveFile => Ok(self
                .system
                .storage
                .remove(&folder, &file_name(input)?)
                .map(|()| 0)
                .map_err(applet_error)?),
            Call::ListFiles => {
                let files: Vec<(FileName, u64)> =
                    self.system.storage.list(&folder).map_err(applet_error)?;
                self.fill_list(output, files.into_iter().map(|(name, _)| name.to_string()))
            }
            Call::FreeSpace => match self.room(&folder, None) {
                Err(Error::StorageFull) => Ok(0),
                room => Ok(room? as i64),
            },
            _ => Err(Error::Unsupported.into()),
        }
    }

    fn read_file(
        &mut self,
        folder: &Folder,
        name: &FileName,
        offset: u32,
        output: &mut [u8],
    ) -> Answer {
        // The file's length is not known yet, so it is read no further than the meter could pay for.
        let affordable: usize =
            output.len().min(self.state.meter.remaining.0.saturating_add(1) as usize);
        let length: u64 = self
            .system
            .storage
            .read(folder, name, offset.into(), &mut output[..affordable])
            .map_err(applet_error)?;
        self.charge(tariff::bytes(affordable.min(length.saturating_sub(offset.into()) as usize)))?;
        Ok(length as i64)
    }

    fn write_file(&mut self, folder: &Folder, name: &FileName, bytes: &[u8]) -> Answer {
        self.charge(tariff::OPEN_OR_COMMIT)?;
        if bytes.len() as u64 > self.room(folder, Some(name))? {
            return Err(Error::StorageFull.into());
        }
        self.system.storage.write(folder, name, bytes).map_err(applet_error)?;
        Ok(0)
    }

    fn room(&self, folder: &Folder, replaced: Option<&FileName>) -> Result<u64, Error> {
        if self.system.is_storage_full {
            return Err(Error::StorageFull);
        }
        room_in(&*self.system.storage, folder, replaced, self.system.setup.profile)
            .map_err(applet_error)
    }
}
