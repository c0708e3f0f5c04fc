//! A BREW module's files on a disk.

use std::fs::{DirEntry, FileType};
use std::path::{Path, PathBuf};
use std::sync::Once;

use aee_formats::text::printable_path;
use aee_runtime::Package;
use aee_session::brew::{self, Entry, Gathered, Tree};
use anyhow::{Context, Result, ensure};

use crate::disk::{self, At};

struct Disk;

impl Tree for Disk {
    fn list(&self, folder: &Path, home: &Path) -> Vec<Entry> {
        let stays_inside = |link: &Path| -> bool {
            dunce::canonicalize(link).is_ok_and(|file| file.starts_with(home) && file.is_file())
        };
        let entry = |found: DirEntry| -> Option<Entry> {
            let (path, kind): (PathBuf, FileType) = (found.path(), found.file_type().ok()?);
            // Reading a pipe would never end.
            (kind.is_dir() || kind.is_file() || kind.is_symlink() && stays_inside(&path))
                .then(|| Entry { path, is_folder: kind.is_dir() })
        };
        folder.read_dir().into_iter().flatten().flatten().filter_map(entry).collect()
    }

    fn read(&self, file: &Path, limit: usize) -> Result<Vec<u8>> {
        disk::read(file, limit)
    }
}

/// Whether this is a folder with a BREW module's files somewhere in it.
pub fn are_in(folder: &Path) -> bool {
    dunce::canonicalize(folder).is_ok_and(|folder| brew::is_in(&Disk, &folder))
}

/// Reads an `.aee` file, or a BREW module: its `.mod`, its `.mif`, its folder or a zip of that.
pub fn read_any_package(path: &Path) -> Result<Package> {
    if path.is_dir() {
        ensure!(are_in(path), "{}: it is a folder with no BREW module", printable_path(path));
        brew::from_folder(&Disk, &dunce::canonicalize(path).at(path)?).at(path)
    } else if disk::has_extension(path, &brew::EXTENSIONS) {
        read_module(path).at(path)
    } else {
        brew::from_zip(&disk::read(path, Package::MAX_BYTES)?).at(path)
    }
}

fn read_module(path: &Path) -> Result<Package> {
    // One command may read it several times.
    static NOTE: Once = Once::new();
    path.metadata()?;
    let whole: PathBuf = std::path::absolute(path)?;
    let (folder, name) = whole.parent().zip(whole.file_name()).context("it is not a file")?;
    let Gathered { package, strangers } =
        brew::from_file(&Disk, &dunce::canonicalize(folder)?.join(name))?;
    if strangers > 0 {
        NOTE.call_once(|| {
            log::info!(
                "{} gets only those files beside it that it names. To give it all of them, open \
                 its folder.",
                package.manifest().name
            );
        });
    }
    Ok(package)
}
