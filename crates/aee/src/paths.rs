//! Comparing paths that the user typed.

use std::path::{Component, Path, PathBuf};

use aee_tools::disk::At;
use anyhow::Result;

/// Where a path leads, though its last parts may not exist yet.
pub fn resolved(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).at(path)?.components() {
        match part {
            Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        if real.has_root() {
            real = dunce::canonicalize(&real).unwrap_or(real);
        }
    }
    Ok(real)
}
