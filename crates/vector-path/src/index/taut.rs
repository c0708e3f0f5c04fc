//! Where a shortest route can go on to, once it has reached a corner.

use crate::corner::Corner;
use crate::geometry::{Point, Rectangle, Vector, Wedge};

/// A route may bend the wrong way by one part in this many. Past that, cutting the bend one unit
/// from the corner gains 0.00006, far more than lengths are rounded by. So no route that rounding
/// makes the shortest is ever refused.
const SLACK: i64 = 64;

/// The directions in which a route leaves a corner bent around its solid.
#[derive(Clone, Copy)]
pub struct TautCone {
    corner: Point,
    /// Two null vectors when every direction is allowed.
    wedge: Wedge,
}

impl TautCone {
    /// For a route that came from `before`, on a tangent. From the corner itself it goes anywhere.
    #[inline]
    pub fn at(corner: &Corner, before: Point) -> Self {
        let ahead: Vector = before.to(corner.point);
        let solid: Wedge = corner.solid;
        let bent = |leftward: i64| -> Vector {
            Vector {
                x: SLACK * ahead.x - leftward * ahead.y,
                y: SLACK * ahead.y + leftward * ahead.x,
            }
        };
        let wedge: Wedge = if ahead.cross(solid.first) + ahead.cross(solid.last) < 0 {
            Wedge { first: solid.last, last: bent(1) }
        } else {
            Wedge { first: bent(-1), last: solid.first }
        };
        Self {
            corner: corner.point,
            wedge: if wedge.is_convex() { wedge } else { Wedge::default() },
        }
    }

    #[inline]
    pub fn reaches(&self, point: Point) -> bool {
        self.may_reach(&Rectangle { min: point, max: point })
    }

    #[inline]
    pub fn may_reach(&self, area: &Rectangle) -> bool {
        let near: Vector = self.corner.to(area.min);
        let far: Vector = self.corner.to(area.max);
        let is_partly_left_of = |side: Vector| -> bool {
            (side.x * near.y).max(side.x * far.y) >= (side.y * near.x).min(side.y * far.x)
        };
        is_partly_left_of(self.wedge.first) & is_partly_left_of(-self.wedge.last)
    }
}
