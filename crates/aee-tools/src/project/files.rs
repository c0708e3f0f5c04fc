//! Walking a project's folders.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use aee_runtime::{Package, Resources};
use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};
use xxhash_rust::xxh3::Xxh3;

use crate::disk::{self, At};

/// Editors and file managers leave such files beside the real ones.
pub fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name.as_encoded_bytes().ends_with(b"~")
}

/// The files at or under `path`, in order of name.
pub(super) fn files_under(path: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let is_wanted = |depth: usize, path: &Path| -> bool {
        depth == 0 || !path.file_name().is_some_and(is_litter)
    };
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(move |entry| is_wanted(entry.depth(), entry.path()))
        .filter(move |entry| match entry {
            Ok(entry) => entry.file_type().is_file(),
            // Emacs marks a file that is being edited with a hidden link to nowhere.
            Err(error) => error.path().is_none_or(|path| is_wanted(error.depth(), path)),
        })
        .map(|entry| entry.map(DirEntry::into_path))
}

/// The name of a file that is under `folder`, with the same slashes on every system.
pub(super) fn name_from(folder: &Path, file: &Path) -> String {
    let parts = file.strip_prefix(folder).unwrap_or(file).iter().map(OsStr::to_string_lossy);
    parts.collect::<Vec<_>>().join("/")
}

/// The files under `folder`, as resources.
pub(super) fn read_folder(folder: &Path) -> Result<Resources> {
    let mut resources = Resources::new();
    for path in files_under(folder) {
        let path: PathBuf = path?;
        path.strip_prefix(folder)?.to_str().context("its name is not UTF-8").at(&path)?;
        resources.insert(name_from(folder, &path), disk::read(&path, Package::MAX_BYTES)?);
    }
    Ok(resources)
}

/// It is the same wherever the sources lie, and whatever their line endings.
pub(super) fn hash_sources(sources: &[PathBuf]) -> Result<Xxh3> {
    let mut hasher = Xxh3::new();
    for source in sources {
        // What cannot be reached, such as a broken link, is no part of a build that succeeds.
        for path in files_under(source).flatten() {
            let mut bytes: Vec<u8> = std::fs::read(&path).at(&path)?;
            if let Ok(text) = str::from_utf8(&bytes) {
                bytes = text.replace("\r\n", "\n").into();
            }
            hasher.update(format!("{}\0{}\0", name_from(source, &path), bytes.len()).as_bytes());
            hasher.update(&bytes);
        }
    }
    Ok(hasher)
}
