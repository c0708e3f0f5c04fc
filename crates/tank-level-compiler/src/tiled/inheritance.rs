//! An object as it is saved, and how it takes after its template, its tile and its class.

use std::rc::Rc;

use super::element::Element;
use super::error::Result;
use super::files::Files;
use super::object::{Object, Position, Shape};
use super::project::{Project, Usage};
use super::property::{Enums, PropertySet};
use super::tileset::{Tile, TileReference, Tilesets};
use crate::remarks::quoted;

/// What one `<object>` says, in a map or a template. What it leaves out is inherited.
#[derive(Clone)]
pub(super) struct SavedObject {
    id: Option<u32>,
    line: Option<usize>,
    name: Option<String>,
    class: Option<Rc<str>>,
    position: Position,
    rotation: Option<f64>,
    size: Position,
    shape: Option<Shape>,
    tile: Option<Result<TileReference>>,
    is_visible: Option<bool>,
    properties: Vec<Rc<PropertySet>>,
}

impl SavedObject {
    pub fn read(element: &Element, tilesets: &Tilesets, enums: &Enums) -> Result<Self> {
        let number = |key: &str| element.number(key).map(Option::unwrap_or_default);
        Ok(Self {
            id: element.whole_number("id")?,
            line: element.line,
            name: element.attribute("name").map(str::to_owned),
            class: element.class().map(Rc::from),
            position: [number("x")?, number("y")?],
            rotation: element.number("rotation")?,
            size: [number("width")?, number("height")?],
            shape: element.children.iter().rev().find_map(shape).transpose()?,
            tile: element.whole_number("gid")?.and_then(|id| TileReference::find(id, tilesets)),
            is_visible: element.flag("visible"),
            properties: vec![Rc::new(PropertySet::of(element, enums))],
        })
    }

    pub fn with_template(self, template: Self) -> Self {
        // To Tiled, an instance has a size of its own only when both sides are above zero.
        let takes_size: bool = self.size.iter().any(|side: &f64| *side <= 0.0);
        Self {
            name: self.name.or(template.name),
            class: self.class.or(template.class),
            rotation: self.rotation.or(template.rotation),
            size: if takes_size { template.size } else { self.size },
            shape: self.shape.or(template.shape),
            tile: self.tile.or(template.tile),
            is_visible: self.is_visible.or(template.is_visible),
            properties: [self.properties, template.properties].concat(),
            ..self
        }
    }

    /// Adds what comes from its tile and its class.
    pub fn resolve(self, project: &Project, files: &mut Files) -> Result<Object> {
        let is_visible: bool = self.is_visible.unwrap_or(true);
        let reference: Option<TileReference> = match self.tile {
            Some(Err(_)) if !is_visible => None,
            tile => tile.transpose()?,
        };
        let tile: Option<&Tile> = reference.as_ref().and_then(TileReference::tile);
        let own_class: Option<Rc<str>> = self.class.filter(|class| !class.is_empty());
        let class: Rc<str> =
            own_class.or_else(|| tile.map(|tile: &Tile| tile.class.clone())).unwrap_or_default();

        let mut properties: Vec<Rc<PropertySet>> = self.properties;
        properties.extend(tile.map(|tile: &Tile| tile.properties.clone()));
        properties.extend(
            project
                .defaults(&class, Usage::Object)
                .or_else(|| project.defaults(&class, Usage::Tile).filter(|_| tile.is_some())),
        );

        let (shape, size): (Shape, Position) = match &reference {
            Some(reference) => {
                let (top_left, size): (Position, Position) = reference.drawn_box(self.size, files);
                (Shape::Tile { top_left }, size)
            }
            None => (self.shape.unwrap_or(Shape::Rectangle), self.size),
        };
        Ok(Object {
            id: self.id,
            line: self.line,
            name: self.name.unwrap_or_default(),
            class,
            position: self.position,
            rotation: self.rotation.unwrap_or_default(),
            size,
            shape,
            is_visible,
            properties,
        })
    }
}

fn shape(element: &Element) -> Option<Result<Shape>> {
    Some(match element.name.as_str() {
        "ellipse" => Ok(Shape::Ellipse),
        "capsule" => Ok(Shape::Capsule),
        "point" => Ok(Shape::Point),
        "polygon" => points(element).map(Shape::Polygon),
        "polyline" => points(element).map(Shape::Polyline),
        "text" => Ok(Shape::Text),
        _ => return None,
    })
}

fn points(element: &Element) -> Result<Vec<Position>> {
    let point = |pair: &str| -> Option<Position> {
        let (x, y): (&str, &str) = pair.split_once(',')?;
        // As precise as `Element::number`, for the same reason.
        Some([x.parse::<f32>().ok()?, y.parse().ok()?].map(f64::from))
    };
    let bad_point = |pair: &str| {
        element.error(format!("a point of <{}> is {}; use x,y", element.name, quoted(pair)))
    };
    let pairs = element.attribute("points").unwrap_or_default().split_whitespace();
    pairs.map(|pair: &str| point(pair).ok_or_else(|| bad_point(pair))).collect()
}
