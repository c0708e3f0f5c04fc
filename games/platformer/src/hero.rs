//! How Wick runs and jumps. Speeds are in sixteenths of a pixel a frame.

use aee_sdk::Point;

use crate::actor::{Actor, Kind};
use crate::keypad::Controls;
use crate::map::{CELL, Map, PIXEL};
use crate::tile;

pub const HALF_WIDTH: i32 = 3 * PIXEL;
pub const HEIGHT: i32 = 9 * PIXEL;
const RUN: i32 = 28;
const GRIP: i32 = 7;
const GRAVITY: i32 = 7;
const MAX_FALL: i32 = 80;
/// Clears three tiles and a half.
const JUMP: i32 = 92;
/// What is left of a jump when its key is let go.
const HOP: i32 = 44;
/// A jump still works for this many frames after an edge.
const COYOTE_FRAMES: u8 = 4;
/// A jump that is pressed this many frames before landing is remembered.
const BUFFER_FRAMES: u8 = 5;

#[derive(Clone, Copy, Default)]
pub struct Hero {
    /// The point between the feet.
    pub at: Point,
    pub speed: Point,
    pub faces_left: bool,
    pub is_grounded: bool,
    coyote: u8,
    buffer: u8,
    can_cut_jump: bool,
}

impl Hero {
    pub fn new(at: Point) -> Self {
        Self { at, is_grounded: true, ..Self::default() }
    }

    /// Sets the speed for this frame, and answers whether a jump began.
    pub fn steer(&mut self, controls: Controls) -> bool {
        self.speed.x += (controls.run * RUN - self.speed.x).clamp(-GRIP, GRIP);
        if controls.run != 0 {
            self.faces_left = controls.run < 0;
        }
        self.coyote = if self.is_grounded { COYOTE_FRAMES } else { self.coyote.saturating_sub(1) };
        self.buffer = if controls.jumps { BUFFER_FRAMES } else { self.buffer.saturating_sub(1) };
        let jumps: bool = self.coyote > 0 && self.buffer > 0;
        if jumps {
            self.launch(JUMP, true);
        } else if self.can_cut_jump && !controls.holds_jump {
            self.speed.y = self.speed.y.max(-HOP);
        }
        self.speed.y = (self.speed.y + GRAVITY).min(MAX_FALL);
        jumps
    }

    pub fn launch(&mut self, speed: i32, can_cut_jump: bool) {
        (self.speed.y, self.can_cut_jump) = (-speed, can_cut_jump);
        (self.coyote, self.buffer, self.is_grounded) = (0, 0, false);
    }

    /// Moves one frame's worth. The lifts have moved already.
    pub fn travel(&mut self, map: &Map, actors: &[Actor]) {
        self.slide(map, self.speed.x);
        let from: i32 = self.at.y;
        self.at.y += self.speed.y;
        self.is_grounded = false;
        if self.speed.y < 0 {
            return self.meet_ceiling(map);
        }
        let edge: i32 = self.at.y.div_euclid(CELL) * CELL;
        if from <= edge && self.feet().iter().any(|&foot| tile::is_floor(map.tile(foot))) {
            return self.land(edge);
        }
        for lift in actors.iter().filter(|actor| actor.kind == Kind::Lift) {
            let (top, old_top): (i32, i32) = (lift.top(), lift.top() - lift.moved.y);
            let is_over: bool = (self.at.x - lift.at.x).abs() < 3 * CELL / 2 + HALF_WIDTH;
            // Going by the old top keeps a rider on a lift that sinks faster than a fall begins.
            if is_over && from <= top.max(old_top) && self.at.y >= top.min(old_top) {
                self.land(top);
                self.slide(map, lift.moved.x);
            }
        }
    }

    pub fn feet(&self) -> [Point; 2] {
        [self.at.offset(-HALF_WIDTH, 0), self.at.offset(HALF_WIDTH - 1, 0)]
    }

    fn land(&mut self, y: i32) {
        (self.at.y, self.speed.y, self.is_grounded) = (y, 0, true);
    }

    fn slide(&mut self, map: &Map, right: i32) {
        self.at.x += right;
        let side: Point = self.feet()[usize::from(right > 0)];
        if map.is_wall(side.offset(0, -1)) || map.is_wall(side.offset(0, -HEIGHT)) {
            let wall: i32 = side.x.div_euclid(CELL) * CELL;
            self.at.x = if right > 0 { wall - HALF_WIDTH } else { wall + CELL + HALF_WIDTH };
            self.speed.x = 0;
        }
    }

    fn meet_ceiling(&mut self, map: &Map) {
        let is_clear = |nudge: &i32| -> bool {
            !self.feet().iter().any(|foot| map.is_wall(foot.offset(nudge * PIXEL, -HEIGHT)))
        };
        // A jump that only clips a corner slips round it.
        match [0, 1, -1, 2, -2, 3, -3].into_iter().find(is_clear) {
            Some(nudge) => self.at.x += nudge * PIXEL,
            None => {
                self.at.y = ((self.at.y - HEIGHT).div_euclid(CELL) + 1) * CELL + HEIGHT;
                self.speed.y = 0;
            }
        }
    }
}
