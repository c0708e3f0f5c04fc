//! An orthogonal map and its layers.

use std::path::PathBuf;
use std::rc::Rc;

use super::object::{Object, Position};
use super::property::PropertySet;

pub(crate) struct Map {
    /// In pixels. Nothing if it is infinite.
    pub size: Option<[u64; 2]>,
    /// Its own, then its class's.
    pub properties: Vec<Rc<PropertySet>>,
    pub layers: Vec<Layer>,
    pub project: Option<PathBuf>,
}

pub(crate) struct Layer {
    pub name: String,
    pub content: LayerContent,
}

pub(crate) enum LayerContent {
    Hidden,
    /// Tiles or an image.
    Paint,
    Group {
        offset: Position,
        layers: Vec<Layer>,
    },
    Objects {
        offset: Position,
        objects: Vec<Object>,
    },
}
