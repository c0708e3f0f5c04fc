//! The exact questions about a scene: is a point free, is it a corner, is a segment clear.

use crate::geometry::{Point, Vector, Wedge};
use crate::scene::Scene;
use crate::wall::Wall;
use crate::work::{Work, price};

/// Whether a segment may pass exactly through a corner on its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grazing {
    Allowed,
    /// The segment is as good as the two pieces that meet at that corner, so a table omits it.
    Refused,
}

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

    pub(crate) fn is_free_charged(&self, point: Point, work: &mut Work) -> bool {
        if !self.bounds().contains(point) {
            return false;
        }
        work.charge_each(self.cell_at(point).len(), price::LOCAL_WALL);
        let depth: i32 = self.depth_beside(point, work);
        depth == 0 || (depth == self.cover_left_of(point, Vector::EAST) && self.has_opening(point))
    }

    /// Line of sight between points within the bounds, given that `from` is free.
    pub(crate) fn joins(&self, from: Point, to: Point, work: &mut Work) -> bool {
        from == to
            || (self.trace(from, to, Grazing::Allowed, work)
                && self.can_leave(from, from.to(to), work))
    }

    /// The solid directions at `point`, if they span less than half a circle: a route can bend there.
    pub(crate) fn corner_at(&self, point: Point, work: &mut Work) -> Option<Wedge> {
        work.charge(price::FIND_CORNER);
        work.charge_each(self.cell_at(point).len(), price::LOCAL_WALL);
        let mut wedges = self.wedges_at(point);
        let first: Wedge = wedges.next().filter(Wedge::is_convex)?;
        let solid: Wedge = wedges.try_fold(first, |hull: Wedge, wedge: Wedge| hull.hull(&wedge))?;
        self.is_free_charged(point, work).then_some(solid)
    }

    /// One wedge for each outline that passes through `point`.
    pub(crate) fn wedges_at(&self, point: Point) -> impl Iterator<Item = Wedge> + '_ {
        self.walls_through(point).filter_map(move |wall: &Wall| wall.wedge_at(point))
    }

    /// Whether a segment that sets out into open ground stays there.
    pub(crate) fn trace(&self, from: Point, to: Point, grazing: Grazing, work: &mut Work) -> bool {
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

    /// Whether a wall that starts on the segment's line, or reaches across it, blocks the segment.
    #[inline(never)]
    fn stops(
        &self,
        wall: &Wall,
        from: Point,
        to: Point,
        grazing: Grazing,
        work: &mut Work,
    ) -> bool {
        work.charge(price::TRACE_CONTACT);
        let back: Vector = wall.from.to(from);
        let ahead: Vector = wall.from.to(to);
        if back.cross(ahead) == 0 {
            return back.dot(ahead) < 0 && self.stops_at_vertex(wall.from, ahead, grazing, work);
        }
        let along: Vector = wall.from.to(wall.to);
        let start_side: i64 = along.cross(back);
        let end_side: i64 = along.cross(ahead);
        (start_side ^ end_side) < 0
            && start_side != 0
            && end_side != 0
            && wall.to.to(from).cross(wall.to.to(to)) != 0
    }

    /// A segment through a vertex is blocked when solid touches it there from both sides.
    #[inline(never)]
    fn stops_at_vertex(
        &self,
        vertex: Point,
        direction: Vector,
        grazing: Grazing,
        work: &mut Work,
    ) -> bool {
        work.charge_each(self.cell_at(vertex).len() + 2, price::LOCAL_WALL);
        let [mut left, mut right, mut walled_ahead, mut walled_behind]: [bool; 4] = [false; 4];
        for wedge in self.wedges_at(vertex) {
            for (ray, solid_side) in [(wedge.first, 1), (wedge.last, -1)] {
                let mut side: i64 = direction.cross(ray);
                if side == 0 {
                    let forward: i64 = direction.dot(ray);
                    walled_ahead |= forward > 0;
                    walled_behind |= forward < 0;
                    side = forward * solid_side;
                }
                left |= side > 0;
                right |= side < 0;
            }
        }
        (left && right) || (grazing == Grazing::Refused && !(walled_ahead && walled_behind))
    }

    fn can_leave(&self, point: Point, direction: Vector, work: &mut Work) -> bool {
        work.charge_each(self.cell_at(point).len(), price::LOCAL_WALL);
        self.cover_left_of(point, direction) == 0
            || !self.wedges_at(point).any(|wedge: Wedge| wedge.covers_right_of(direction))
    }

    /// Open ground, if there is any around `point`, begins where some wedge ends.
    #[inline(never)]
    fn has_opening(&self, point: Point) -> bool {
        self.wedges_at(point).any(|wedge: Wedge| self.cover_left_of(point, wedge.last) == 0)
    }

    fn cover_left_of(&self, point: Point, direction: Vector) -> i32 {
        self.wedges_at(point).filter(|wedge: &Wedge| wedge.covers_left_of(direction)).count() as i32
    }

    /// How many solids cover the ground just left of due east of `point`: a count of the walls
    /// entered and left on the way there from the far west, where only the outside is solid.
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

    fn walls_through(&self, point: Point) -> impl Iterator<Item = &Wall> {
        self.cell_at(point)
            .iter()
            .map(|index: &u32| &self.walls[*index as usize])
            .filter(move |wall: &&Wall| wall.holds(point))
    }
}
