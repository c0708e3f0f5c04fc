//! The title screen: a tank rolling through the dusk.

use aee_sdk::{Color, Display, Point, Rect, Size};

use super::art::{Art, Sheet};
use super::widgets::Choices;
use super::{Scale, palette};
use crate::clock::Ticks;

pub const SHEETS: [Sheet; 3] = [Sheet::Logo, Sheet::Hero, Sheet::Ridge];

const SKY: [u32; 10] = [
    0x181434, 0x201840, 0x2C1C4C, 0x402458, 0x5C2C60, 0x843864, 0xB04860, 0xD8645C, 0xF08C54,
    0xFCB460,
];
const SUN: Color = Color::hex(0xFFE898);
const ROAD: Color = Color::hex(0x2C1C38);
const PEBBLE: Color = Color::hex(0x54385C);

/// Without a menu it draws only the scenery, to go behind a dialog.
pub fn draw(display: &mut Display, art: &Art, now: Ticks, menu: Option<Choices>) {
    let [Some(logo), Some(hero), Some(ridge)] = SHEETS.map(|sheet| art.get(sheet)) else { return };
    let (screen, scale): (Size, Scale) = (display.size(), art.scale);
    let horizon: i32 = screen.height * 11 / 16;
    let rolled: i32 = (now.0 % (1 << 20)) as i32;

    draw_sky(display, scale, horizon, rolled);
    let Size { width, height } = ridge.cell;
    for left in (-(rolled / 3 % width)..screen.width).step_by(width as usize) {
        ridge.draw(display, 0, 0, Point::new(left + width / 2, horizon - height + height / 2));
    }
    draw_road(display, scale, horizon, rolled);

    let hero_y: i32 = horizon + scale.of(6) - hero.cell.height / 2;
    hero.draw(display, rolled / 2 % 3, 0, Point::new(screen.width / 2, hero_y - rolled / 8 % 2));
    if let Some(menu) = menu {
        let logo_y: i32 = (horizon - hero.cell.height) / 2;
        logo.draw(display, 0, 0, Point::new(screen.width / 2, logo_y));
        let top: i32 = (horizon + scale.of(12) + screen.height - menu.height(scale)) / 2;
        menu.draw(display, top, scale.of(72));
    }
}

fn draw_sky(display: &mut Display, scale: Scale, horizon: i32, rolled: i32) {
    let width: i32 = display.size().width;
    for (band, color) in (0..).zip(SKY) {
        let edge = |band: i32| -> i32 { horizon * band / SKY.len() as i32 };
        display.fill_rect(
            Rect::new(0, edge(band), width, edge(band + 1) - edge(band)),
            Color::hex(color),
        );
    }
    for star in (1..=18).filter(|star| (rolled / 10 + star) % 7 != 0) {
        let at: Point = Point::new(star * star * 37 % width, star * 53 % (horizon / 2 + 1));
        display.pixel(at, palette::MUTED);
    }
    display.fill_circle(Point::new(width * 4 / 5, horizon - scale.of(27)), scale.of(12), SUN);
}

fn draw_road(display: &mut Display, scale: Scale, horizon: i32, rolled: i32) {
    let Size { width, height } = display.size();
    let verge: i32 = horizon + scale.of(12);
    display.fill_rect(Rect::new(0, horizon, width, verge - horizon), ROAD);
    display.fill_rect(Rect::new(0, verge, width, height - verge), palette::INK);
    for pebble in 0..12 {
        let depth: i32 = 1 + pebble * 7 % 10;
        let left: i32 = (pebble * 67 - rolled * (4 + depth) / 5).rem_euclid(width + 8) - 8;
        display.fill_rect(
            Rect::new(left, horizon + scale.of(depth), scale.of(2 + depth / 3), 1),
            PEBBLE,
        );
    }
}
