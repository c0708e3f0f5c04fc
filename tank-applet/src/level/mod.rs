//! Levels as plain data.

mod arena;
mod campaign;

use std::fmt;

pub use arena::MOST_HUNTERS;

use crate::geometry::Vector;
use crate::heading::Heading;

/// A level of the campaign, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelNumber(u32);

impl LevelNumber {
    pub const COUNT: usize = 3;
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(Self::COUNT as u32);

    pub fn new(number: u32) -> Option<Self> {
        (Self::FIRST.0..=Self::LAST.0).contains(&number).then_some(Self(number))
    }

    pub fn next(self) -> Option<Self> {
        Self::new(self.0 + 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl fmt::Display for LevelNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Meadow,
    Desert,
    Snow,
}

/// A kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The paper's enemy, exactly. It ignores walls when it scans.
    Guard,
    /// Comes for the player, and halts only with a clear shot.
    Hunter,
    /// A slow guard with thick armour and a long gun.
    Heavy,
}

/// Where an enemy starts.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub kind: Kind,
    pub position: Vector,
    pub heading: Heading,
    /// The stops that it visits in turn. With none, it stands.
    pub patrol: Vec<Vector>,
    /// Whether it knows of the player from the start.
    pub alerted: bool,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub theme: Theme,
    /// The bottom right corner. The top left is the origin.
    pub size: Vector,
    /// Convex polygons, with their corners clockwise.
    pub walls: Vec<Vec<Vector>>,
    /// The player starts here, facing up.
    pub start: Vector,
    pub enemies: Vec<Spawn>,
    pub repair_kits: Vec<Vector>,
}

/// A rectangular wall, in pixels.
fn block(x: i32, y: i32, width: i32, height: i32) -> Vec<Vector> {
    points(&[(x, y), (x + width, y), (x + width, y + height), (x, y + height)])
}

fn points(pixels: &[(i32, i32)]) -> Vec<Vector> {
    pixels.iter().map(|&(x, y)| Vector::pixels(x, y)).collect()
}
