//! IFile.

use aee_sdk::abi::Work;

use super::file_manager;
use super::memory_stream::{CANCEL, READABLE};
use crate::codes::{EBADSEEKPOS, EFAILED, EFSFULL, EINVALIDOPERATION, SUCCESS};
use crate::disk::{DiskResult, Volume};
use crate::fault::{Answer, Outcome};
use crate::machine::{Args, Interface, Machine, Slot, absent, slot, unsupported};
use crate::objects::{File, FileManager};
use crate::ownership::{ADD_REF, RELEASE};

const FROM_START: u8 = 0;
const FROM_END: u8 = 1;
const FROM_HERE: u8 = 2;

pub(super) const FILE: Interface = Interface { name: "IFile", work: Work::Files, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    READABLE,
    slot("Read", read),
    CANCEL,
    slot("Write", write),
    slot("GetInfo", get_info),
    slot("Seek", seek),
    slot("Truncate", truncate),
    unsupported("GetInfoEx"),
    absent("SetCacheSize"),
    absent("Map"),
];

/// Does something with a file. Its manager hears of a failure.
fn attempt<T>(
    vm: &mut Machine<'_>,
    this: u32,
    work: impl FnOnce(&mut Volume<'_>, &mut File) -> DiskResult<T>,
) -> Outcome<Option<T>> {
    let mut file: File = vm.object::<File>(this)?.clone();
    let result: DiskResult<T> = work(&mut vm.volume(), &mut file);
    if let (Err(code), Some(manager)) = (&result, vm.find::<FileManager>(file.manager)) {
        manager.last_error = *code;
    }
    *vm.object(this)? = file;
    Ok(result.ok())
}

fn require_writable(file: &File) -> DiskResult<()> {
    if file.can_write { Ok(()) } else { Err(EINVALIDOPERATION) }
}

fn read(vm: &mut Machine<'_>, [this, to, count, ..]: Args) -> Answer {
    let bytes: Option<Vec<u8>> = attempt(vm, this, |volume, file| {
        volume
            .read(&file.path, file.position, count)
            .inspect(|bytes| file.position += bytes.len() as u32)
    })?;
    let bytes: Vec<u8> = bytes.unwrap_or_default();
    vm.charge(bytes.len() as u64)?;
    vm.write(to, &bytes).map(|()| bytes.len() as u32)
}

fn write(vm: &mut Machine<'_>, [this, from, count, ..]: Args) -> Answer {
    let bytes: Vec<u8> = vm.read(from, count)?;
    let mut written: u32 = 0;
    attempt(vm, this, |volume, file| {
        require_writable(file)?;
        if file.appends {
            file.position = volume.length(&file.path)?;
        }
        written = volume.write(&file.path, file.position, &bytes)?;
        file.position += written;
        if written < count { Err(EFSFULL) } else { Ok(()) }
    })?;
    Ok(written)
}

fn get_info(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    match attempt(vm, this, |volume, file| Ok((file.path.clone(), volume.length(&file.path)?)))? {
        Some((path, length)) => {
            file_manager::give_info(vm, to, &path, Some(length)).map(|()| SUCCESS)
        }
        None => Ok(EFAILED),
    }
}

/// A file that can be written grows to where it is sought.
fn seek(vm: &mut Machine<'_>, [this, origin, distance, ..]: Args) -> Answer {
    let mut growth: u32 = 0;
    let answer: Option<u32> = attempt(vm, this, |volume, file| {
        let length: u32 = volume.length(&file.path)?;
        let from: u32 = match origin as u8 {
            FROM_HERE if distance == 0 => return Ok(file.position),
            FROM_HERE => file.position,
            FROM_START => 0,
            FROM_END => length,
            _ => return Err(EBADSEEKPOS),
        };
        let place: Option<u32> = from.checked_add_signed(distance as i32);
        let place: u32 =
            place.filter(|place| *place <= length || file.can_write).ok_or(EBADSEEKPOS)?;
        if place > length {
            volume.write(&file.path, place, &[])?;
            growth = place - length;
        }
        file.position = place;
        Ok(SUCCESS)
    })?;
    vm.charge(growth.into()).map(|()| answer.unwrap_or(EFAILED))
}

fn truncate(vm: &mut Machine<'_>, [this, length, ..]: Args) -> Answer {
    let done: Option<()> = attempt(vm, this, |volume, file| {
        require_writable(file)?;
        if length > volume.length(&file.path)? {
            return Err(EBADSEEKPOS);
        }
        file.position = file.position.min(length);
        volume.truncate(&file.path, length)
    })?;
    Ok(done.map_or(EFAILED, |()| SUCCESS))
}
