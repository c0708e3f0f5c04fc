//! The twelve directions that hulls and turrets can face.

use crate::geometry::{UNIT, Vector};

/// The sine of each heading, in [`UNIT`]s.
const SINES: [i32; Heading::COUNT] =
    [0, 8192, 14189, 16384, 14189, 8192, 0, -8192, -14189, -16384, -14189, -8192];
/// The tangent of 15 degrees, in [`UNIT`]s: where one heading's sector ends.
const SECTOR_TANGENT: i64 = 4390;

/// One 30 degree step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
}

/// A direction as on a clock face: 0 is up the screen, and 3 is to the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Heading(u8);

impl Heading {
    pub const COUNT: usize = 12;

    pub const fn new(hour: u8) -> Self {
        Self(hour % 12)
    }

    /// The heading nearest to the bearing of `offset`.
    pub fn toward(offset: Vector) -> Self {
        let across: i64 = offset.x.abs().into();
        let upright: i64 = offset.y.abs().into();
        let from_upright = u8::from(across * i64::from(UNIT) > upright * SECTOR_TANGENT)
            + u8::from(across > upright)
            + u8::from(across * SECTOR_TANGENT > upright * i64::from(UNIT));
        let on_the_right: u8 = if offset.y > 0 { 6 - from_upright } else { from_upright };
        Self::new(if offset.x < 0 { 12 - on_the_right } else { on_the_right })
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// A displacement of `length` in this direction.
    pub fn vector(self, length: i32) -> Vector {
        let sine: i32 = SINES[self.index()];
        let cosine: i32 = SINES[(self.index() + 3) % 12];
        Vector::new(sine, -cosine).scaled(length, UNIT)
    }

    /// This heading as seen by someone who faces `ahead`.
    pub fn relative_to(self, ahead: Self) -> Self {
        Self::new(self.0 + 12 - ahead.0)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..12).map(Self)
    }

    /// This heading moved on clockwise, or back if `hours` is negative.
    pub fn plus(self, hours: i32) -> Self {
        Self((i32::from(self.0) + hours).rem_euclid(12) as u8)
    }

    /// How many steps it takes to turn to `goal`.
    pub fn steps_to(self, goal: Self) -> u8 {
        goal.relative_to(self).0.min(self.relative_to(goal).0)
    }

    pub fn turned(self, turn: Turn) -> Self {
        Self::new(self.0 + if turn == Turn::Right { 1 } else { 11 })
    }

    /// The shorter way round to `goal`, or nothing when already there.
    pub fn turn_toward(self, goal: Self) -> Option<Turn> {
        match goal.relative_to(self).0 {
            0 => None,
            1..=6 => Some(Turn::Right),
            _ => Some(Turn::Left),
        }
    }

    /// One step the shorter way round to `goal`.
    pub fn step_toward(self, goal: Self) -> Self {
        self.turn_toward(goal).map_or(self, |turn| self.turned(turn))
    }
}
