//! The shape of what moves through a scene.

use alloc::vec::Vec;

use crate::geometry::{Point, Vector};

/// The room that an agent needs around its centre. Either shape holds the circle of its radius, and
/// passes a gap between upright or level walls that is wider than twice the radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Agent {
    pub(crate) radius: u32,
    /// How much of each side of the square is cut off at each end. Less than the radius, or none.
    pub(crate) bevel: u32,
}

impl Agent {
    /// The upright square that reaches `radius` from its centre. It keeps up to 1.41 times the
    /// radius from a corner.
    pub const fn square(radius: u32) -> Self {
        Self { radius, bevel: 0 }
    }

    /// That square with its corners cut as close to the circle as whole coordinates allow. It keeps
    /// up to 1.08 times the radius from a corner, and less than half a unit more. Each right angle
    /// of an obstacle becomes two corners of the table. Below a radius of 2 it is the square.
    pub const fn octagon(radius: u32) -> Self {
        let twice: u128 = 2 * radius as u128;
        let diagonal: u128 = (twice * radius as u128).isqrt() + 1;
        Self { radius, bevel: twice.saturating_sub(diagonal) as u32 }
    }

    /// How far it reaches from its centre along either axis.
    pub const fn radius(self) -> u32 {
        self.radius
    }

    /// The ring that an agent with a bevel sweeps round a convex ring, or along a segment.
    pub(crate) fn sweep_round(self, ring: &[Point]) -> Vec<Point> {
        let (long, short): (i32, i32) = (self.radius as i32, (self.radius - self.bevel) as i32);
        // The side that leaves each vertex runs an eighth of a turn further left, from due east.
        let octagon: [(i32, i32); 8] = [
            (-short, -long),
            (short, -long),
            (long, -short),
            (long, short),
            (short, long),
            (-short, long),
            (-long, short),
            (-long, -short),
        ];
        let mut swept: Vec<Point> = Vec::with_capacity(ring.len() + octagon.len());
        for (index, &vertex) in ring.iter().enumerate() {
            let inward: Vector = ring[(index + ring.len() - 1) % ring.len()].to(vertex);
            let outward: Vector = vertex.to(ring[(index + 1) % ring.len()]);
            let first: usize = heading(inward) / 2 + 1;
            let turns: usize = (heading(outward).div_ceil(2) + 8 - first) % 8;
            for (x, y) in (first..=first + turns).map(|place: usize| octagon[place % 8]) {
                swept.push(Point::new(vertex.x + x, vertex.y + y));
            }
        }
        swept
    }
}

/// Sixteenths of a turn from due east: even along a side of the octagon, and odd between two.
fn heading(mut along: Vector) -> usize {
    let mut quarters: usize = 0;
    while quarters < 3 && (along.x <= 0 || along.y < 0) {
        along = -along.turned_left();
        quarters += 1;
    }
    4 * quarters + if along.y == 0 { 0 } else { (2 + (along.y - along.x).signum()) as usize }
}
