//! Reads the scenes and scenarios of the `vector-path` command.
#![doc(hidden)]

mod map;
mod polygons;
mod scenario;
mod scene_file;
mod text_file;

pub use map::{CELL_LIMIT, Map};
pub use polygons::Polygons;
pub use scenario::{Query, Row, read_scenario};
pub use scene_file::Drawing;
