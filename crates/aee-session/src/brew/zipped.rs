//! A zip's entries as folders and files.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use aee_formats::archive;
use anyhow::{Context, Result, ensure};

use super::tree::{self, Entry, Tree};

/// Far longer than any path on a phone. Each of a name's folders is kept with its whole path.
const MAX_PATH_BYTES: usize = 512;

#[derive(Default)]
pub(super) struct Zipped {
    folders: BTreeMap<PathBuf, BTreeSet<Entry>>,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Zipped {
    /// Links are left out, and so is a name that climbs out of its folder.
    pub(super) fn new(entries: Vec<archive::Entry>) -> Self {
        let mut zipped = Self::default();
        for archive::Entry { name, is_link, content, .. } in entries {
            let separators: [char; 2] = ['/', '\\'];
            let parts = name.split(separators).filter(|part| !["", "."].contains(part));
            let is_odd: bool = name.len() > MAX_PATH_BYTES || parts.clone().any(|it| it == "..");
            if is_link || is_odd || name.ends_with(separators) {
                continue;
            }
            let file: PathBuf = parts.collect();
            for (path, folder) in file.ancestors().zip(file.ancestors().skip(1)) {
                let entry = Entry { path: path.into(), is_folder: path != file };
                if !zipped.folders.entry(folder.into()).or_default().insert(entry) {
                    break;
                }
            }
            zipped.files.insert(file, content);
        }
        zipped
    }

    /// Whether it was meant as an `.aee` package.
    pub(super) fn has_manifest(&self) -> bool {
        self.files.keys().any(|path| tree::name(path) == "manifest.toml")
    }
}

impl Tree for Zipped {
    fn list(&self, folder: &Path, _: &Path) -> Vec<Entry> {
        self.folders.get(folder).into_iter().flatten().cloned().collect()
    }

    fn read(&self, file: &Path, limit: usize) -> Result<Vec<u8>> {
        let shown: String = tree::shown(file);
        let bytes: &Vec<u8> = self.files.get(file).with_context(|| format!("it has no {shown}"))?;
        ensure!(bytes.len() <= limit, "{shown}: it is over the limit of {limit} bytes");
        Ok(bytes.clone())
    }
}
