//! AEE's own source tree, and whether the embedded packages and the web player still match it.

use std::path::{Path, PathBuf};

use aee_assets::Preloaded;
use aee_runtime::Package;
use anyhow::{Context, Result};

use crate::disk;
use crate::project::{self, Project};

/// The tree that this program was built from. It may be gone, or be no more than a crate.
pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().take(3).last().unwrap_or(".".as_ref()).into()
}

fn embedded(name: &str) -> Result<&'static Preloaded> {
    let found = aee_assets::projects().find(|embedded| embedded.name == name);
    found.with_context(|| format!("{name} is not preloaded"))
}

/// An embedded package's project, edited or not.
pub fn project(name: &str) -> Result<Project> {
    Project::open(&root().join(embedded(name)?.project))
}

/// An embedded package's project, if the tree has it and it has been edited since it was packed.
pub fn edited_project(name: &str) -> Result<Option<Project>> {
    let embedded: &Preloaded = embedded(name)?;
    let folder: PathBuf = root().join(embedded.project);
    if !folder.exists() {
        return Ok(None);
    }
    let project = Project::in_workspace(&project::workspace(&root())?, &folder)?;
    let packed_from: Option<String> = Package::from_bytes(embedded.bytes)
        .ok()
        .and_then(|package| package.manifest().source_digest.clone());
    Ok((packed_from != Some(project.source_digest()?)).then_some(project))
}

/// The project of the player that exported pages carry.
pub fn web_player() -> Result<Project> {
    Project::open(&root().join(aee_assets::web::PROJECT))
}

/// Whether the tree has the web player's source, and it has been edited since that was built.
pub fn is_web_player_stale() -> Result<bool> {
    let is_in_tree: bool = root().join(aee_assets::web::PROJECT).exists();
    Ok(is_in_tree && web_player()?.source_digest()? != aee_assets::web::SOURCE_DIGEST)
}

/// Puts a new build of an embedded package in the tree, and answers where it is.
pub fn store(package: &Package) -> Result<PathBuf> {
    let name: &str = &package.manifest().name;
    let path: PathBuf = root().join("assets/packages").join(format!("{name}.aee"));
    disk::write(&path, &package.to_bytes()?)?;
    Ok(path)
}
