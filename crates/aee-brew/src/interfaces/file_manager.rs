//! IFileMgr.

use aee_sdk::abi::Work;

use crate::codes::{
    EBADFILENAME, EDIRNOEXISTS, EDIRNOTEMPTY, EFAILED, EFILEEXISTS, EFILENOEXISTS, ENOMEMORY,
    SUCCESS, code_of,
};
use crate::disk::{DiskResult, Volume};
use crate::fault::{Answer, Outcome};
use crate::guest::{Units, Width};
use crate::machine::{Args, Interface, Machine, Slot, absent, slot, unsupported};
use crate::objects::{File, FileManager, Listing, Object};
use crate::ownership::{ADD_REF, RELEASE};
use crate::paths;

const READ_WRITE: u32 = 2;
const CREATE: u32 = 4;
const APPEND: u32 = 8;
const DIRECTORY: u32 = 2;
const ENTRY_CYCLES: u64 = 20;

pub(super) const FILE_MANAGER: Interface =
    Interface { name: "IFileMgr", work: Work::Files, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("OpenFile", open_file),
    slot("GetInfo", get_info),
    slot("Remove", |vm, args| status(vm, args, |volume, path| volume.remove(path))),
    slot("MkDir", |vm, args| status(vm, args, make_folder)),
    slot("RmDir", |vm, args| status(vm, args, remove_folder)),
    slot("Test", |vm, args| status(vm, args, |volume, path| length_of(volume, path).map(drop))),
    slot("GetFreeSpace", |vm, [_, total, ..]| vm.free_space("", total)),
    slot("GetLastError", |vm, [this, ..]| Ok(vm.object::<FileManager>(this)?.last_error)),
    slot("EnumInit", start_listing),
    slot("EnumNext", list_next),
    slot("Rename", rename),
    absent("EnumNextEx"),
    unsupported("SetDescription"),
    unsupported("GetInfoEx"),
    unsupported("Use"),
    unsupported("GetFileUseInfo"),
    unsupported("ResolvePath"),
    unsupported("CheckPathAccess"),
    slot("GetFreeSpaceEx", get_free_space_ex),
];

