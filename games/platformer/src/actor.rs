//! The things that move by themselves.

use aee_sdk::{Angle, Point};

use crate::map::{CELL, Map, PIXEL};
use crate::tile;

/// Lifts, moths and blinkers all repeat after this many frames, so a level has one rhythm.
pub const PERIOD: u32 = 128;
const DRIP_SPEED: i32 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Walks, and turns at walls, edges and spikes.
    Drip,
    /// Flies up and down.
    Moth,
    /// A platform three tiles wide.
    Lift,
}

#[derive(Clone, Copy)]
pub struct Actor {
    pub kind: Kind,
    /// The middle of its bottom edge.
    pub at: Point,
    pub heading: Point,
    /// How far it went in the last frame.
    pub moved: Point,
    home: Point,
}

impl Actor {
    pub fn new(kind: Kind, at: Point, heading: Point) -> Self {
        Self { kind, at, heading, moved: Point::ORIGIN, home: at }
    }

    pub fn top(&self) -> i32 {
        self.at.y - if self.kind == Kind::Lift { CELL } else { 7 * PIXEL }
    }

    pub fn step(&mut self, map: &Map, frame: u32) {
        let to: Point = match self.kind {
            Kind::Drip => self.walk(map),
            Kind::Moth => self.swing(frame, 4 * CELL),
            Kind::Lift => self.swing(frame, 5 * CELL),
        };
        self.moved = Point::new(to.x - self.at.x, to.y - self.at.y);
        self.at = to;
    }

    fn walk(&mut self, map: &Map) -> Point {
        let toe: Point = self.at.offset(self.heading.x * 5 * PIXEL, 0);
        let ahead: u8 = map.tile(toe.offset(0, -1));
        // Shying from lanterns keeps a fresh start safe.
        let shies: bool = matches!(ahead, tile::SPIKES | tile::LANTERN | tile::LANTERN_LIT);
        if shies || tile::is_wall(ahead) || !tile::is_floor(map.tile(toe)) {
            self.heading.x = -self.heading.x;
        }
        self.at.offset(self.heading.x * DRIP_SPEED, 0)
    }

    /// Slows at each end, which leaves time to step on and off.
    fn swing(&self, frame: u32, reach: i32) -> Point {
        let phase = Angle((frame % PERIOD * (65_536 / PERIOD)) as u16);
        let out: i32 = (Angle::ONE - phase.cos()) * reach / (2 * Angle::ONE) / PIXEL * PIXEL;
        self.home.offset(self.heading.x * out, self.heading.y * out)
    }
}
