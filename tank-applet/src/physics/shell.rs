//! Shells in flight.

use super::tank::Tank;
use crate::clock::Ticks;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;

/// How far past its gun's range a shell flies, so that a target just backing out is still hit.
const OVERSHOOT: i32 = 16 * PIXEL;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Player,
    Enemy,
}

#[derive(Clone, Copy, Debug)]
pub struct Gun {
    pub side: Side,
    /// World units a tick.
    pub shell_speed: i32,
    pub damage: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Shell {
    pub gun: Gun,
    pub position: Vector,
    pub velocity: Vector,
    pub age: Ticks,
    pub flight_time: Ticks,
}

impl Shell {
    /// With the barrel in the sector of the `target` offset, the shell takes the exact bearing.
    /// Twelve directions alone would miss by up to a quarter of the range.
    pub fn fired(tank: &Tank, gun: Gun, range: i32, target: Option<Vector>) -> Self {
        let velocity: Vector = target
            .filter(|&target| target != Vector::ZERO && Heading::toward(target) == tank.turret)
            .map_or(tank.turret.vector(gun.shell_speed), |target| {
                target.with_length(gun.shell_speed)
            });
        Self::along(tank, gun, range, velocity)
    }

    pub fn along(tank: &Tank, gun: Gun, range: i32, velocity: Vector) -> Self {
        // It starts inside the hull's circle, and so never beyond a wall that the tank touches.
        let position: Vector = tank.position + velocity.scaled(Tank::RADIUS / 2, gun.shell_speed);
        let flight_time = Ticks(((range + OVERSHOOT) / gun.shell_speed) as u32);
        Self { gun, position, velocity, age: Ticks::ZERO, flight_time }
    }

    pub fn touches(&self, tank: &Tank) -> bool {
        (tank.position - self.position).within(tank.hit_radius) && tank.is_alive()
    }
}
