//! What the player's tank and the enemies' have in common.

use super::crowd::Crowd;
use super::walls::{TANK_RADIUS, Walls};
use crate::clock::Ticks;
use crate::controls::{Controls, Throttle};
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;

/// How often an enemy checks its line of sight. Enemies take turns, to spread the cost.
const SIGHT_PERIOD: Ticks = Ticks(4);
/// Cover hides nothing from this near.
const REVEAL_RADIUS: i32 = 26 * PIXEL;
/// How long a shot or a hit gives a hidden tank away.
const EXPOSURE: Ticks = Ticks(50);
/// How far tanks may overlap to get past each other.
const SQUEEZE: i32 = 2 * PIXEL;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TankId(pub u16);

impl TankId {
    pub const PLAYER: Self = Self(0);
    pub const BASE: Self = Self(u16::MAX);
}

/// The part of a hull that a blow lands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Front,
    Side,
    Rear,
}

impl Face {
    /// The front and the rear each span three headings, and so does each side.
    pub fn of(hull: Heading, toward_attacker: Vector) -> Self {
        match hull.steps_to(Heading::toward(toward_attacker)) {
            0 | 1 => Self::Front,
            2..=4 => Self::Side,
            _ => Self::Rear,
        }
    }

    /// What damage is multiplied by.
    pub fn weakness(self) -> u32 {
        match self {
            Self::Front => 1,
            Self::Side => 2,
            Self::Rear => 3,
        }
    }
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
    pub fired_at: Option<Ticks>,
    /// How near its centre a shell must come.
    pub hit_radius: i32,
    /// How far it moved in the last tick.
    pub velocity: Vector,
    /// Whether it is under cover, and has not given itself away.
    pub hidden: bool,
}

impl Tank {
    pub const RADIUS: i32 = TANK_RADIUS;
    pub const WIDTH: i32 = 2 * Self::RADIUS;

    pub fn new(id: TankId, position: Vector, hull: Heading, speed: i32, armour: u32) -> Self {
        Self {
            id,
            position,
            hull,
            turret: hull,
            speed,
            armour,
            full_armour: armour,
            hit_at: None,
            fired_at: None,
            hit_radius: Self::RADIUS,
            velocity: Vector::ZERO,
            hidden: false,
        }
    }

    pub fn is_alive(&self) -> bool {
        self.armour > 0
    }

    pub fn face_toward(&self, place: Vector) -> Face {
        Face::of(self.hull, place - self.position)
    }

    /// Answers whether that destroyed it.
    pub fn take_damage(&mut self, damage: u32, now: Ticks) -> bool {
        self.armour = self.armour.saturating_sub(damage);
        self.hit_at = Some(now);
        !self.is_alive()
    }

    /// Whether it is this tank's turn for the checks that cost too much to make in every tick.
    pub fn is_sight_tick(&self, now: Ticks) -> bool {
        (now + Ticks(self.id.0.into())).every(SIGHT_PERIOD)
    }

    /// Cover hides a tank, unless it has just fired or been hit.
    pub fn take_cover(&mut self, walls: &Walls, now: Ticks) {
        let exposed: bool = self.fired_at.max(self.hit_at).is_some_and(|at| now - at < EXPOSURE);
        self.hidden = !exposed && walls.is_cover(self.position);
    }

    /// Whether cover hides it from someone at `onlooker`.
    pub fn hides_from(&self, onlooker: Vector) -> bool {
        self.hidden && !(self.position - onlooker).within(REVEAL_RADIUS)
    }

    /// Along the hull, and so negative in reverse.
    pub fn speed_at(&self, throttle: Throttle) -> i32 {
        match throttle {
            Throttle::Stop => 0,
            Throttle::Forward => self.speed,
            Throttle::Reverse => -self.speed * 3 / 4,
        }
    }

    /// Moves by `step` in a straight line, unless a wall or one of `others` is in the way.
    /// Answers whether it moved.
    pub fn rush(&mut self, step: Vector, walls: &Walls, others: &Crowd) -> bool {
        let ahead: Vector = walls.fit_tank(self.position + step);
        let is_clear: bool = 2 * (ahead - self.position).dot(step) > step.length_squared()
            && self.blocker(ahead, others, Self::WIDTH).is_none();
        self.velocity = if is_clear { ahead - self.position } else { Vector::ZERO };
        self.position += self.velocity;
        is_clear
    }

    /// Turns, then moves, sliding along walls and round `others`.
    pub fn drive(&mut self, controls: Controls, walls: &Walls, others: &Crowd) {
        let before: Vector = self.position;
        self.obey(controls, walls, others);
        self.velocity = self.position - before;
    }

    fn obey(&mut self, controls: Controls, walls: &Walls, others: &Crowd) {
        if let Some(turn) = controls.turn {
            self.hull = self.hull.turned(turn);
        }
        if controls.throttle == Throttle::Stop {
            return;
        }
        let step: Vector = self.hull.vector(self.speed_at(controls.throttle));
        let ahead: Vector = walls.fit_tank(self.position + step);
        let Some(other) = self.blocker(ahead, others, Self::WIDTH) else {
            self.position = ahead;
            return;
        };
        let aside: Vector = walls.fit_tank(self.round(other, step));
        if self.blocker(aside, others, Self::WIDTH - SQUEEZE).is_none() {
            self.position = aside;
        }
    }

    /// A tank that a move to `position` would approach, to within `gap`.
    fn blocker(&self, position: Vector, others: &Crowd, gap: i32) -> Option<Vector> {
        others.find_near(position, Self::WIDTH, |_, other| {
            let after: Vector = position - other;
            after.within(gap) && after.length_squared() < (self.position - other).length_squared()
        })
    }

    /// A step round `other`, on the side that `step` leans to. Head on, both take the same hand.
    fn round(&self, other: Vector, step: Vector) -> Vector {
        let away: Vector = self.position - other;
        let speed: i32 = if away.cross(step) >= 0 { self.speed } else { -self.speed };
        self.position + away.rightward().scaled(speed * 3 / 4, Self::WIDTH)
    }
}
