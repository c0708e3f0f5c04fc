//! Shows a world: the camera, the sprites and the specks that fly about.

use aee_sdk::{Blend, Blit, Color, Display, Point, Rect, Shell};

use crate::actor::Kind;
use crate::art::{Art, CREAM, DIM, GOLD, SCREEN};
use crate::hero::Hero;
use crate::map::PIXEL;
use crate::tile;
use crate::world::{Cue, World};

// The frames of `sprites.png`. Most are the first of a pair.
pub const STANDING: u16 = 0;
pub const RUNNING: u16 = 2;
const RISING: u16 = 4;
const FALLING: u16 = 5;
const SNUFFED: u16 = 6;
const BEACON: u16 = 7;
pub const BEACON_LIT: u16 = 8;
const DRIP: u16 = 10;
const MOTH: u16 = 12;

const WATER: Color = Color::hex(0x3878E8);
/// The screen is narrow, so the camera shows more of what is ahead.
const LOOK_AHEAD: i32 = 18 * PIXEL;

struct Speck {
    at: Point,
    speed: Point,
    color: Color,
    frames_left: u32,
}

#[derive(Default)]
pub struct Scene {
    /// The top left of the view, in the rules' units.
    camera: Point,
    lead: i32,
    specks: Vec<Speck>,
}

impl Scene {
    pub fn new(world: &World) -> Self {
        let mut scene = Self { lead: LOOK_AHEAD, ..Self::default() };
        scene.camera = scene.aim(world);
        scene
    }

    fn aim(&self, world: &World) -> Point {
        let (at, map) = (world.hero.at, &world.level.map);
        let (width, height): (i32, i32) = (SCREEN.width * PIXEL, SCREEN.height * PIXEL);
        Point::new(
            (at.x + self.lead - width / 2).min(map.width() - width).max(0),
            (at.y - height * 3 / 5).min(map.height() - height).max(0),
        )
    }

    pub fn step(&mut self, world: &World) {
        self.lead = (self.lead + world.hero.speed.x / 2).clamp(-LOOK_AHEAD, LOOK_AHEAD);
        let aim: Point = self.aim(world);
        // Across, it keeps exact pace with a runner, who would otherwise shimmer by a pixel.
        self.camera.x += (aim.x - self.camera.x).clamp(-20 * PIXEL, 20 * PIXEL);
        self.camera.y += (aim.y - self.camera.y) / 6 + (aim.y - self.camera.y).signum();
        self.specks.retain_mut(|speck| {
            speck.at = speck.at.offset(speck.speed.x, speck.speed.y);
            speck.speed.y += 2;
            speck.frames_left -= 1;
            speck.frames_left > 0
        });
    }

    pub fn burst(&mut self, shell: &mut Shell, cue: Cue, at: Point) {
        let (count, force, color): (u32, u32, Color) = match cue {
            Cue::Jump | Cue::Land | Cue::Spring => (3, 12, CREAM),
            Cue::Spark | Cue::Key => (5, 20, GOLD),
            Cue::Stomp => (8, 26, WATER),
            Cue::Crumble | Cue::Door => (5, 12, DIM),
            Cue::Snuffed => (12, 30, DIM),
            Cue::Lantern => (12, 28, GOLD),
            Cue::Cleared => (30, 44, GOLD),
        };
        for _ in 0..count {
            let right: i32 = shell.random_below(2 * force) as i32 - force as i32;
            let speed = Point::new(right, -(shell.random_below(force * 3 / 2) as i32));
            let frames_left: u32 = force / 2 + shell.random_below(force / 2);
            self.specks.push(Speck { at, speed, color, frames_left });
        }
    }

    fn on_screen(&self, at: Point) -> Point {
        Point::new(at.x / PIXEL - self.camera.x / PIXEL, at.y / PIXEL - self.camera.y / PIXEL)
    }

    pub fn draw(&self, display: &mut Display, art: &Art, world: &World, clock: u32) {
        let (level, hero) = (&world.level, &world.hero);
        let corner: Point = self.on_screen(Point::ORIGIN);
        let up: i32 = level.map.height() / PIXEL + corner.y - SCREEN.height;
        art.draw_backdrop(display, -corner.x, up);
        display.tiles(&art.tiles, &level.map.tiles, level.map.columns, corner);

        let sprite = |display: &mut Display, frame: u16, foot: Point, faces_left: bool| {
            let flip: Blit = if faces_left { Blit::FLIP_X } else { Blit::empty() };
            display.sprite(&art.sprites, frame, self.on_screen(foot).offset(-6, -16), flip);
        };
        let beat = (clock / 4 % 2) as u16;
        let beacon: u16 = if world.is_cleared { BEACON_LIT + beat } else { BEACON };
        sprite(display, beacon, level.beacon, false);
        for actor in &level.actors {
            match actor.kind {
                Kind::Drip => sprite(display, DRIP + beat, actor.at, actor.heading.x < 0),
                Kind::Moth => sprite(display, MOTH + beat, actor.at, false),
                Kind::Lift => {
                    let to: Point = self.on_screen(actor.at).offset(-15, -tile::SIDE);
                    display.tiles(&art.tiles, &tile::LIFT, tile::LIFT.len(), to);
                }
            }
        }
        let frame: u16 = if world.snuffed > 0 { SNUFFED } else { pose(hero, beat) };
        sprite(display, frame, hero.at, hero.faces_left);
        for speck in &self.specks {
            let Point { x, y } = self.on_screen(speck.at);
            let side: i32 = if speck.frames_left > 4 { 2 } else { 1 };
            display.fill_rect(Rect::new(x, y, side, side), speck.color);
        }
        if let Some(surface) = level.flood {
            let y: i32 = self.on_screen(Point::new(0, surface)).y;
            display.blend_rect(Rect { y, ..SCREEN }, WATER, Blend::Normal, 160);
            let to = Point::new(-((clock / 2 % 10) as i32), y - 3);
            display.tiles(&art.tiles, &[tile::WAVE; 13], 13, to);
        }
    }
}

fn pose(hero: &Hero, beat: u16) -> u16 {
    match (hero.is_grounded, hero.speed) {
        (true, Point { x: 0, .. }) => STANDING + beat,
        (true, _) => RUNNING + beat,
        (false, Point { y: ..0, .. }) => RISING,
        (false, _) => FALLING,
    }
}
