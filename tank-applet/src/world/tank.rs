//! What the player's tank and the enemies' have in common.

use super::Walls;
use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TankId(pub u16);

impl TankId {
    pub const PLAYER: Self = Self(0);
}

#[derive(Clone, Debug)]
pub struct Tank {
    pub id: TankId,
    pub position: Vector,
    pub hull: Heading,
    pub turret: Heading,
    /// World units a tick.
    pub speed: i32,
    pub armour: u32,
    pub full_armour: u32,
    pub hit_at: Option<Ticks>,
}

impl Tank {
    pub const RADIUS: i32 = 8 * PIXEL;

    pub fn new(id: TankId, position: Vector, hull: Heading, speed: i32, armour: u32) -> Self {
        Self { id, position, hull, turret: hull, speed, armour, full_armour: armour, hit_at: None }
    }

    pub fn is_alive(&self) -> bool {
        self.armour > 0
    }

    /// Turns, then moves, sliding along walls and round the tanks at `others`.
    pub fn drive(&mut self, controls: Controls, walls: &Walls, others: &[Vector]) {
        if let Some(turn) = controls.turn {
            self.hull = self.hull.turned(turn);
        }
        let step: Vector = match controls.throttle {
            Throttle::Stop => return,
            Throttle::Forward => self.hull.vector(self.speed),
            Throttle::Reverse => self.hull.vector(-self.speed * 3 / 4),
        };
        let mut position: Vector = self.position + step;
        for &other in others {
            // A cheap test first: this runs for every pair of tanks.
            if (other.x - position.x).abs() < 2 * Self::RADIUS {
                position = self.avoid(other, position, step);
            }
        }
        let moved: Vector = position - self.position;
        if !moved.within(2 * self.speed) {
            position = self.position + moved.with_length(self.speed);
        }
        self.position = walls.fit_tank(position);
    }

    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn avoid(&self, other: Vector, position: Vector, step: Vector) -> Vector {
        let away: Vector = position - other;
        if other == self.position || !away.within(2 * Self::RADIUS) || away.dot(step) >= 0 {
            return position;
        }
        // Backs out of the overlap, and goes round by half as much so that no meeting is a deadlock.
        let distance: i32 = away.length().max(1);
        let back: Vector = away.scaled((2 * Self::RADIUS - distance).min(self.speed), distance);
        position + back + back.rightward().scaled(if away.cross(step) >= 0 { 1 } else { -1 }, 2)
    }
}
