//! The title screen and the ending: a tank rolling through the dusk.

use aee_sdk::{Align, Color, Display, Font, Point, Rect, Size};

use super::art::Sheet;
use super::canvas::Canvas;
use super::palette;
use super::scale::Scale;
use crate::clock::Ticks;
use crate::geometry::Vector;
use crate::heading::Heading;
use crate::text::{self, Language, Phrase};

const SKY: [u32; 10] = [
    0x181434, 0x201840, 0x2C1C4C, 0x402458, 0x5C2C60, 0x843864, 0xB04860, 0xD8645C, 0xF08C54,
    0xFCB460,
];
const SUN: Color = Color::hex(0xFFE898);
const ROAD: Color = Color::hex(0x2C1C38);
const PEBBLE: Color = Color::hex(0x54385C);
const FIREWORK_TICKS: i32 = 40;
/// The ending's words take the room of a menu of this many rows.
const EPILOGUE_ROWS: i32 = 3;

pub fn sheets(language: Language) -> [Sheet; 3] {
    [Sheet::Logo(language), Sheet::Hero, Sheet::Ridge]
}

/// From one row of the menu to the next.
fn menu_pitch(screen: Size) -> i32 {
    (screen.height / 12).clamp(16, 26)
}

fn menu_top(screen: Size, rows: i32) -> i32 {
    screen.height - menu_pitch(screen) * (4 * rows + 1) / 4
}

/// The part of the screen between the banner and the menu.
pub fn demo_view(screen: Size, menu_rows: i32) -> Rect {
    let top: i32 = menu_pitch(screen);
    Rect::new(0, top, screen.width, menu_top(screen, menu_rows) - top)
}

/// Answers the middle of the sky.
fn draw_drive(canvas: &mut Canvas, now: Ticks, menu_rows: i32) -> Point {
    let screen: Size = canvas.screen;
    let scale: Scale = canvas.scale;
    let horizon: i32 = menu_top(screen, menu_rows) - scale.of(12);
    let rolled = (now.0 % (1 << 20)) as i32;

    draw_sky(&mut canvas.display, scale, horizon, rolled);
    if let Some(ridge) = canvas.art.get(Sheet::Ridge) {
        let Size { width, height } = ridge.cell;
        for left in (-(rolled / 3 % width)..screen.width).step_by(width as usize) {
            ridge.draw(
                &mut canvas.display,
                0,
                0,
                Point::new(left + width / 2, horizon - height + height / 2),
            );
        }
    }
    draw_road(&mut canvas.display, scale, horizon, rolled);

    let hero = Point::new(screen.width / 2, horizon - scale.of(12) - rolled / 8 % 2);
    canvas.sprite(Sheet::Hero, rolled / 2 % 3, 0, hero);
    Point::new(screen.width / 2, (horizon - scale.of(32)) / 2)
}

pub fn draw_scenery(canvas: &mut Canvas, now: Ticks, menu_rows: i32) {
    let logo: Point = draw_drive(canvas, now, menu_rows);
    if let Some(sheet) = canvas.art.get(Sheet::Logo(canvas.language)) {
        // Over a long menu, the sky of a small screen is lower than the logo.
        let centre = Point::new(logo.x, logo.y.max(sheet.cell.height / 2 + 2));
        sheet.draw(&mut canvas.display, 0, 0, centre);
    } else {
        let line = Rect::new(0, logo.y, canvas.screen.width, 0);
        canvas.line(
            canvas.translate(text::TITLE),
            line,
            canvas.heading_font(),
            palette::GOLD,
            Align::Centre,
        );
    }
}

