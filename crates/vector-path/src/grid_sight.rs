//! Sight through a scene's grid of buckets.

use crate::geometry::{Point, Rectangle, Vector};
use crate::scene::Scene;
use crate::sight::{Grazing, Sight};
use crate::wall::Wall;
use crate::work::{Work, price};

impl Scene {
    /// Whether an agent can stand at `point`: it is in open ground, or on the outline of some.
    pub fn is_free(&self, point: Point) -> bool {
        self.is_free_charged(point, &mut Work(0))
    }

    /// [`is_free`](Self::is_free), with the work that it took, for counting toward a quota.
    pub fn probe(&self, point: Point) -> (bool, Work) {
        let mut work: Work = Work(0);
        (self.is_free_charged(point, &mut work), work)
    }

    /// Whether both points are free and an agent can go straight from one to the other.
    pub fn line_of_sight(&self, from: Point, to: Point) -> bool {
        let work: &mut Work = &mut Work(0);
        self.bounds().contains(from)
            && self.bounds().contains(to)
            && self.joins(from, to, work)
            && self.is_free_charged(from, work)
    }

    /// A wall may be listed in several cells of the row, and counts in the one where it is crossed.
    #[inline(never)]
    fn depth_change(&self, wall: &Wall, point: Point, column: i32, work: &mut Work) -> i32 {
        work.charge(price::DEPTH_CROSSING);
        let change: i32 = if wall.from.y > point.y { 1 } else { -1 };
        let passed: bool = point.to(wall.from).cross(point.to(wall.to)) * i64::from(change) >= 0;
        if passed && self.layout.column(wall.x_at(point.y)) == column { change } else { 0 }
    }

    fn cell_at(&self, point: Point) -> &[u32] {
        self.cells.get(self.layout.cell_at(point))
    }
}

impl Sight for Scene {
    #[inline(always)]
    fn limits(&self) -> Rectangle {
        self.bounds()
    }

    #[inline(always)]
    fn walls_near(&self, point: Point) -> impl Iterator<Item = &Wall> {
        self.cell_at(point).iter().map(|index: &u32| &self.walls[*index as usize])
    }

    #[inline(always)]
    fn effort_near(&self, point: Point) -> usize {
        self.cell_at(point).len()
    }

    fn depth_beside(&self, point: Point, work: &mut Work) -> i32 {
        let first_cell: usize = self.layout.cell(0, self.layout.row(point.y));
        let mut depth: i32 = 1;
        for column in 0..self.layout.column(point.x) + 1 {
            let cell: &[u32] = self.cells.get(first_cell + column as usize);
            work.charge(price::DEPTH_CELL + cell.len() as u64 * price::DEPTH_WALL);
            for index in cell {
                let wall: &Wall = &self.walls[*index as usize];
                if (wall.from.y > point.y) != (wall.to.y > point.y) {
                    depth += self.depth_change(wall, point, column, work);
                }
            }
        }
        depth
    }

    fn trace(&self, from: Point, to: Point, grazing: Grazing, work: &mut Work) -> bool {
        let along: Vector = from.to(to);
        let line: i64 = along.cross(from.vector());
        let walls: &[Wall] = &self.walls;
        work.charge(price::TRACE);
        self.layout.all_along(from, to, |cell: usize| {
            work.charge(price::TRACE_CELL);
            for index in self.cells.get(cell) {
                work.charge(price::TRACE_WALL);
                let wall: &Wall = &walls[*index as usize];
                let start_side: i64 = along.cross(wall.from.vector()) - line;
                let end_side: i64 = along.cross(wall.to.vector()) - line;
                if (start_side == 0 || (start_side ^ end_side) < 0)
                    && self.stops(wall, from, to, grazing, work)
                {
                    return false;
                }
            }
            true
        })
    }
}
