//! Power-ups on the ground.

use tank_level_format::PowerUpKind;

use crate::clock::Ticks;
use crate::geometry::Vector;

#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub kind: PowerUpKind,
    pub position: Vector,
}

/// How long a power-up that wears off lasts.
pub fn duration(kind: PowerUpKind) -> Ticks {
    Ticks::seconds(if kind == PowerUpKind::Shield { 8 } else { 15 })
}
