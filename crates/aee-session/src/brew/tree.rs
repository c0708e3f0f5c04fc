//! Folders and files, on a disk or in a zip.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use aee_formats::text::printable;
use anyhow::Result;

/// A file or a folder.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// That of its folder, and its own name.
    pub path: PathBuf,
    /// Otherwise it is an ordinary file.
    pub is_folder: bool,
}

/// Where a module's files are looked for.
pub trait Tree {
    /// What is in a folder, which is nothing if that cannot be read. A symbolic link is listed only
    /// if it leads to a file somewhere under `home`.
    fn list(&self, folder: &Path, home: &Path) -> Vec<Entry>;

    /// A file of at most `limit` bytes. An error names it.
    fn read(&self, file: &Path, limit: usize) -> Result<Vec<u8>>;
}

/// What systems and editors leave behind, besides hidden files.
const LITTER: [&str; 3] = ["__macosx", "thumbs.db", "desktop.ini"];

/// As [`Tree::list`], in order and without litter.
pub(super) fn entries(tree: &dyn Tree, folder: &Path, home: &Path) -> Vec<Entry> {
    let mut entries: Vec<Entry> = tree.list(folder, home);
    entries.retain(|entry| {
        let name: String = name(&entry.path);
        !name.starts_with('.') && !name.ends_with('~') && !LITTER.contains(&&*name)
    });
    entries.sort();
    entries
}

fn folded(part: Option<&OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

/// In lower case, as [`stem`] and [`extension`] are.
pub(super) fn name(path: &Path) -> String {
    folded(path.file_name())
}

pub(super) fn stem(path: &Path) -> String {
    folded(path.file_stem())
}

pub(super) fn extension(path: &Path) -> String {
    folded(path.extension())
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A file's own name, for a message.
pub(super) fn shown(path: &Path) -> String {
    printable(&format!("{:.80}", path.file_name().unwrap_or_default().to_string_lossy()))
}
