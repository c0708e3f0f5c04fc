//! Reads the scenes and scenarios of the `vector-path` command.
#![doc(hidden)]

mod map;
mod polygons;
mod scenario;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use vector_path::Scene;

pub use map::{CELL_LIMIT, Map};
pub use polygons::Polygons;
pub use scenario::{Query, read_scenario};

const FILE_LIMIT: u64 = 32 << 20;

/// A scene as its file gives it.
pub enum Drawing {
    Map(Map),
    Polygons(Polygons),
}

impl Drawing {
    pub fn read(path: &Path) -> Result<Self> {
        parse_file(path, |text: &str| {
            if text.trim_start().starts_with('{') {
                Polygons::parse(text).map(Self::Polygons)
            } else {
                Map::parse(text).map(Self::Map)
            }
        })
    }

    /// The scene for an agent of this radius.
    pub fn scene(&self, radius: u32) -> Result<Scene> {
        let scene: Scene = match self {
            Self::Map(map) => Scene::from_grid(map.width, map.height, |x, y| map.is_solid(x, y))?,
            Self::Polygons(polygons) => polygons.scene()?,
        };
        Ok(if radius == 0 { scene } else { scene.grown(radius)? })
    }
}

/// Any error begins with the file's name.
fn parse_file<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let read = || -> Result<T> {
        let mut bytes: Vec<u8> = Vec::new();
        File::open(path)?.take(FILE_LIMIT + 1).read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() as u64 <= FILE_LIMIT,
            "larger than the limit of {} MiB",
            FILE_LIMIT >> 20
        );
        let text: &str = str::from_utf8(&bytes).context("not UTF-8 text")?;
        parse(&text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
    };
    read().with_context(|| path.display().to_string().replace(char::is_control, "?"))
}

/// The lines that are not blank, each with its number.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line): &(usize, &str)| !line.trim().is_empty())
}
