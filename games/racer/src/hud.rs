//! Everything that is written over the scene.

use aee_sdk::{Bitmap, Blend, Blit, Color, Display, Font, Point, Rect};

use crate::race::{FULL_BOOST, Race, TICKS_A_SECOND};
use crate::records::{self, Records};
use crate::road::SCREEN;
use crate::stages::STAGES;
use crate::track::ROUTE_SEGMENTS;

const INK: Color = Color::hex(0x101028);
const AMBER: Color = Color::hex(0xFFD030);
const CYAN: Color = Color::hex(0x40E0FF);
const ALARM: Color = Color::hex(0xFF5040);

/// Two lines that show for a moment.
#[derive(Default)]
pub struct Banner {
    pub heading: &'static str,
    pub detail: String,
    pub ticks_left: i32,
}

fn shadowed(display: &mut Display, text: &str, at: Point, font: Font, color: Color) {
    display.text(text, at.offset(1, 1), font, INK);
    display.text(text, at, font, color);
}

fn centred(display: &mut Display, text: &str, y: i32, font: Font, color: Color) {
    let x: i32 = (SCREEN.width - display.text_width(text, font)) / 2;
    shadowed(display, text, Point::new(x, y), font, color);
}

fn panel(display: &mut Display, y: i32, height: i32) {
    display.blend_rect(Rect::new(0, y, SCREEN.width, height), INK, Blend::Normal, 170);
}

pub fn draw_race(display: &mut Display, race: &Race, banner: &Banner) {
    let seconds: i32 = (race.ticks_left + TICKS_A_SECOND - 1) / TICKS_A_SECOND;
    let color: Color = if seconds <= 5 && race.ticks % 10 < 5 { ALARM } else { AMBER };
    centred(display, &seconds.to_string(), 2, Font::Large, color);
    shadowed(display, &format!("{} km/h", race.speed), Point::new(3, 5), Font::Small, Color::WHITE);
    shadowed(
        display,
        &records::clock(race.ticks.max(0)),
        Point::new(88, 5),
        Font::Small,
        Color::WHITE,
    );

    display.fill_rect(Rect::new(3, 16, 32, 5), INK);
    let color: Color = if race.is_boosting { Color::WHITE } else { CYAN };
    display.fill_rect(Rect::new(4, 17, race.boost * 30 / FULL_BOOST, 3), color);

    display.fill_rect(Rect::new(0, 0, SCREEN.width, 2), INK);
    let done: i32 = race.segment() * SCREEN.width / ROUTE_SEGMENTS;
    display.fill_rect(Rect::new(0, 0, done, 2), AMBER);
    for stage in 1..STAGES.len() as i32 {
        let x: i32 = stage * SCREEN.width / STAGES.len() as i32;
        display.fill_rect(Rect::new(x, 0, 1, 3), Color::WHITE);
    }

    if race.ticks < 0 {
        let count: i32 = (TICKS_A_SECOND - 1 - race.ticks) / TICKS_A_SECOND;
        panel(display, 84, 34);
        centred(display, &count.min(3).to_string(), 56, Font::Large, AMBER);
        draw_controls(display, 86);
    } else if banner.ticks_left > 0 {
        if !banner.detail.is_empty() {
            panel(display, 27, 26);
        }
        centred(display, banner.heading, 27, Font::Normal, Color::WHITE);
        centred(display, &banner.detail, 42, Font::Small, AMBER);
    }
}

fn draw_controls(display: &mut Display, y: i32) {
    centred(display, "◀ ▶ steer   ▼ brake", y, Font::Small, Color::WHITE);
    centred(display, "Hold SELECT to boost", y + 10, Font::Small, CYAN);
    centred(display, "Near misses refill it", y + 20, Font::Small, Color::WHITE);
}

pub fn draw_title(display: &mut Display, logo: &Bitmap, records: &Records, ticks: i32) {
    let at = Point::new((SCREEN.width - logo.size().width) / 2, 8);
    display.blit(logo, logo.bounds(), at, Blit::TRANSPARENT);
    panel(display, 106, 16);
    let color: Color = if ticks % 30 < 15 { Color::WHITE } else { AMBER };
    centred(display, "Press SELECT", 107, Font::Normal, color);
    if records.percent > 0 {
        panel(display, 56, 13);
        centred(display, &records.summary(), 58, Font::Small, Color::WHITE);
    }
    if let Some(ticks) = records.route {
        draw_medal(display, Point::new(22, 62), records::medals(ticks.into()).0.color);
    }
}

fn draw_medal(display: &mut Display, centre: Point, color: Color) {
    display.fill_rect(Rect::new(centre.x - 2, centre.y - 9, 5, 5), ALARM);
    display.fill_circle(centre, 5, color);
    display.outline_circle(centre, 3, color.mix(INK, 90));
}

pub fn draw_pause(display: &mut Display) {
    panel(display, 36, 80);
    centred(display, "PAUSED", 38, Font::Large, AMBER);
    draw_controls(display, 66);
    centred(display, "SELECT go on   CLR quit", 102, Font::Small, AMBER);
}

/// `records` are those from before the race.
pub fn draw_result(display: &mut Display, race: &Race, records: &Records) {
    panel(display, 0, 129);
    let (verdict, is_record): (String, bool) = if race.is_finished() {
        let (medal, next) = records::medals(race.ticks);
        centred(display, &records::clock(race.ticks), 8, Font::Large, medal.color);
        draw_medal(display, Point::new(13, 22), medal.color);
        let aim =
            |next: &records::Medal| format!("{} at {}", next.name, records::clock(next.ticks));
        let aim: String = next.map_or("Sun caught.".into(), aim);
        let verdict = format!("{}! {aim}", medal.name);
        (verdict, records.route.is_none_or(|best| race.ticks < best.into()))
    } else {
        centred(display, "TIME UP", 8, Font::Large, ALARM);
        let percent: i32 = race.percent_done();
        (format!("{percent}% of the way"), percent > records.percent.into())
    };
    centred(display, &verdict, 32, Font::Small, Color::WHITE);
    for (number, stage) in STAGES.iter().enumerate() {
        let y: i32 = 44 + 10 * number as i32;
        let Some(&ticks) = race.splits.get(number) else {
            display.text(stage.name, Point::new(12, y), Font::Small, Color::hex(0x9098B0));
            continue;
        };
        let is_best: bool = records.stages[number].is_none_or(|best| ticks < best.into());
        let color: Color = if is_best { CYAN } else { Color::WHITE };
        display.text(stage.name, Point::new(12, y), Font::Small, color);
        display.text(&records::clock(ticks), Point::new(82, y), Font::Small, color);
    }
    let best: String = if is_record { "New record!".into() } else { records.summary() };
    centred(display, &best, 106, Font::Small, CYAN);
    centred(display, "SELECT again   CLR quit", 117, Font::Small, AMBER);
}
