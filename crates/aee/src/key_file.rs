//! The file that holds a publisher's secret key.

use std::io::Write;
use std::path::{Path, PathBuf};

use aee_catalogue::SecretKey;
use aee_formats::text::printable_path;
use aee_formats::versioned;
use aee_tools::disk::{self, At};
use anyhow::{Result, anyhow, ensure};
use tempfile::NamedTempFile;

use crate::paths::resolved;

pub fn read(path: &Path) -> Result<SecretKey> {
    SecretKey::from_text(&disk::read_text(path, versioned::MAX_BYTES)?).at(path)
}

pub fn random() -> Result<SecretKey> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|cause| anyhow!("no key could be made: {cause}"))?;
    Ok(SecretKey::from_random(bytes))
}

/// Never replaces a file. Like any temporary file, it is made for its owner's eyes alone.
pub fn create(path: &Path, key: &SecretKey) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let path: PathBuf = std::path::absolute(path)?;
        let folder: &Path = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(key.to_text().as_bytes())?;
        file.as_file().sync_all()?;
        file.persist_noclobber(&path).map(drop).map_err(|failure| failure.error)
    };
    write().at(path)
}

/// A link in the folder counts too, since an upload may follow it.
pub fn check_outside(path: &Path, published: &Path) -> Result<()> {
    let folder: PathBuf = resolved(published)?;
    let parent: PathBuf = std::path::absolute(path).at(path)?.with_file_name("");
    ensure!(
        !resolved(path)?.starts_with(&folder) && !resolved(&parent)?.starts_with(&folder),
        "{}: the key is inside {}, and would be published with it; keep it elsewhere",
        printable_path(path),
        printable_path(published)
    );
    Ok(())
}
