//! `tank-level new`.

mod classes;
mod project;
mod sprites;
mod stamps;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use aee_formats::text::printable_path;
use aee_runtime::Package;
use aee_session::preloaded;
use aee_tools::disk::{self, At};
use anyhow::{Result, ensure};

use crate::args::GAME;
use crate::output;
use classes::{Class, Look};
use sprites::Sprite;

const PROJECT: &str = "levels.tiled-project";
const SESSION: &str = "levels.tiled-session";
const SAMPLE: &str = "sample.tmx";

pub fn new(folder: &Path) -> Result<()> {
    let is_folder: bool = folder.is_dir() || !folder.exists();
    ensure!(is_folder, "{}: it is not a folder", printable_path(folder));
    let files: Vec<(String, Vec<u8>)> = files()?;
    for (name, _) in &files {
        let path: PathBuf = folder.join(name);
        ensure!(
            path.symlink_metadata().is_err(),
            "{}: it is there already, so nothing was written; name a new folder",
            printable_path(&path)
        );
    }
    for (name, bytes) in &files {
        let path: PathBuf = folder.join(name);
        let parent: &Path = path.parent().unwrap_or(folder);
        fs::create_dir_all(parent).at(parent)?;
        File::create_new(&path).and_then(|mut file: File| file.write_all(bytes)).at(&path)?;
    }
    output::print(&format!(
        "Made a Tiled project. Next:\n\n  cd {}\n  tiled {PROJECT}\n  \
         tank-level play {SAMPLE} --watch\n  tank-level pack {SAMPLE} --name my-levels\n  \
         aee install my-levels.aee\n  aee export my-levels.aee",
        disk::quoted(folder)
    ))
}

/// By their paths from the project's folder.
fn files() -> Result<Vec<(String, Vec<u8>)>> {
    let game: Package = preloaded::package(GAME)?;
    let classes: Vec<Class> = classes::all();
    let mut files: Vec<(String, Vec<u8>)> = vec![
        (SAMPLE.into(), include_bytes!("../../template/sample.tmx").into()),
        (PROJECT.into(), project::project(&classes).into()),
        (SESSION.into(), project::session(PROJECT, SAMPLE).into()),
        (project::OBJECT_TYPES.into(), project::object_types(&classes).into()),
    ];
    let mut tiles: Vec<(&Class, Sprite)> = Vec::new();
    for class in &classes {
        let template: String = match &class.look {
            Look::Shape(shape) => stamps::shape_template(class, shape),
            Look::Sprite(cell) => {
                let sprite: Sprite = sprites::cut(&game, cell)?;
                let template: String = stamps::tile_template(class, tiles.len(), &sprite);
                files.push((stamps::picture_path(class), sprite.png.clone()));
                tiles.push((class, sprite));
                template
            }
        };
        files.push((format!("templates/{}.tx", class.name), template.into()));
    }
    files.push((stamps::TILESET.into(), stamps::tileset(&tiles).into()));
    Ok(files)
}
