//! Turns walls into the obstacles that routes go round, no more thickly than a handset can search.

use tank_level_format::PolygonKind;
use vector_path::{Crowding, ObstacleId, Point, Rectangle, Scene, SceneError};

use super::tuning::ROUTE_MARGIN;
use crate::geometry::{PIXEL, Vector};
use crate::physics::{Tank, Wall, Walls};

const CLEARANCE: i32 = Tank::RADIUS + ROUTE_MARGIN;
/// Building and searching stop only between steps. These keep the dearest step inside an event.
const MOST_CROWDING: Crowding = Crowding { cell: 48, line: 200, total: 2000 };
/// Each edge may bring a corner, and corners are what takes memory.
const MOST_EDGES: usize = 440;
/// One event takes walls in hand until it has met this many corners.
const CORNERS_PER_SLICE: usize = 24;
/// A wall that is no wider than this, or no taller, is roughly its box.
const BOXED_SIDE: i32 = 64 * PIXEL;
/// Two boxes become one if that closes no more ground than this.
const MERGE_WASTE: i64 = (12 * PIXEL as i64).pow(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// Each wall is an obstacle of its own shape.
    Exact,
    /// Small walls are boxes, neighbours are merged, and what still does not fit is left out.
    Rough,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Survey {
    UnderWay,
    /// The walls do not fit in exact detail.
    TooCrowded,
    Done,
}

/// Which obstacle each wall has become.
pub struct Obstacles {
    pub detail: Detail,
    has_bricks: bool,
    /// For each wall so far.
    ids: Vec<Option<ObstacleId>>,
    /// A bit for each wall that an earlier one's box has taken in.
    merged: u128,
    /// The next wall's outline, once it is known to fit.
    outline: Option<Vec<Point>>,
}

impl Obstacles {
    pub fn new(detail: Detail, has_bricks: bool) -> Self {
        Self { detail, has_bricks, ids: Vec::new(), merged: 0, outline: None }
    }

    /// Adds one event's share of the walls to `scene`.
    pub fn survey(&mut self, scene: &mut Scene, walls: &Walls) -> Result<Survey, SceneError> {
        let mut corners: usize = 0;
        while let Some(wall) = walls.all().get(self.ids.len()) {
            if !self.is_waiting(self.ids.len(), wall) {
                self.ids.push(None);
                continue;
            }
            let is_first: bool = corners == 0;
            corners += walls.corners(wall).len();
            if corners > CORNERS_PER_SLICE && !is_first {
                return Ok(Survey::UnderWay);
            }
            if let Some(outline) = self.outline.take() {
                self.ids.push(Some(scene.add_convex(&outline)?));
                continue;
            }
            let outline: Vec<Point> = self.outline_of(wall, walls);
            if scene.edge_count() + outline.len() <= MOST_EDGES
                && scene.crowding_with(&outline)?.is_within(MOST_CROWDING)
            {
                self.outline = Some(outline);
            } else if self.detail == Detail::Exact {
                return Ok(Survey::TooCrowded);
            } else {
                self.ids.push(None);
                corners += walls.corners(wall).len();
            }
        }
        Ok(Survey::Done)
    }

    /// Forgets a wall that has fallen, and answers its obstacle.
    pub fn take(&mut self, wall: usize) -> Option<ObstacleId> {
        if wall == self.ids.len() {
            self.outline = None;
        }
        self.ids.get_mut(wall)?.take()
    }

    fn is_waiting(&self, index: usize, wall: &Wall) -> bool {
        wall.stops_tanks()
            && (self.has_bricks || wall.kind != PolygonKind::Brick)
            && self.merged >> index & 1 == 0
    }

    fn outline_of(&mut self, wall: &Wall, walls: &Walls) -> Vec<Point> {
        if self.detail == Detail::Exact || !is_boxed(wall, walls) {
            return walls.corners(wall).map(point).collect();
        }
        let mut whole: (Vector, Vector) = (wall.low, wall.high);
        for (index, other) in walls.all().iter().enumerate().skip(self.ids.len() + 1) {
            if other.box_meets(grown(whole, 2 * CLEARANCE)) {
                self.merge(&mut whole, index, walls);
            }
        }
        let (low, high): (Vector, Vector) = whole;
        [low, Vector::new(high.x, low.y), high, Vector::new(low.x, high.y)].map(point).into()
    }

    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn merge(&mut self, whole: &mut (Vector, Vector), index: usize, walls: &Walls) {
        let wall: &Wall = &walls.all()[index];
        let (starts, ends) = (whole.0.box_with(wall.low), whole.1.box_with(wall.high));
        let both: (Vector, Vector) = (starts.0, ends.1);
        let covered: i64 = area(*whole) + area((wall.low, wall.high)) - area((starts.1, ends.0));
        if area(both) - covered <= MERGE_WASTE
            && self.is_waiting(index, wall)
            && is_boxed(wall, walls)
        {
            *whole = both;
            self.merged |= 1 << index;
        }
    }
}

/// An empty map, for the centre of a tank that keeps its margin.
pub fn open_ground(map_size: Vector) -> Result<Scene, SceneError> {
    Scene::with_radius(Rectangle::new(Point::new(0, 0), point(map_size)), CLEARANCE as u32)
}

fn is_boxed(wall: &Wall, walls: &Walls) -> bool {
    let Wall { low, high, .. } = *wall;
    let of_its_box =
        |at: Vector| (at.x == low.x || at.x == high.x) && (at.y == low.y || at.y == high.y);
    (high.x - low.x).min(high.y - low.y) <= BOXED_SIDE
        || walls.corners(wall).len() == 4 && walls.corners(wall).all(of_its_box)
}

fn grown((low, high): (Vector, Vector), margin: i32) -> (Vector, Vector) {
    (low - Vector::new(margin, margin), high + Vector::new(margin, margin))
}

/// The ground that a box keeps routes off.
fn area(corners: (Vector, Vector)) -> i64 {
    let (low, high): (Vector, Vector) = grown(corners, CLEARANCE);
    i64::from(high.x - low.x) * i64::from(high.y - low.y)
}

pub fn point(vector: Vector) -> Point {
    Point::new(vector.x, vector.y)
}
