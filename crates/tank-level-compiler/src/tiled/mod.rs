//! Reads what a level needs from the files of the Tiled editor, and passes over the rest.
//!
//! The formats are those of <https://doc.mapeditor.org/en/stable/reference/tmx-map-format/>.
//! Objects come out as Tiled shows them, with all that they inherit.
//!
//! The `tiled` crate is not used: it refuses maps over details of pictures that Tiled does without,
//! and reads neither JSON nor projects.

mod element;
mod error;
mod files;
mod inheritance;
mod json;
mod map;
mod object;
mod project;
mod property;
mod reader;
mod tileset;
mod xml;

pub(crate) use map::{Layer, LayerContent, Map};
pub(crate) use object::{Object, Position, Shape};
pub(crate) use property::{PropertySet, Value};
pub(crate) use reader::load;
