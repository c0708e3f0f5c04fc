//! The rules. A world is a plain value, and the same controls always give the same game.

use aee_sdk::Point;

use crate::actor::{Kind, PERIOD};
use crate::hero::{HALF_WIDTH, HEIGHT, Hero};
use crate::keypad::Controls;
use crate::level::Level;
use crate::map::{CELL, PIXEL};
use crate::tile;

pub const FRAME_MS: u32 = 33;
const SPRING_SPEED: i32 = 130;
const STOMP_SPEED: i32 = 100;
const FLOOD_SPEED: i32 = 5;
const SNUFFED_FRAMES: u8 = 22;
const CRUMBLE_FRAMES: u32 = 18;
const REGROW_FRAMES: u32 = 90;

/// Something to be heard and seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Jump,
    Land,
    Spring,
    Stomp,
    Spark,
    Key,
    Door,
    Lantern,
    Crumble,
    Snuffed,
    Cleared,
}

#[derive(Clone, Default)]
pub struct World {
    pub level: Level,
    pub hero: Hero,
    pub frame: u32,
    pub sparks: u8,
    pub keys: u8,
    /// Frames until the hero is back at the last lantern.
    pub snuffed: u8,
    pub is_cleared: bool,
    /// What happened in the last frame, and where.
    pub cues: Vec<(Cue, Point)>,
    /// Tiles to be set later: the frame, the cell and the tile.
    changes: Vec<(u32, usize, u8)>,
}

impl World {
    pub fn new(level: Level) -> Self {
        Self { hero: Hero::new(level.start), level, ..Self::default() }
    }

    pub fn step(&mut self, controls: Controls) {
        self.cues.clear();
        self.frame += 1;
        self.change_tiles();
        self.level.actors.iter_mut().for_each(|actor| actor.step(&self.level.map, self.frame));
        if self.snuffed > 0 {
            return self.relight();
        }
        if self.hero.steer(controls) {
            self.cue(Cue::Jump);
        }
        let before: Hero = self.hero;
        self.hero.travel(&self.level.map, &self.level.actors);
        if self.hero.is_grounded && before.speed.y > 3 * PIXEL {
            self.cue(Cue::Land);
        }
        self.touch_tiles();
        self.meet_enemies(before.at.y);
        self.level.flood = self.level.flood.map(|surface| surface - FLOOD_SPEED);
        let (at, beacon): (Point, Point) = (self.hero.at, self.level.beacon);
        if at.y - HEIGHT > self.level.flood.unwrap_or(i32::MAX).min(self.level.map.height()) {
            self.snuff();
        } else if (at.x - beacon.x).abs() < CELL && (0..2 * CELL).contains(&(beacon.y - at.y)) {
            self.is_cleared = true;
            self.cues.push((Cue::Cleared, beacon.offset(0, -CELL)));
        }
    }

    fn cue(&mut self, cue: Cue) {
        self.cues.push((cue, self.hero.at));
    }

    fn snuff(&mut self) {
        if self.snuffed == 0 {
            self.snuffed = SNUFFED_FRAMES;
            self.cue(Cue::Snuffed);
        }
    }

    fn relight(&mut self) {
        self.snuffed -= 1;
        if self.snuffed == 0 {
            self.hero = Hero::new(self.level.start);
            self.level.flood = self.level.flood.map(|_| self.level.start.y + 6 * CELL);
        }
    }

    fn change_tiles(&mut self) {
        for (_, cell, tile) in self.changes.extract_if(.., |change| change.0 <= self.frame) {
            self.level.map.tiles[cell] = tile;
            if tile == tile::AIR {
                self.cues.push((Cue::Crumble, self.level.map.foot(cell).offset(0, -CELL / 2)));
            }
        }
        // The two beats overlap, so there is always somewhere to go.
        for &(cell, is_off_beat) in &self.level.blinkers {
            let phase: u32 = (self.frame + u32::from(is_off_beat) * PERIOD / 2) % PERIOD;
            self.level.map.tiles[cell] = match phase {
                88.. => tile::BLINKER_GONE,
                64.. if phase & 2 == 0 => tile::BLINKER_FADING,
                _ => tile::BLINKER,
            };
        }
    }

    fn touch_tiles(&mut self) {
        for foot in self.hero.feet() {
            if let Some(cell) = self.level.map.cell(foot)
                && self.hero.is_grounded
                && self.level.map.tiles[cell] == tile::BRITTLE
            {
                self.level.map.tiles[cell] = tile::CRACKED;
                self.changes.push((self.frame + CRUMBLE_FRAMES, cell, tile::AIR));
                self.changes.push((self.frame + REGROW_FRAMES, cell, tile::BRITTLE));
            }
        }
        // A lantern catches from a flame that jumps over it, too.
        for down in 1..=4 {
            if let Some(cell) = self.level.map.cell(self.hero.at.offset(0, down * CELL - 1))
                && self.level.map.tiles[cell] == tile::LANTERN
            {
                self.touch(cell);
            }
        }
        // One more than the body, to reach a door.
        let reach: i32 = HALF_WIDTH + 1;
        for (right, down) in [(-reach, -1), (reach, -1), (-reach, -HEIGHT), (reach, -HEIGHT)] {
            if let Some(cell) = self.level.map.cell(self.hero.at.offset(right, down)) {
                self.touch(cell);
            }
        }
    }

    fn touch(&mut self, cell: usize) {
        let foot: Point = self.level.map.foot(cell);
        let clearance: i32 = foot.y - self.hero.at.y;
        // Spikes hurt over less than their tile, so that a near miss is a miss.
        let is_near: bool = (foot.x - self.hero.at.x).abs() < 6 * PIXEL;
        let (becomes, cue): (u8, Cue) = match self.level.map.tiles[cell] {
            tile::SPIKES if is_near && clearance < 4 * PIXEL => return self.snuff(),
            tile::ICICLES if is_near && clearance > -4 * PIXEL => return self.snuff(),
            tile::SPRING if clearance < 5 * PIXEL && self.hero.speed.y >= 0 => {
                self.hero.launch(SPRING_SPEED, false);
                self.changes.push((self.frame + 6, cell, tile::SPRING));
                (tile::SPRUNG, Cue::Spring)
            }
            tile::SPARK => {
                self.sparks += 1;
                (tile::AIR, Cue::Spark)
            }
            tile::KEY => {
                self.keys += 1;
                (tile::AIR, Cue::Key)
            }
            tile::DOOR if self.keys > 0 => {
                self.keys -= 1;
                (tile::AIR, Cue::Door)
            }
            tile::LANTERN => {
                self.level.start = foot;
                (tile::LANTERN_LIT, Cue::Lantern)
            }
            _ => return,
        };
        self.level.map.tiles[cell] = becomes;
        self.cues.push((cue, foot.offset(0, -CELL / 2)));
    }

    fn meet_enemies(&mut self, old_y: i32) {
        let at: Point = self.hero.at;
        let met: Option<usize> = self.level.actors.iter().position(|actor| {
            actor.kind != Kind::Lift
                && (actor.at.x - at.x).abs() < HALF_WIDTH + 4 * PIXEL
                && (actor.top()..actor.at.y + HEIGHT - 2 * PIXEL).contains(&at.y)
        });
        match met {
            Some(index) if old_y <= self.level.actors[index].top() + 4 * PIXEL => {
                self.level.actors.swap_remove(index);
                self.hero.launch(STOMP_SPEED, true);
                self.cue(Cue::Stomp);
            }
            Some(_) => self.snuff(),
            None => {}
        }
    }
}
