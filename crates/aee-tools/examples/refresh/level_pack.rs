//! A level pack for the tank, from a folder of maps with a manifest and an icon.

use std::fs;
use std::path::{Path, PathBuf};

use aee_formats::versioned;
use aee_runtime::{Manifest, Package, Resources};
use aee_tools::disk::{self, At};
use anyhow::{Result, anyhow};
use tank_level_compiler::Compilation;
use tank_level_format::{Level, Text, pack};

fn compile(map: &Path) -> Result<Level> {
    let Compilation { level, problems, .. } = tank_level_compiler::compile(map);
    let problems: Vec<String> = problems.iter().map(ToString::to_string).collect();
    level.ok_or_else(|| anyhow!(problems.join("; "))).at(map)
}

/// The levels are in the order of their file names.
pub fn build(folder: &Path) -> Result<Package> {
    let path: PathBuf = folder.join("manifest.toml");
    let text: String = disk::read_text(&path, versioned::MAX_BYTES)?;
    let manifest: Manifest = versioned::parse(&text, 1).at(&path)?;

    let entries = fs::read_dir(folder).at(folder)?;
    let mut maps: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    maps.retain(|path| disk::has_extension(path, &["tmx"]));
    maps.sort();
    let levels: Vec<Level> = maps.iter().map(|map| compile(map)).collect::<Result<_>>()?;

    let [english, chinese] = ["en", "zh"].map(|language| manifest.title_in(language).into());
    let mut resources = Resources::from_iter(pack::resources(Text { english, chinese }, &levels));
    if let Some(icon) = &manifest.icon {
        resources.insert(icon.clone(), disk::read(&folder.join(icon), Package::MAX_BYTES)?);
    }
    Package::add_on(manifest, resources).at(&path)
}
