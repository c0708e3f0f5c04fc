//! The preloaded packages, and whether they still match the source tree.

use std::path::{Path, PathBuf};

use aee_assets::{PRELOADED, Preloaded};
use aee_runtime::Package;
use anyhow::{Context, Result};

use crate::disk;
use crate::project::{self, Progress, Project};

/// The source tree that this program was built from. It may be gone, or be no more than a crate.
pub fn source_tree() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().take(3).last().unwrap_or(".".as_ref()).into()
}

pub fn names() -> impl Iterator<Item = &'static str> {
    PRELOADED.iter().map(|preloaded| preloaded.name)
}

fn find(name: &str) -> Result<&'static Preloaded> {
    PRELOADED
        .iter()
        .find(|preloaded| preloaded.name == name)
        .with_context(|| format!("{name} is not preloaded"))
}

/// The package as it was embedded.
pub fn package(name: &str) -> Result<Package> {
    Ok(Package::from_bytes(find(name)?.bytes)?)
}

/// The package's project, if the source tree has it and it has been edited since it was packed.
pub fn edited_project(name: &str) -> Result<Option<Project>> {
    let preloaded: &Preloaded = find(name)?;
    let folder: PathBuf = source_tree().join(preloaded.project);
    if !folder.exists() {
        return Ok(None);
    }
    let project: Project = Project::in_workspace(&project::workspace(&source_tree())?, &folder)?;
    let packed_from: Option<String> =
        package(name).ok().and_then(|package| package.manifest().source_digest.clone());
    Ok((packed_from != Some(project.source_digest()?)).then_some(project))
}

/// Rebuilds an edited project's package in the source tree.
pub fn refresh(project: &Project) -> Result<PathBuf> {
    let path: PathBuf =
        source_tree().join("assets").join("packages").join(format!("{}.aee", project.name()));
    disk::write(&path, &project.build_sandboxed(Progress::Shown)?.to_bytes()?)?;
    Ok(path)
}

/// The package's project, edited or not.
pub fn project(name: &str) -> Result<Project> {
    Project::open(&source_tree().join(find(name)?.project))
}
