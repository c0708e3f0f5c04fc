//! Checks Tiled maps and compiles them to levels of Invincible Tank.
//!
//! `docs/levels.md` says what a map may hold.
//!
//! ```no_run
//! let compilation = tank_level_compiler::compile("farm.tmx".as_ref());
//! for problem in &compilation.problems {
//!     eprintln!("farm.tmx: {problem}");
//! }
//! if let Some(level) = compilation.level {
//!     std::fs::write("farm.level", level.to_bytes())?;
//! }
//! # Ok::<(), std::io::Error>(())
//! ```

mod convex;
mod draft;
mod drawing;
mod gap;
mod names;
mod outline;
mod passages;
mod placement;
mod properties;
mod reach;
mod remarks;
mod settings;
mod tiled;

use std::path::{Path, PathBuf};

use tank_level_format::Level;

use draft::Draft;
use drawing::Drawn;
pub use names::{AUTO, words};
pub use remarks::Remark;
use remarks::{Remarks, Subject};
use tiled::Map;

/// What became of a map.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compilation {
    /// The level, exactly when there are no problems.
    pub level: Option<Level>,
    /// The outline of each wall as Tiled draws it, in pixels of the map, even if it has problems.
    /// Bricks, water and cover are not among them.
    pub walls: Vec<Vec<[f64; 2]>>,
    /// Why there is no level.
    pub problems: Vec<Remark>,
    /// What the map holds and the level leaves out, such as a hidden layer, and passages
    /// that are too narrow for enemies.
    pub notes: Vec<Remark>,
    /// The files that were read: the map, its templates, tilesets and project, and any picture
    /// whose size was needed.
    pub sources: Vec<PathBuf>,
    /// The Tiled project whose classes and enums were used.
    pub project: Option<PathBuf>,
}

/// Reads, checks and compiles the TMX file at `path`.
pub fn compile(path: &Path) -> Compilation {
    let mut remarks = Remarks::default();
    let (map, sources): (Option<Map>, Vec<PathBuf>) = tiled::load(path, &mut remarks);
    let project: Option<PathBuf> = map.as_ref().and_then(|map: &Map| map.project.clone());
    let mut walls: Vec<Vec<[f64; 2]>> = Vec::new();
    let level: Option<Level> = map.and_then(|map: Map| {
        let objects: Vec<Drawn> = drawing::objects(&map, &mut remarks);
        walls = objects.iter().filter_map(Drawn::wall).collect();
        build(&map, &objects, &mut remarks)
    });
    Compilation { level, walls, problems: remarks.problems, notes: remarks.notes, sources, project }
}

fn build(map: &Map, objects: &[Drawn], remarks: &mut Remarks) -> Option<Level> {
    let draft: Draft = Draft::of(map, objects, remarks);
    if draft.is_within_limits {
        placement::check(&draft, remarks);
        reach::check(&draft, remarks);
        passages::check(&draft, remarks);
    }
    if !remarks.problems.is_empty() {
        return None;
    }
    // Whatever passes here, the game will load.
    remarks.unless_refused(&Subject::map(), Level::from_bytes(&draft.into_level().to_bytes()))
}
