//! One edge of an outline.

use crate::geometry::{Point, Rectangle, Vector, Wedge};

/// The most walls in one scene.
pub(crate) const WALL_LIMIT: usize = 4_000_000;

/// A directed edge with the solid on its left.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    /// A point on the edge that leads to `from`.
    pub before: Point,
    pub from: Point,
    pub to: Point,
}

impl Wall {
    /// The walls around a closed ring of vertices.
    pub fn around(ring: &[Point]) -> impl Iterator<Item = Self> + '_ {
        let count: usize = ring.len();
        (0..count).map(move |index: usize| Self {
            before: ring[(index + count - 1) % count],
            from: ring[index],
            to: ring[(index + 1) % count],
        })
    }

    #[inline(always)]
    pub fn holds(&self, point: Point) -> bool {
        let back: Vector = point.to(self.from);
        let ahead: Vector = point.to(self.to);
        back.cross(ahead) == 0 && back.dot(ahead) <= 0
    }

    /// The solid directions at `point`, which the wall holds. Its far end is left to the next wall.
    #[inline(never)]
    pub fn wedge_at(&self, point: Point) -> Option<Wedge> {
        let behind: Point = if point == self.from { self.before } else { self.from };
        (point != self.to).then(|| Wedge { first: point.to(self.to), last: point.to(behind) })
    }

    /// The directions between its ends, if its open side faces `origin`.
    #[cfg(feature = "large-scenes")]
    #[inline]
    pub fn facing(&self, origin: Point) -> Option<Wedge> {
        Some(Wedge { first: origin.to(self.to), last: origin.to(self.from) })
            .filter(Wedge::is_convex)
    }

    /// Positive where the outline turns left into this wall.
    pub fn turn(&self) -> i64 {
        self.before.to(self.from).cross(self.from.to(self.to))
    }

    /// Its length along both axes together.
    pub fn run(&self) -> u64 {
        u64::from(self.from.x.abs_diff(self.to.x) + self.from.y.abs_diff(self.to.y))
    }

    pub fn extent(&self) -> Rectangle {
        Rectangle::new(self.from, self.to)
    }

    /// The x coordinate, rounded down, at height `y`. The wall must not be level.
    pub fn x_at(&self, y: i32) -> i32 {
        interpolate(self.from, self.to, y)
    }
}

/// The x coordinate, rounded down, at height `y` of the line through two points of unequal height.
#[inline(always)]
pub(crate) fn interpolate(from: Point, to: Point, y: i32) -> i32 {
    let along: Vector = from.to(to);
    let run: i64 = along.x * i64::from((y - from.y).abs());
    from.x + run.div_euclid(along.y.abs()) as i32
}
