//! What the player is told of a level before it starts.

use aee_sdk::{Align, Font, Point, Rect, Size};
use tank_level_format::{EnemyKind, Level, Objective};

use super::art::{Badge, Item};
use super::canvas::Canvas;
use super::scale::Scale;
use super::{minimap, palette, terrain};
use crate::enemy_types::enemy_kinds;
use crate::level::Mission;
use crate::text::{self, Phrase};
use crate::world::rating;

pub enum Footer {
    Percent(u32),
    NoMemory,
    Ready,
}

/// A strip this tall has room for the level's map.
const PREVIEW_HEIGHT: i32 = 40;

/// A level, as the menus show it.
#[derive(Default)]
pub struct LevelPreview {
    pub level: Level,
    /// In survival, the level's enemies only mark where the waves arrive.
    pub is_survival: bool,
}

impl LevelPreview {
    pub fn draw(&self, canvas: &mut Canvas, mission: &Mission, footer: Footer) {
        let Size { width, height } = canvas.screen;
        let scale: Scale = canvas.scale;
        let body: Font = canvas.body_font();
        let heading: Font = canvas.heading_font();
        // A tall screen spreads the same parts further apart.
        let gap: i32 = 2 + (height - scale.of(148)).max(0) / 14;
        let band = Rect::new(0, 0, width, body.line_height() + heading.line_height() + 2 * gap);
        canvas.display.clear(palette::INK);
        canvas.display.fill_rect(band, palette::PANEL);
        canvas.display.fill_rect(Rect { y: band.bottom(), height: 1, ..band }, palette::GOLD);
        if let Some(number) = mission.level() {
            let [level, par]: [&str; 2] =
                [text::LEVEL, text::PAR].map(|word| canvas.translate(word));
            let label: String = format!("{level} {number}   {par} {}", rating::par(&self.level));
            canvas.line(&label, Rect { y: gap, ..band }, body, palette::MUTED, Align::Centre);
        }
        let name: &str = canvas.language.pick(&self.level.name);
        canvas.title(name, Rect { y: gap + body.line_height(), ..band }, heading, palette::GOLD);
        self.draw_objective(canvas, band.bottom() + gap + 2);

        let bar = Rect::new(
            scale.of(12),
            height - scale.of(14) - gap,
            width - scale.of(24),
            scale.of(14),
        );
        let top: i32 = band.bottom() + body.line_height() + 2 * gap + 4;
        let briefing: &str = canvas.language.pick(&self.level.briefing);
        let margin: i32 = scale.of(4);
        let lines = canvas.display.wrap(briefing, body, width - 2 * margin).len() as i32;
        let words = Rect::new(margin, top, width - 2 * margin, lines * body.line_height());
        let foot: i32 = bar.y - gap;
        let spare: i32 = foot - words.bottom() - gap;
        let strip: i32 = spare.max(canvas.art.field_scale.of(24));
        canvas.paragraph(briefing, words, palette::MUTED, Align::Centre);
        self.draw_strip(canvas, Rect::new(0, foot - strip, width, strip));
        draw_footer(canvas, bar, footer);
    }

    /// The objective's picture and words, in the middle of a line.
    pub fn draw_objective(&self, canvas: &mut Canvas, top: i32) {
        let (phrase, badge): (Phrase, Option<Badge>) = match self.level.objective {
            _ if self.is_survival => (text::SURVIVE, None),
            Objective::Destroy => (text::DESTROY, None),
            Objective::Defend => (text::DEFEND, Some(Badge::Base)),
            Objective::Reach => (text::REACH, Some(Badge::Flag)),
        };
        let words: &str = canvas.translate(phrase);
        let font: Font = canvas.body_font();
        let icon: i32 = canvas.art.field_scale.of(16);
        let left: i32 = (canvas.screen.width - canvas.display.text_width(words, font) + icon) / 2;
        canvas.display.text(words, Point::new(left, top), font, palette::WHITE);
        let centre = Point::new(left - icon / 2, top + font.line_height() / 2);
        match badge {
            Some(badge) => canvas.badge(badge, centre),
            None => canvas.item(Item::Enemy, centre),
        }
    }

    /// The kinds of enemy, beside the map if the strip is tall enough.
    pub fn draw_strip(&self, canvas: &mut Canvas, mut strip: Rect) {
        canvas.display.fill_rect(strip, terrain::theme_colors(self.level.theme).shadow);
        if strip.height >= PREVIEW_HEIGHT {
            let side: i32 = strip.height.min(strip.width * 9 / 20).max(PREVIEW_HEIGHT);
            let map = Rect::new(strip.x + 6, strip.y + 3, side - 6, strip.height - 6);
            minimap::draw_preview(canvas, &self.level, map);
            strip.x += side;
            strip.width -= side;
        }
        let is_met = |kind: &EnemyKind| {
            self.is_survival || self.level.enemies.iter().any(|enemy| enemy.kind == *kind)
        };
        let kinds: Vec<EnemyKind> = enemy_kinds().filter(is_met).collect();
        let roomy: i32 = canvas.art.field_scale.of(26);
        let rows =
            (kinds.len().div_ceil(4) as i32).clamp(1, (2 * strip.height / PREVIEW_HEIGHT).max(1));
        for (row, kinds) in (0..).zip(kinds.chunks(kinds.len().div_ceil(rows as usize).max(1))) {
            let count = kinds.len() as i32;
            let pitch: i32 = roomy.min((strip.width - 4) / count);
            let y: i32 = strip.y
                + (strip.height + (2 * row + 1 - rows) * roomy.min(strip.height / rows)) / 2;
            for (index, &kind) in (0..).zip(kinds) {
                let x: i32 = strip.x + (strip.width + (2 * index + 1 - count) * pitch) / 2;
                canvas.portrait(kind, Point::new(x, y));
            }
        }
    }
}

fn draw_footer(canvas: &mut Canvas, bar: Rect, footer: Footer) {
    match footer {
        Footer::Percent(percent) => {
            let slot = Rect { y: bar.y + bar.height / 4, height: bar.height / 2, ..bar };
            canvas.gauge(slot, percent, 100, palette::GREEN);
            canvas.display.outline_rect(slot, palette::EDGE);
        }
        Footer::NoMemory => canvas.line(
            canvas.translate(text::NO_MEMORY),
            bar,
            canvas.body_font(),
            palette::RED,
            Align::Centre,
        ),
        Footer::Ready => canvas.button(bar, canvas.translate(text::PRESS_SELECT), true),
    }
}
