//! The objects that Tiled shows, taken out of their layers and groups.

use tank_level_format::{Point, PolygonKind};
use tiled::{Layer, LayerType, Map, Object, ObjectShape};

use crate::names::Class;
use crate::outline::{self, Curves, Position};
use crate::remarks::{Remarks, Subject, quoted};

/// In the whole map, with curves counted as smooth.
const MOST_POINTS: usize = 200_000;

/// A visible object that has a part in the level.
pub(crate) struct Drawn<'map> {
    pub subject: Subject,
    pub class: Class,
    pub object: Object<'map>,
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
        !matches!(self.object.shape, ObjectShape::Point(..) | ObjectShape::Polyline { .. })
    }

    /// Its corners in whole pixels, with rough curves.
    pub fn pixels(&self) -> Vec<Point> {
        let corners: Vec<Position> = outline::of(&self.object, self.offset, Curves::Rough);
        corners.into_iter().map(outline::pixel).collect()
    }

    pub fn centre(&self) -> Point {
        let [min, max]: [Position; 2] = outline::extent(&self.corners);
        outline::pixel([min[0].midpoint(max[0]), min[1].midpoint(max[1])])
    }
}

pub(crate) fn objects<'map>(map: &'map Map, remarks: &mut Remarks) -> Vec<Drawn<'map>> {
    let mut walk: Walk = Walk { drawn: Vec::new(), points: 0, remarks };
    map.layers().for_each(|layer: Layer| walk.layer(layer, [0.0; 2]));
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
    fn layer(&mut self, layer: Layer<'map>, [x, y]: Position) {
        let offset: Position = [x + f64::from(layer.offset_x), y + f64::from(layer.offset_y)];
        let subject: Subject = Subject(format!("layer {}", quoted(&layer.name)));
        match layer.layer_type() {
            _ if !layer.visible => self.remarks.note(&subject, "left out, as it is hidden"),
            LayerType::Group(group) => group.layers().for_each(|inner| self.layer(inner, offset)),
            LayerType::Objects(inner) => inner.objects().for_each(|one| self.object(one, offset)),
            LayerType::Tiles(_) | LayerType::Image(_) => {
                self.remarks.note(&subject, "left out, as only object layers make a level")
            }
        }
    }

    fn object(&mut self, object: Object<'map>, offset: Position) {
        let word: String = class_word(&object);
        let subject: Subject = subject_of(&object, &word);
        if !object.visible {
            return self.remarks.note(&subject, "left out, as it is hidden");
        }
        let class: Class = match object.shape {
            ObjectShape::Text { .. } => return,
            _ if self.points > MOST_POINTS => return,
            _ if !word.is_empty() => match Class::named(&word) {
                Ok(class) => class,
                Err(choices) => {
                    return self.remarks.problem(&subject, format!("unknown class; {choices}"));
                }
            },
            _ if object.tile_data().is_some() => return,
            ObjectShape::Point(..) => {
                return self.remarks.note(&subject, "left out, as it is a point with no class");
            }
            ObjectShape::Polyline { .. } => Class::Patrol,
            _ => Class::Terrain(PolygonKind::Wall),
        };
        let corners: Vec<Position> = outline::of(&object, offset, Curves::Smooth);
        self.points += corners.len();
        if corners.as_flattened().iter().all(|coordinate: &f64| coordinate.is_finite()) {
            self.drawn.push(Drawn { subject, class, object, corners, offset });
        } else {
            self.remarks.problem(&subject, "its position, size or rotation is not a finite number");
        }
    }
}

/// A tile object with no class of its own has its tile's.
fn class_word(object: &Object) -> String {
    match (object.user_type.trim(), object.get_tile().and_then(|tile| tile.get_tile())) {
        ("", Some(tile)) => tile.user_type.trim().to_owned(),
        (own, _) => own.to_owned(),
    }
}

fn subject_of(object: &Object, class: &str) -> Subject {
    let mut words: String = format!("object {}", object.id());
    if !object.name.is_empty() {
        words += &format!(" {}", quoted(&object.name));
    }
    if !class.is_empty() {
        words += &format!(" ({})", quoted(class).replace('"', ""));
    }
    Subject(words)
}
