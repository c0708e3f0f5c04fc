//! What enemies make of the way that the player drives, so as to aim ahead of it.

use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::Vector;
use crate::heading::{Heading, Turn};
use crate::physics::Tank;

/// Steps of the hull that come this close together are one curve.
const CURVE_GAP: Ticks = Ticks(8);
/// No shell flies for longer.
const FORESIGHT: Ticks = Ticks(48);

/// The player's habit: standing, driving straight or circling.
#[derive(Clone, Copy, Debug, Default)]
pub struct Course {
    pub(crate) throttle: Throttle,
    pub(crate) turn: Option<Turn>,
    /// Between the last two steps of a curve, or zero after its first.
    pub(crate) turn_period: Ticks,
    pub(crate) since_turn: Ticks,
    /// How long the habit has lasted.
    pub held: Ticks,
}

impl Course {
    pub fn note(&mut self, Controls { turn, throttle, .. }: Controls) {
        self.since_turn = self.since_turn.next();
        let is_same_curve: bool = match turn {
            Some(_) => turn == self.turn,
            None => self.turn.is_none() || self.since_turn <= CURVE_GAP,
        };
        let is_kept: bool = is_same_curve && throttle == self.throttle;
        self.held = if is_kept { self.held.next() } else { Ticks::ZERO };
        self.throttle = throttle;
        if turn.is_some() || !is_same_curve {
            self.turn_period = if is_same_curve { self.since_turn } else { Ticks::ZERO };
            (self.turn, self.since_turn) = (turn, Ticks::ZERO);
        }
    }

    /// The offset from `gun` at which a shell meets a `tank` that keeps to this course.
    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    pub fn intercept(&self, tank: &Tank, gun: Vector, shell_speed: i32) -> Vector {
        let offset: Vector = tank.position - gun;
        match self.turn {
            Some(turn) if self.turn_period > Ticks::ZERO => {
                self.along_curve(offset, tank, turn, shell_speed)
            }
            // Each round refines the time of flight.
            _ => (0..3).fold(offset, |aim, _| {
                offset + tank.velocity.scaled(aim.length() - Tank::RADIUS / 2, shell_speed)
            }),
        }
    }

    fn along_curve(&self, mut offset: Vector, tank: &Tank, turn: Turn, shell_speed: i32) -> Vector {
        let speed: i32 = tank.speed_at(self.throttle);
        let mut hull: Heading = tank.hull;
        let mut flown = Ticks::ZERO;
        let mut leg: Ticks = self.turn_period - self.since_turn.next();
        while flown < FORESIGHT {
            let reach: i32 = Tank::RADIUS / 2 + shell_speed * (flown.0 + leg.0 / 2) as i32;
            if offset.within(reach) {
                break;
            }
            offset += hull.vector(speed * leg.0 as i32);
            (flown, hull, leg) = (flown + leg, hull.turned(turn), self.turn_period);
        }
        offset
    }
}
