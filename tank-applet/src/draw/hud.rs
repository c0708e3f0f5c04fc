//! The status bar, and the caption that opens a level.

use aee_sdk::{Color, Display, Font, Point, Rect, Size};

use super::art::{Art, Item, Sheet};
use super::widgets::centred;
use super::{Scale, palette};
use crate::clock::Ticks;
use crate::world::{Tank, World};

const CAPTION_TIME: Ticks = Ticks(100);

pub(super) fn height(scale: Scale) -> i32 {
    scale.of(14)
}

/// The player's armour on the left, and the enemies left on the right.
pub fn draw(display: &mut Display, art: &Art, world: &World) {
    let Some(items) = art.get(Sheet::Items) else { return };
    let (scale, width): (Scale, i32) = (art.scale, display.size().width);
    let middle: i32 = height(scale) / 2;
    display.fill_rect(Rect::new(0, 0, width, height(scale) - 1), palette::PANEL);
    display.fill_rect(Rect::new(0, height(scale) - 1, width, 1), palette::INK);

    items.item(display, Item::Armour, Point::new(scale.of(8), middle));
    let tank: &Tank = &world.player.tank;
    let color: Color = match tank.armour * 4 / (tank.full_armour + 1) {
        0 if world.now.0 / 6 % 2 == 1 => palette::WHITE,
        0 => palette::RED,
        1 => palette::GOLD,
        _ => palette::GREEN,
    };
    let pip: Size = Size::new(scale.of(6) - 1, scale.of(7));
    for index in 0..tank.full_armour {
        let corner: Point = Point::new(scale.of(16 + 6 * index as i32), middle - scale.of(4));
        display.fill_rect(
            Rect::at(corner, pip),
            if index < tank.armour { color } else { palette::EDGE },
        );
    }

    let count: String = world.enemies.len().to_string();
    let left: i32 = width - scale.of(3) - display.text_width(&count, Font::Normal);
    let top: i32 = middle - Font::Normal.line_height() / 2;
    display.text(&count, Point::new(left, top), Font::Normal, palette::WHITE);
    items.item(display, Item::Enemy, Point::new(left - scale.of(8), middle));
}

/// Names the level and gives its hint, for the first seconds of play.
pub fn announce(display: &mut Display, now: Ticks, name: &str, hint: [&str; 2]) {
    if now >= CAPTION_TIME {
        return;
    }
    let screen: Size = display.size();
    let font: Font = Scale::of_menus(screen).body_font();
    let (top, line): (i32, i32) = (height(Scale::of_field(screen)), font.line_height());
    let full: i32 = 3 * line + 5;
    let shown: i32 = full.min((CAPTION_TIME - now).0 as i32 * 6);
    display.set_clip(Some(Rect::new(0, top, screen.width, shown)));
    display.clear(palette::INK);
    let first: i32 = top + shown - full + 2;
    centred(display, name, first, font, palette::GOLD);
    centred(display, hint[0], first + line, font, palette::WHITE);
    centred(display, hint[1], first + 2 * line, font, palette::WHITE);
    display.set_clip(None);
}
