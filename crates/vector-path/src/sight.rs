//! The exact questions about a scene: is a point free, is it a corner, is a segment clear.

use crate::geometry::{Point, Rectangle, Vector, Wedge};
use crate::wall::Wall;
use crate::work::{Work, price};

/// Whether a segment may pass exactly through a corner on its way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grazing {
    Allowed,
    /// The segment is as good as the two pieces that meet at that corner, so a table omits it.
    Refused,
}

/// Walls that can be looked up by place.
pub(crate) trait Sight {
    /// The scene's bounds.
    fn limits(&self) -> Rectangle;

    /// Among them, once each, are all that hold `point`.
    fn walls_near(&self, point: Point) -> impl Iterator<Item = &Wall>;

    /// What reading those costs, counted in walls.
    fn effort_near(&self, point: Point) -> usize;

    /// How many solids cover the ground just left of due east of `point`: a count of the walls
    /// entered and left on the way there from the far west, where only the outside is solid.
    fn depth_beside(&self, point: Point, work: &mut Work) -> i32;

    /// Whether a segment that sets out into open ground stays there.
    fn trace(&self, from: Point, to: Point, grazing: Grazing, work: &mut Work) -> bool;

    fn is_free_charged(&self, point: Point, work: &mut Work) -> bool {
        if !self.limits().contains(point) {
            return false;
        }
        work.charge_each(self.effort_near(point), price::LOCAL_WALL);
        let depth: i32 = self.depth_beside(point, work);
        depth == 0 || (depth == self.cover_left_of(point, Vector::EAST) && self.has_opening(point))
    }

    /// Line of sight between points within the bounds, given that `from` is free.
    fn joins(&self, from: Point, to: Point, work: &mut Work) -> bool {
        from == to
            || (self.trace(from, to, Grazing::Allowed, work)
                && self.can_leave(from, from.to(to), work))
    }

    /// The solid directions at `point`, if they span less than half a circle: a route can bend there.
    fn corner_at(&self, point: Point, work: &mut Work) -> Option<Wedge> {
        let solid: Wedge = self.convex_solid_at(point, work)?;
        self.is_free_charged(point, work).then_some(solid)
    }

    /// The same, even where the point is buried.
    #[inline(always)]
    fn convex_solid_at(&self, point: Point, work: &mut Work) -> Option<Wedge> {
        work.charge(price::FIND_CORNER);
        work.charge_each(self.effort_near(point), price::LOCAL_WALL);
        let mut wedges = self.wedges_at(point);
        let first: Wedge = wedges.next().filter(Wedge::is_convex)?;
        wedges.try_fold(first, |hull: Wedge, wedge: Wedge| hull.hull(&wedge))
    }

    /// One wedge for each outline that passes through `point`.
    fn wedges_at(&self, point: Point) -> impl Iterator<Item = Wedge> {
        self.walls_through(point).filter_map(move |wall: &Wall| wall.wedge_at(point))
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
        work.charge_each(self.effort_near(vertex) + 2, price::LOCAL_WALL);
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
        work.charge_each(self.effort_near(point), price::LOCAL_WALL);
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

    fn walls_through(&self, point: Point) -> impl Iterator<Item = &Wall> {
        self.walls_near(point).filter(move |wall: &&Wall| wall.holds(point))
    }
}
