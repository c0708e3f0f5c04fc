//! The objects that Tiled shows, taken out of their layers and groups.

use tank_level_format::{Point, PolygonKind};

use crate::names::Class;
use crate::outline::{self, Curves};
use crate::remarks::{Remarks, Subject, quoted};
use crate::tiled::{Layer, LayerContent, Map, Object, Position, Shape};

/// In the whole map, with curves counted as smooth.
const MOST_POINTS: usize = 200_000;

/// A visible object that has a part in the level.
pub(crate) struct Drawn<'map> {
    pub subject: Subject,
    pub class: Class,
    pub object: &'map Object,
    /// On the map, with smooth curves.
    pub corners: Vec<Position>,
    offset: Position,
}

impl Drawn<'_> {
    pub fn wall(&self) -> Option<Vec<Position>> {
        let is_wall: bool = self.class == Class::Terrain(PolygonKind::Wall) && self.is_closed();
        (is_wall && self.corners.len() >= 3).then(|| self.corners.clone())
    }

    pub fn is_closed(&self) -> bool {
        !matches!(self.object.shape, Shape::Point | Shape::Polyline(_))
    }

    /// Its corners in whole pixels, with rough curves.
    pub fn pixels(&self) -> Vec<Point> {
        let corners: Vec<Position> = outline::of(self.object, self.offset, Curves::Rough);
        corners.into_iter().map(outline::pixel).collect()
    }

    pub fn centre(&self) -> Point {
        let [min, max]: [Position; 2] = outline::extent(&self.corners);
        outline::pixel([min[0].midpoint(max[0]), min[1].midpoint(max[1])])
    }
}

pub(crate) fn objects<'map>(map: &'map Map, remarks: &mut Remarks) -> Vec<Drawn<'map>> {
    let mut walk = Walk { drawn: Vec::new(), points: 0, remarks };
    map.layers.iter().for_each(|layer: &Layer| walk.layer(layer, [0.0; 2]));
    if walk.points > MOST_POINTS {
        let cause: String = format!("its shapes have more than {MOST_POINTS} points");
        walk.remarks.problem(&Subject::map(), cause);
    }
    walk.drawn
}

struct Walk<'map, 'a> {
    drawn: Vec<Drawn<'map>>,
    points: usize,
    remarks: &'a mut Remarks,
}

impl<'map> Walk<'map, '_> {
    fn layer(&mut self, layer: &'map Layer, origin: Position) {
        let moved = |[x, y]: &Position| -> Position { [origin[0] + x, origin[1] + y] };
        let subject = Subject(format!("layer {}", quoted(&layer.name)));
        match &layer.content {
            LayerContent::Hidden => self.remarks.note(&subject, "left out, as it is hidden"),
            LayerContent::Paint => {
                self.remarks.note(&subject, "left out, as only object layers make a level")
            }
            LayerContent::Group { offset, layers } => {
                layers.iter().for_each(|inner: &Layer| self.layer(inner, moved(offset)))
            }
            LayerContent::Objects { offset, objects } => {
                objects.iter().for_each(|object: &Object| self.object(object, moved(offset)))
            }
        }
    }

    fn object(&mut self, object: &'map Object, offset: Position) {
        let subject: Subject = subject_of(object);
        if !object.is_visible {
            return self.remarks.note(&subject, "left out, as it is hidden");
        }
        let class: Class = match object.shape {
            Shape::Text => return,
            _ if self.points > MOST_POINTS => return,
            _ if !object.class.is_empty() => match Class::named(&object.class) {
                Ok(class) => class,
                Err(choices) => {
                    return self.remarks.problem(&subject, format!("unknown class; {choices}"));
                }
            },
            Shape::Tile { .. } => return,
            Shape::Point => {
                return self.remarks.note(&subject, "left out, as it is a point with no class");
            }
            Shape::Polyline(_) => Class::Patrol,
            _ => Class::Terrain(PolygonKind::Wall),
        };
        if matches!(object.shape, Shape::Tile { .. }) && object.size.contains(&0.0) {
            self.remarks.note(&subject, "it has no size, as its tile or its picture is missing");
        }
        let corners: Vec<Position> = outline::of(object, offset, Curves::Smooth);
        self.points += corners.len();
        if corners.as_flattened().iter().all(|coordinate: &f64| coordinate.is_finite()) {
            self.drawn.push(Drawn { subject, class, object, corners, offset });
        } else {
            self.remarks.problem(&subject, "its position, size or rotation is not a finite number");
        }
    }
}

fn subject_of(object: &Object) -> Subject {
    let mut words: String = match (object.id, object.line) {
        (None, Some(line)) => format!("the object on line {line}"),
        (id, _) => format!("object {}", id.unwrap_or_default()),
    };
    if !object.name.is_empty() {
        words += &format!(" {}", quoted(&object.name));
    }
    if !object.class.is_empty() {
        words += &format!(" ({})", quoted(&object.class).replace('"', ""));
    }
    Subject(words)
}
