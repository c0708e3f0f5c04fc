//! The shape of one convex wall, and what meets it.

use crate::geometry::{UNIT, Vector};

pub struct Edge {
    from: Vector,
    to: Vector,
    /// Of length [`UNIT`].
    outward: Vector,
}

impl Edge {
    /// Of a polygon whose corners run clockwise.
    pub fn new(from: Vector, to: Vector) -> Self {
        Self { from, to, outward: (from - to).rightward().with_length(UNIT) }
    }
}

#[derive(Clone, Copy)]
pub struct Outline<'a>(pub &'a [Edge]);

impl Outline<'_> {
    pub fn corners(self) -> impl ExactSizeIterator<Item = Vector> {
        self.0.iter().map(|edge| edge.from)
    }

    /// Whether it stops a shell between two points: no edge, nor the shell's line, parts them.
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    pub fn stops_shot(self, from: Vector, to: Vector) -> bool {
        let outside = |edge: &Edge, point: Vector| (point - edge.from).dot(edge.outward) > 0;
        let side = |corner: Vector| -> i64 { (to - from).cross(corner - from) };
        !self.0.iter().any(|edge| outside(edge, from) && outside(edge, to))
            && self.corners().any(|corner| side(corner) >= 0)
            && self.corners().any(|corner| side(corner) <= 0)
    }

    pub fn contains(self, point: Vector) -> bool {
        self.0.iter().all(|edge| (point - edge.from).dot(edge.outward) <= 0)
    }

    /// The least move that takes a circle out of it.
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    pub fn push(self, centre: Vector, radius: i32) -> Vector {
        let (mut height, mut edge): (i32, &Edge) = (i32::MIN, &self.0[0]);
        for other in self.0 {
            match (centre - other.from).along(other.outward) {
                above if above >= radius => return Vector::ZERO,
                above if above >= height => (height, edge) = (above, other),
                _ => {}
            }
        }
        let side: Vector = edge.to - edge.from;
        let from_corner: Vector = if height > 0 && (centre - edge.from).dot(side) < 0 {
            centre - edge.from
        } else if height > 0 && (centre - edge.to).dot(side) > 0 {
            centre - edge.to
        } else {
            return edge.outward.scaled(radius - height, UNIT);
        };
        if from_corner.within(radius) {
            from_corner.with_length(radius) - from_corner
        } else {
            Vector::ZERO
        }
    }
}
