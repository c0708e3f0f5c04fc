//! An object as Tiled shows it.

use std::rc::Rc;

use super::property::PropertySet;

/// Across and down, in pixels.
pub(crate) type Position = [f64; 2];

pub(crate) struct Object {
    /// Maps from before Tiled 0.11 have none.
    pub id: Option<u32>,
    pub line: Option<usize>,
    pub name: String,
    pub class: Rc<str>,
    pub position: Position,
    /// In degrees, clockwise about its position.
    pub rotation: f64,
    pub size: Position,
    pub shape: Shape,
    pub is_visible: bool,
    /// Its own, its template's, its tile's and its class's. The first to set a property wins.
    pub properties: Vec<Rc<PropertySet>>,
}

/// Points are measured from the object's position, before it is turned.
#[derive(Clone)]
pub(crate) enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Polygon(Vec<Position>),
    Polyline(Vec<Position>),
    Text,
    Tile { top_left: Position },
}
