//! The folders that the menu lets the user look through.

use std::path::{Path, PathBuf};

use aee_catalogue::LicenceFile;
use aee_player::{Entry, EntryKind, Listing};
use aee_tools::disk::{self, At};
use anyhow::Result;
use directories::UserDirs;

pub(super) const STATE_EXTENSION: &str = "aeestate";

/// With none named it begins in the working folder.
pub(super) fn list(folder: Option<&Path>) -> Result<Listing> {
    let folder: PathBuf = std::path::absolute(folder.unwrap_or(".".as_ref()))?;
    let mut place: String = folder.display().to_string();
    let mut entries: Vec<Entry> = Vec::new();
    // A folder that cannot be read must still have a way out.
    match folder.read_dir().at(&folder) {
        Ok(inside) => entries.extend(inside.flatten().filter_map(|one| entry(one.path()))),
        Err(error) => place = format!("{error:#}"),
    }
    entries.sort_by_cached_key(|entry| (entry.kind, entry.name.to_lowercase()));
    entries.splice(..0, shortcuts(&folder));
    Ok(Listing { place, entries })
}

fn entry(path: PathBuf) -> Option<Entry> {
    let name: String = path.file_name()?.to_string_lossy().into();
    let kind: EntryKind = match () {
        () if name.starts_with('.') => return None,
        () if path.is_dir() => EntryKind::Folder,
        // Reading a pipe would never end.
        () if !path.is_file() => return None,
        () if disk::has_extension(&path, &["aee", "mod", "zip"]) => EntryKind::Package,
        () if disk::has_extension(&path, &[STATE_EXTENSION]) => EntryKind::State,
        () if disk::has_extension(&path, &[LicenceFile::EXTENSION]) => EntryKind::Licence,
        () => return None,
    };
    Some(Entry { name, path, kind })
}

fn shortcuts(folder: &Path) -> Vec<Entry> {
    let mut places: Vec<(String, PathBuf)> = Vec::new();
    match folder.parent() {
        Some(parent) => places.push(("Up one folder".into(), parent.into())),
        None if cfg!(windows) => places.extend(
            ('A'..='Z').map(|drive| (format!("Drive {drive}"), format!("{drive}:\\").into())),
        ),
        None => {}
    }
    if let Some(user) = UserDirs::new() {
        places.extend(user.download_dir().map(|path| ("Your downloads".into(), path.into())));
        places.push(("Your home folder".into(), user.home_dir().into()));
    }
    places.retain(|(_, path)| path != folder && path.is_dir());
    places.into_iter().map(|(name, path)| Entry { name, path, kind: EntryKind::Shortcut }).collect()
}
