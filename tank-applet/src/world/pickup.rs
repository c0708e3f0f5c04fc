//! Power-ups on the ground.

use tank_level_format::{PowerUp, PowerUpKind};

use crate::clock::Ticks;
use crate::geometry::Vector;

#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub kind: PowerUpKind,
    pub position: Vector,
}

impl From<&PowerUp> for Pickup {
    fn from(&PowerUp { kind, position }: &PowerUp) -> Self {
        Self { kind, position: position.into() }
    }
}

/// How long a power-up that wears off lasts.
pub fn duration(kind: PowerUpKind) -> Ticks {
    Ticks::seconds(if kind == PowerUpKind::Shield { 8 } else { 15 })
}
