//! Power-ups on the ground, and what they give.

use serde::{Deserialize, Serialize};
use tank_level_format::PowerUpKind;

use super::{Cue, EffectKind, Tank, World};
use crate::clock::Ticks;
use crate::geometry::Vector;

const REPAIR: u32 = 4;
const MOST_LIVES: u32 = 9;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pickup {
    pub kind: PowerUpKind,
    pub position: Vector,
}

/// How long a power-up that wears off lasts.
pub fn duration(kind: PowerUpKind) -> Ticks {
    Ticks::seconds(if kind == PowerUpKind::Shield { 8 } else { 15 })
}

impl World {
    /// A repair kit stays on the ground until it is needed.
    pub fn can_use(&self, pickup: &Pickup) -> bool {
        pickup.kind != PowerUpKind::Repair || self.player.tank.armour < self.player.tank.full_armour
    }

    pub(super) fn collect_pickup(&mut self) {
        let reached = |pickup: &Pickup| -> bool {
            (pickup.position - self.player.tank.position).within(Tank::RADIUS * 7 / 4)
                && self.can_use(pickup)
        };
        let Some(index) = self.pickups.iter().position(reached) else { return };
        let Pickup { kind, position } = self.pickups.remove(index);
        let tank: &mut Tank = &mut self.player.tank;
        match kind {
            PowerUpKind::Repair => tank.armour = (tank.armour + REPAIR).min(tank.full_armour),
            PowerUpKind::Life => self.tally.lives = (self.tally.lives + 1).min(MOST_LIVES),
            _ => self.player.boost(kind, duration(kind)),
        }
        self.show(EffectKind::Pickup, position);
        self.cues.push(Cue::Pickup);
    }
}
