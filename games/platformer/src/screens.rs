//! Paints each screen.

use aee_sdk::{Blend, Blit, Display, Placement, Point, Rect};

use crate::art::{Art, CREAM, DIM, GOLD, INK, SCREEN};
use crate::game::{CHEER_FRAMES, Game, PAUSE_MENU, Screen};
use crate::level::{LEVELS, SPARKS, look_of};
use crate::scene::{BEACON_LIT, RUNNING, STANDING};
use crate::tile;
use crate::world::{FRAME_MS, World};

const LOOK_NAMES: [&str; 3] = ["HONEY MEADOW", "FROST PASS", "MOTH HOLLOW"];
const HINT_FRAMES: u32 = 110;
const GROUND_Y: i32 = 130;

pub fn draw(display: &mut Display, art: &Art, game: &Game) {
    art.recolor(display, look_of(game.level), game.clock);
    match game.screen {
        Screen::Title => title(display, art, game.clock),
        Screen::Chooser => chooser(display, art, game),
        Screen::Ending => ending(display, art, game),
        _ => level(display, art, game),
    }
    display.update();
}

fn time(frames: u32) -> String {
    let tenths: u32 = frames.saturating_mul(FRAME_MS) / 100;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

fn panel(display: &mut Display, y: i32, height: i32) {
    display.blend_rect(Rect { y, height, ..SCREEN }, INK, Blend::Normal, 190);
}

fn landscape(display: &mut Display, art: &Art, scroll: i32) {
    art.draw_backdrop(display, scroll, 0);
    let mut ground = [tile::GROUND; 3 * 13];
    ground[..13].fill(tile::GROUND + 1);
    display.tiles(&art.tiles, &ground, 13, Point::new(-(scroll % tile::SIDE), GROUND_Y));
}

fn enlarged(display: &mut Display, art: &Art, first_frame: u16, x: i32, clock: u32) {
    let part: Rect = art.sprites.frame(first_frame + (clock / 4 % 2) as u16);
    let place = Placement::filling(Rect::new(x, GROUND_Y - 32, 24, 32));
    display.draw(art.sprites.bitmap(), part, place);
}

fn title(display: &mut Display, art: &Art, clock: u32) {
    landscape(display, art, clock as i32);
    let to = Point::new((SCREEN.width - art.logo.size().width) / 2, 26);
    display.blit(&art.logo, art.logo.bounds(), to, Blit::TRANSPARENT);
    enlarged(display, art, RUNNING, 48, clock);
    if clock % 32 < 24 {
        art.write_centred(display, "PRESS SELECT", 144, CREAM);
    }
}

fn chooser(display: &mut Display, art: &Art, game: &Game) {
    art.draw_backdrop(display, game.clock as i32, 0);
    panel(display, 0, 19);
    art.write_centred(display, LOOK_NAMES[look_of(game.level)], 6, GOLD);
    for level in 0..LEVELS {
        let card = Rect::new(9 + level as i32 % 3 * 36, 27 + level as i32 / 3 * 33, 30, 27);
        let corner = Point::new(card.x, card.y);
        display.blend_rect(card, INK, Blend::Normal, 190);
        if level > game.progress.furthest() {
            art.draw_tile(display, tile::DOOR, corner.offset(10, 8));
            continue;
        }
        art.write(display, &(level + 1).to_string(), corner.offset(5, 11), CREAM);
        if level == game.level {
            display.outline_rect(card, GOLD);
            let frame: u16 = STANDING + (game.clock / 4 % 2) as u16;
            display.sprite(&art.sprites, frame, corner.offset(14, 5), Blit::empty());
        } else {
            let is_lit: bool = game.progress.best(level).is_some();
            art.draw_tile(display, tile::LANTERN + u8::from(is_lit), corner.offset(15, 9));
        }
    }
    panel(display, 128, 32);
    if let Some((frames, sparks)) = game.progress.best(game.level) {
        art.write_centred(display, &format!("BEST {}", time(frames)), 134, CREAM);
        art.write_centred(display, &format!("* {sparks}/{}", SPARKS), 147, GOLD);
    } else {
        art.write_centred(display, "LIGHT THE BEACON!", 134, CREAM);
        art.write_centred(display, "SELECT TO PLAY", 147, DIM);
    }
}

fn level(display: &mut Display, art: &Art, game: &Game) {
    let world: &World = &game.world;
    game.scene.draw(display, art, world, game.clock);
    let sparks: String = format!("* {}/{}", world.sparks, SPARKS);
    panel(display, 0, 11);
    art.write(display, &sparks, Point::new(3, 2), GOLD);
    art.write(display, &time(world.frame), Point::new(82, 2), CREAM);
    if world.keys > 0 {
        art.draw_tile(display, tile::KEY, Point::new(58, 0));
    }
    match game.screen {
        Screen::Paused { choice } => {
            panel(display, 44, 66);
            art.write_centred(display, "PAUSED", 51, CREAM);
            for (row, label) in PAUSE_MENU.iter().enumerate() {
                let color = if row == choice { GOLD } else { DIM };
                art.write(display, label, Point::new(31, 69 + 13 * row as i32), color);
            }
            art.write(display, ">", Point::new(22, 69 + 13 * choice as i32), GOLD);
        }
        Screen::Cleared { is_record } if game.clock >= CHEER_FRAMES => {
            panel(display, 20, 58);
            art.write_centred(
                display,
                if is_record { "BEST TIME!" } else { "BEACON LIT!" },
                26,
                GOLD,
            );
            art.write_centred(display, &time(world.frame), 40, CREAM);
            art.write_centred(display, &sparks, 51, CREAM);
            art.write_centred(display, "PRESS SELECT", 66, DIM);
        }
        Screen::Playing if world.frame < HINT_FRAMES => {
            panel(display, 20, 27);
            art.write_centred(display, &world.level.name, 24, GOLD);
            art.write_centred(display, &world.level.hint, 36, CREAM);
        }
        _ => {}
    }
}

fn ending(display: &mut Display, art: &Art, game: &Game) {
    // Dawn breaks: the night's palette gives way to the morning's.
    art.recolor(display, if game.clock < 45 { 2 } else { 0 }, game.clock);
    landscape(display, art, 0);
    enlarged(display, art, STANDING, 32, game.clock);
    enlarged(display, art, BEACON_LIT, 64, game.clock);
    let (frames, sparks): (u32, u32) = game.progress.totals();
    panel(display, 16, 66);
    art.write_centred(display, "EVERY BEACON BURNS", 22, GOLD);
    art.write_centred(display, "AND MORNING COMES.", 33, GOLD);
    art.write_centred(display, &format!("TIME {}", time(frames)), 53, CREAM);
    art.write_centred(display, &format!("* {sparks}/{}", LEVELS * SPARKS), 66, CREAM);
    art.write_centred(display, "THE END", 144, CREAM);
}