pub fn draw_ending(canvas: &mut Canvas, now: Ticks) {
    let Size { width, height } = canvas.screen;
    let sky: Point = draw_drive(canvas, now, EPILOGUE_ROWS);
    for (rocket, color) in (0..).zip([palette::GOLD, palette::GREEN, palette::PINK, palette::BLUE])
    {
        let ticks: i32 = (now.0 % (1 << 20)) as i32 + rocket * FIREWORK_TICKS / 4;
        let burst: i32 = 4 * (ticks / FIREWORK_TICKS) + rocket;
        let age: i32 = ticks % FIREWORK_TICKS;
        let centre = Point::new(width * (1 + burst * 3 % 7) / 8, sky.y * (2 + burst * 2 % 5) / 4);
        let side: i32 = canvas.scale.of(if age < FIREWORK_TICKS * 2 / 3 { 2 } else { 1 });
        for (heading, share) in Heading::all().flat_map(|heading| [(heading, 1), (heading, 2)]) {
            let Vector { x, y } = heading.vector(canvas.scale.of((age * 10).isqrt()) / share);
            let spark = Rect::new(centre.x + x, centre.y + y + age * age / 200, side, side);
            canvas.display.fill_rect(spark, if share == 1 { color } else { palette::WHITE });
        }
    }
    canvas.banner(canvas.translate(text::VICTORY), sky.y - Font::Large.line_height() / 2);
    let top: i32 = menu_top(canvas.screen, EPILOGUE_ROWS);
    let margin: i32 = canvas.scale.of(5);
    canvas.display.fill_rect(Rect::new(0, top, width, height - top), palette::INK);
    let words = Rect::new(margin, top + (height - top) / 6, width - 2 * margin, height - top);
    canvas.paragraph(canvas.translate(text::EPILOGUE), words, palette::WHITE, Align::Centre);
}

pub fn draw_demo_banner(canvas: &mut Canvas, now: Ticks, menu_rows: i32) {
    let view: Rect = demo_view(canvas.screen, menu_rows);
    let banner = Rect::new(0, 0, view.width, view.y);
    let font: Font = if view.y > 24 { Font::Large } else { Font::Normal };
    canvas.display.fill_rect(banner, palette::INK);
    let line = Rect { y: (view.y - font.line_height()) / 2, ..banner };
    canvas.line(canvas.translate(text::TITLE), line, font, palette::GOLD, Align::Centre);
    if now.blinks(20) {
        let corner = Point::new(0, view.bottom() - Font::Small.line_height());
        canvas.tag(&[canvas.translate(text::DEMO)], corner, palette::WHITE);
    }
}

/// In rows of two. Of an odd number, the first has a row to itself.
pub fn draw_menu(
    canvas: &mut Canvas,
    choices: impl ExactSizeIterator<Item = Phrase>,
    selected: usize,
) {
    let Size { width, height } = canvas.screen;
    let top: i32 = menu_top(canvas.screen, choices.len().div_ceil(2) as i32);
    let pitch: i32 = menu_pitch(canvas.screen);
    let gap: i32 = pitch / 8;
    let half: i32 = (width / 2 - 2).min(96);
    canvas.display.fill_rect(Rect::new(0, top, width, height - top), palette::INK);
    let spare: usize = choices.len() % 2;
    for (index, choice) in choices.enumerate() {
        let cell = (if index == 0 { 0 } else { index + spare }) as i32;
        let (row, column): (i32, i32) = (cell / 2, cell % 2);
        let span: i32 = if index < spare { 2 * half } else { half };
        let bar = Rect::new(
            width / 2 - half + column * half + gap / 2,
            top + gap + 1 + row * pitch,
            span - gap,
            pitch - gap,
        );
        canvas.button(bar, canvas.translate(choice), index == selected);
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
        let at = Point::new(star * star * 37 % width, star * 53 % (horizon / 2 + 1));
        display.pixel(at, palette::MUTED);
    }
    display.fill_circle(Point::new(width * 4 / 5, horizon - scale.of(27)), scale.of(12), SUN);
}

fn draw_road(display: &mut Display, scale: Scale, horizon: i32, rolled: i32) {
    let width: i32 = display.size().width;
    let verge: i32 = horizon + scale.of(12);
    display.fill_rect(Rect::new(0, horizon, width, verge - horizon), ROAD);
    for pebble in 0..12 {
        let depth: i32 = 1 + pebble * 7 % 10;
        let left: i32 = (pebble * 67 - rolled * (4 + depth) / 5).rem_euclid(width + 8) - 8;
        display.fill_rect(
            Rect::new(left, horizon + scale.of(depth), scale.of(2 + depth / 3), 1),
            PEBBLE,
        );
    }
}
