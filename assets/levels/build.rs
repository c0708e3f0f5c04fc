//! Compiles this folder's Tiled maps into resources for the game's package.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tank_level_compiler::Compilation;
use tank_level_format::{Level, Text, pack};

const MAPS: &str = ".";
const ARENA: &str = "survival/arena.tmx";

/// A map with problems fails the build, once every map has been heard.
fn compile(map: &Path) -> Option<Level> {
    let compilation: Compilation = tank_level_compiler::compile(map);
    for source in &compilation.sources {
        println!("cargo::rerun-if-changed={}", source.display());
    }
    for problem in &compilation.problems {
        println!("cargo::error={}: {problem}", map.display());
    }
    compilation.level
}

/// In the order of their file names.
fn campaign() -> Result<Vec<Level>, Box<dyn Error>> {
    let mut maps: Vec<PathBuf> = fs::read_dir(MAPS)
        .map_err(|error| format!("{MAPS}: {error}"))?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<_, _>>()?;
    maps.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tmx")));
    maps.sort();
    Ok(maps.iter().filter_map(|map| compile(map)).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={MAPS}");
    let levels: Vec<Level> = campaign()?;
    let title = Text { english: "Campaign".into(), chinese: "战役".into() };
    let mut resources: Vec<(String, Vec<u8>)> = pack::resources(title, &levels);
    resources
        .extend(compile(ARENA.as_ref()).map(|arena| ("survival.level".into(), arena.to_bytes())));

    let output: PathBuf = env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?.into();
    let folder: PathBuf = output.join("aee-resources");
    // Cargo keeps the last run's files, and a map may have gone since.
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    let mut table = String::new();
    for (name, bytes) in &resources {
        fs::write(folder.join(name), bytes)?;
        table += &format!("({name:?}, &{bytes:?}),\n");
    }
    Ok(fs::write(output.join("resources.rs"), format!("&[\n{table}]\n"))?)
}
