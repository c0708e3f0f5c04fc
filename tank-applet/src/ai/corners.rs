//! The table of which corners reach which: built in slices, and repaired when a wall falls.
//!
//! A table that would not fit the handset is built again in rough detail, which always fits.

use vector_path::{Point, Scene, SceneError, Table};

use super::obstacles::{Detail, Obstacles, Survey, open_ground};
use super::tuning::{SEARCH_QUOTA, TABLE_QUOTA};
use crate::geometry::Vector;
use crate::physics::Walls;

/// The memory that a level's tables may take between them.
pub const MOST_BYTES: usize = 80 * 1024;
/// How many of its nearest links a corner of a rough table looks for, in each quarter of its view.
const ROUGH_LINKS: usize = 3;
/// A rough table is not repaired but built again, which is slow. It first serves this many searches.
const ROUGH_SEARCHES: u32 = 24;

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
    obstacles: Obstacles,
    /// The walls, grown by a tank's radius and a margin, until the table takes them over.
    scene: Option<Scene>,
    table: Option<Table>,
    /// Whether it has been ready, so that any more work on it is a repair.
    was_ready: bool,
    /// Whether it still goes round a wall that has fallen.
    is_outdated: bool,
    searches: u32,
}

impl CornerTable {
    pub fn new(map_size: Vector, bricks: Bricks, detail: Detail) -> Result<Self, SceneError> {
        Ok(Self {
            bricks,
            obstacles: Obstacles::new(detail, bricks != Bricks::Ignore),
            scene: Some(open_ground(map_size)?),
            table: None,
            was_ready: false,
            is_outdated: false,
            searches: 0,
        })
    }

    /// Does one event's share of building, or of the repair that follows [`Self::remove`].
    pub fn build(&mut self, walls: &Walls) -> Result<(), SceneError> {
        if self.is_due_for_rebuilding() || !self.is_rough() && self.memory_bytes() > MOST_BYTES {
            return self.start_rough(walls);
        }
        if let Some(table) = &mut self.table {
            let quota = if self.was_ready { SEARCH_QUOTA } else { TABLE_QUOTA };
            self.was_ready |= table.advance(quota).is_complete();
        } else if let Some(mut scene) = self.scene.take() {
            match self.obstacles.survey(&mut scene, walls)? {
                Survey::UnderWay => self.scene = Some(scene),
                Survey::TooCrowded => self.start_rough(walls)?,
                Survey::Done if self.is_rough() => {
                    self.table = Some(Table::sparse(scene, ROUGH_LINKS))
                }
                Survey::Done => self.table = Some(Table::new(scene)),
            }
        }
        Ok(())
    }

    fn start_rough(&mut self, walls: &Walls) -> Result<(), SceneError> {
        self.table = None;
        *self = Self::new(walls.size(), self.bricks, Detail::Rough)?;
        Ok(())
    }

    fn is_due_for_rebuilding(&self) -> bool {
        self.is_outdated && self.searches >= ROUGH_SEARCHES
    }

    /// Whether a search of it may miss a way that there is.
    pub fn is_rough(&self) -> bool {
        self.obstacles.detail == Detail::Rough
    }

    pub fn memory_bytes(&self) -> usize {
        self.table.as_ref().map_or(0, Table::memory_bytes)
    }

    pub fn percent_built(&self) -> u32 {
        self.table.as_ref().map_or(0, |table| table.progress().out_of(100))
    }

    pub fn ready(&self) -> Option<&Table> {
        self.table.as_ref().filter(|table| table.is_ready() && !self.is_due_for_rebuilding())
    }

    pub fn count_searches(&mut self, ended: usize) {
        self.searches = self.searches.saturating_add(ended as u32);
    }

    pub fn remove(&mut self, wall: usize) {
        if self.is_rough() {
            self.is_outdated = true;
        } else if let Some(obstacle) = self.obstacles.take(wall) {
            self.scene.as_mut().map(|scene| scene.remove_obstacle(obstacle));
            self.table.as_mut().map(|table| table.remove_obstacle(obstacle));
        }
    }
}

pub fn vector(point: &Point) -> Vector {
    Vector::new(point.x, point.y)
}
