//! A mortar's bomb, which flies over everything and bursts where it was aimed.

use super::tank::Tank;
use crate::clock::Ticks;
use crate::geometry::{PIXEL, Vector};

#[derive(Clone, Copy, Debug)]
pub struct Bomb {
    pub from: Vector,
    pub to: Vector,
    pub age: Ticks,
}

impl Bomb {
    pub const FLIGHT_TIME: Ticks = Ticks(45);
    /// The burst hurts any hull that reaches into this circle.
    pub const RADIUS: i32 = 13 * PIXEL;
    /// It falls from above, so it makes no odds which way the hull faces.
    pub const DAMAGE: u32 = 3;

    pub fn reaches(&self, centre: Vector) -> bool {
        (centre - self.to).within(Self::RADIUS + Tank::RADIUS)
    }
}
