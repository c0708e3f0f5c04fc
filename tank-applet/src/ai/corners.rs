//! The table of which corners reach which: built in slices, and repaired when a wall falls.

use tank_level_format::PolygonKind;
use vector_path::{ObstacleId, Point, Rectangle, Scene, SceneError, Table};

use super::tuning::{ROUTE_MARGIN, SEARCH_QUOTA, TABLE_QUOTA};
use crate::geometry::Vector;
use crate::physics::{Tank, Wall, Walls};

/// One event adds walls to the scene until it has added this many corners.
const CORNERS_PER_SLICE: usize = 8;

/// What a route makes of brick walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bricks {
    Avoid,
    /// Goes through them only when there is no way round.
    BreakIfNeeded,
    Ignore,
}

pub struct CornerTable {
    bricks: Bricks,
    /// The walls, grown by a tank's radius and a margin, until the table takes them over.
    scene: Option<Scene>,
    table: Option<Table>,
    /// What each wall so far is in the scene.
    obstacles: Vec<Option<ObstacleId>>,
}

impl CornerTable {
    pub fn new(map_size: Vector, bricks: Bricks) -> Result<Self, SceneError> {
        let bounds = Rectangle::new(Point::new(0, 0), point(map_size));
        let scene = Scene::with_radius(bounds, (Tank::RADIUS + ROUTE_MARGIN) as u32)?;
        Ok(Self { bricks, scene: Some(scene), table: None, obstacles: Vec::new() })
    }

    /// Does one event's share of building.
    pub fn build(&mut self, walls: &Walls) -> Result<(), SceneError> {
        let waiting: &[Wall] = &walls.all()[self.obstacles.len()..];
        if waiting.is_empty() {
            if let Some(scene) = self.scene.take() {
                self.table = Some(Table::new(scene));
            }
            self.table.as_mut().map(|table| table.advance(TABLE_QUOTA));
        } else if let Some(scene) = &mut self.scene {
            let mut corners: usize = 0;
            for wall in waiting {
                let ignored: bool =
                    self.bricks == Bricks::Ignore && wall.kind == PolygonKind::Brick;
                let solid: bool = wall.stops_tanks() && !ignored;
                self.obstacles.push(solid.then(|| add_wall(scene, wall)).transpose()?);
                corners += if solid { wall.corners().count() } else { 0 };
                if corners >= CORNERS_PER_SLICE {
                    break;
                }
            }
        }
        Ok(())
    }

    pub fn percent_built(&self) -> u32 {
        self.table.as_ref().map_or(0, |table| table.progress().out_of(100))
    }

    pub fn ready(&self) -> Option<&Table> {
        self.table.as_ref().filter(|table| table.is_ready())
    }

    pub fn remove(&mut self, wall: usize) {
        if let (Some(table), Some(obstacle)) = (&mut self.table, self.obstacles[wall].take()) {
            table.remove_obstacle(obstacle);
        }
    }

    /// Does one event's share of the repair that follows [`Self::remove`].
    pub fn repair(&mut self) {
        if let Some(table) = &mut self.table {
            table.advance(SEARCH_QUOTA);
        }
    }
}

/// An upright rectangle grows into 4 edges; any other polygon into several times more.
fn add_wall(scene: &mut Scene, wall: &Wall) -> Result<ObstacleId, SceneError> {
    let Wall { low, high, .. } = *wall;
    let corners: Vec<Point> = wall.corners().map(point).collect();
    let of_its_box =
        |at: &Point| [low.x, high.x].contains(&at.x) && [low.y, high.y].contains(&at.y);
    if corners.len() == 4 && corners.iter().all(of_its_box) {
        scene.add_rectangle(Rectangle::new(point(low), point(high)))
    } else {
        scene.add_polygon(&corners)
    }
}

pub fn point(vector: Vector) -> Point {
    Point::new(vector.x, vector.y)
}

pub fn vector(point: &Point) -> Vector {
    Vector::new(point.x, point.y)
}