/// Does something with a call's path. A failure is kept for GetLastError.
fn attempt<T>(
    vm: &mut Machine<'_>,
    [this, name, ..]: Args,
    work: impl FnOnce(&mut Volume<'_>, &str) -> DiskResult<T>,
) -> Outcome<Option<T>> {
    let path: Option<String> = vm.path(name)?;
    pay_for_search(vm)?;
    let result: DiskResult<T> =
        path.ok_or(EBADFILENAME).and_then(|path| work(&mut vm.volume(), &path));
    vm.object::<FileManager>(this)?.last_error = code_of(result.as_ref().map_err(|code| *code));
    Ok(result.ok())
}

fn pay_for_search(vm: &mut Machine<'_>) -> Outcome<()> {
    let count: usize = vm.volume().file_count();
    vm.charge(ENTRY_CYCLES * count as u64)
}

fn status(
    vm: &mut Machine<'_>,
    args: Args,
    work: impl FnOnce(&mut Volume<'_>, &str) -> DiskResult<()>,
) -> Answer {
    Ok(attempt(vm, args, work)?.map_or(EFAILED, |()| SUCCESS))
}

/// A folder has none.
fn length_of(volume: &mut Volume<'_>, path: &str) -> DiskResult<Option<u32>> {
    if volume.has_file(path) {
        return volume.length(path).map(Some);
    }
    volume.list(path).map(|_| None).ok_or(EFILENOEXISTS)
}

fn require_unused(volume: &mut Volume<'_>, path: &str) -> DiskResult<()> {
    if volume.has_file(path) || volume.list(path).is_some() { Err(EFILEEXISTS) } else { Ok(()) }
}

fn open_file(vm: &mut Machine<'_>, args @ [manager, _, mode, ..]: Args) -> Answer {
    let open = |volume: &mut Volume<'_>, path: &str| -> DiskResult<File> {
        if mode & CREATE != 0 && !(mode & APPEND != 0 && volume.has_file(path)) {
            require_unused(volume, path)?;
            volume.put(path, Vec::new())?;
        }
        let appends: bool = mode & APPEND != 0;
        let length: u32 = volume.length(path)?;
        let can_write: bool = mode & (READ_WRITE | CREATE | APPEND) != 0;
        Ok(File {
            path: path.into(),
            position: if appends { length } else { 0 },
            can_write,
            appends,
            manager,
        })
    };
    let Some(file) = attempt(vm, args, open)? else { return Ok(0) };
    let file: u32 = vm.create(Object::File(file))?;
    if file == 0 {
        vm.object::<FileManager>(manager)?.last_error = ENOMEMORY;
    }
    Ok(file)
}

fn get_info(vm: &mut Machine<'_>, args @ [_, _, to, ..]: Args) -> Answer {
    match attempt(vm, args, |volume, path| Ok((path.to_owned(), length_of(volume, path)?)))? {
        Some((path, length)) => give_info(vm, to, &path, length).map(|()| SUCCESS),
        None => Ok(EFAILED),
    }
}

/// Fills in a FileInfo. The storage keeps no dates.
pub(super) fn give_info(
    vm: &mut Machine<'_>,
    to: u32,
    path: &str,
    length: Option<u32>,
) -> Outcome<()> {
    if to != 0 {
        vm.give_words(to, &[if length.is_some() { 0 } else { DIRECTORY }, 0, length.unwrap_or(0)])?;
        let name: Units = vm.encoded(path)?;
        vm.put_string(Width::Narrow, to + 12, paths::MAX_BYTES as u32 + 1, &name)?;
    }
    Ok(())
}

fn make_folder(volume: &mut Volume<'_>, path: &str) -> DiskResult<()> {
    require_unused(volume, path)?;
    volume.put(&paths::inside(path), Vec::new())
}

fn remove_folder(volume: &mut Volume<'_>, path: &str) -> DiskResult<()> {
    if !volume.list(path).ok_or(EDIRNOEXISTS)?.is_empty() {
        return Err(EDIRNOTEMPTY);
    }
    volume.remove(&paths::inside(path))
}

fn rename(vm: &mut Machine<'_>, args @ [_, _, new, ..]: Args) -> Answer {
    let new: Option<String> = vm.path(new)?;
    status(vm, args, |volume, old| {
        let new: String = new.ok_or(EBADFILENAME)?;
        require_unused(volume, &new)?;
        let bytes: Vec<u8> = volume.read(old, 0, u32::MAX)?;
        volume.put(&new, bytes)?;
        volume.remove(old)
    })
}

fn start_listing(vm: &mut Machine<'_>, args @ [this, _, wants_folders, ..]: Args) -> Answer {
    let folder: Option<String> = attempt(vm, args, |volume, path| {
        volume.list(path).map(|_| path.into()).ok_or(EDIRNOEXISTS)
    })?;
    let code: u32 = if folder.is_some() { SUCCESS } else { EFAILED };
    let listing = folder.map(|folder| Listing {
        folder,
        wants_folders: wants_folders as u8 != 0,
        last: String::new(),
    });
    vm.object::<FileManager>(this)?.listing = listing;
    Ok(code)
}

fn list_next(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    let Some(mut listing) = vm.object::<FileManager>(this)?.listing.take() else { return Ok(0) };
    pay_for_search(vm)?;
    let mut entries = vm.volume().list(&listing.folder).into_iter().flatten();
    let Some((path, _)) = entries
        .find(|(path, is_folder)| *path > listing.last && *is_folder == listing.wants_folders)
    else {
        return Ok(0);
    };
    let length: Option<u32> = vm.volume().length(&path).ok();
    give_info(vm, to, &path, length)?;
    listing.last = path;
    vm.object::<FileManager>(this)?.listing = Some(listing);
    Ok(1)
}

fn get_free_space_ex(vm: &mut Machine<'_>, [_, name, total, free, ..]: Args) -> Answer {
    // The root of the file system is out of reach, but modules ask for its space.
    let is_root: bool = vm.byte_text(name)?.eq_ignore_ascii_case("fs:/");
    let Some(path) = vm.path(name)?.or(is_root.then(String::new)) else { return Ok(EBADFILENAME) };
    let room: u32 = vm.free_space(&path, total)?;
    vm.give_words(free, &[room]).map(|()| SUCCESS)
}

impl Machine<'_> {
    /// The room that is left in the folder of a path. Its whole size goes to `total`.
    pub(crate) fn free_space(&mut self, path: &str, total: u32) -> Answer {
        let size: u32 = self.host.storage_bytes() as u32;
        self.give_words(total, &[size])?;
        Ok(self.volume().room(path))
    }
}
