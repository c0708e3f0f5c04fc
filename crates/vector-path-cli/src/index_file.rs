//! `vector-path index`, and reading what it writes.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use vector_path::Index;

use crate::input::Input;

/// No index that the command builds is larger.
const FILE_LIMIT: u64 = 2 << 30;

pub fn save(index: &Index, input: &Input, path: &Path) -> Result<usize> {
    let is_scene: bool = fs::canonicalize(path)
        .is_ok_and(|path| fs::canonicalize(&input.path).is_ok_and(|scene| scene == path));
    ensure!(!is_scene, "{}: the index would replace its own scene", path.display());
    let bytes: Vec<u8> = index.to_bytes();
    fs::write(path, &bytes).with_context(|| path.display().to_string())?;
    Ok(bytes.len())
}

pub fn load(input: &Input, path: &Path) -> Result<Index> {
    let read = || -> Result<Index> {
        let file: File = File::open(path)?;
        let size: u64 = file.metadata()?.len();
        let mut bytes: Vec<u8> = Vec::new();
        if size <= FILE_LIMIT {
            bytes.try_reserve_exact(size as usize)?;
            file.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
        }
        ensure!(
            size.max(bytes.len() as u64) <= FILE_LIMIT,
            "larger than the limit of {} GiB",
            FILE_LIMIT >> 30
        );
        Ok(Index::from_bytes(input.scene()?, &bytes)?)
    };
    read().with_context(|| path.display().to_string())
}
