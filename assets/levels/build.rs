//! Compiles the campaign's Tiled maps, in the order of their file names.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use tank_level_compiler::Compilation;

const MAPS: &str = ".";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={MAPS}");
    let mut maps: Vec<PathBuf> = fs::read_dir(MAPS)
        .map_err(|error| format!("{MAPS}: {error}"))?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<_, _>>()?;
    maps.retain(|path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tmx")));
    maps.sort();

    let mut levels = String::new();
    for map in &maps {
        let compilation: Compilation = tank_level_compiler::compile(map);
        for source in &compilation.sources {
            println!("cargo::rerun-if-changed={}", source.display());
        }
        for problem in &compilation.problems {
            println!("cargo::error={}: {problem}", map.display());
        }
        levels.extend(compilation.level.map(|level| format!("&{:?},\n", level.to_bytes())));
    }
    let folder: PathBuf = env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?.into();
    Ok(fs::write(folder.join("campaign.rs"), format!("&[\n{levels}]\n"))?)
}
