//! What the player is told of a level before it starts.

use aee_sdk::{Align, Font, Point, Rect, Size};
use tank_level_format::{EnemyKind, Level, Objective, Text, Theme};

use super::art::{Badge, Item};
use super::{Canvas, Scale, palette, terrain};
use crate::level::LevelNumber;
use crate::text::{self, Phrase};
use crate::world::kinds::ROSTER;

pub enum Footer {
    Percent(u32),
    NoMemory,
    Ready,
}

#[derive(Default)]
pub struct Summary {
    pub name: Text,
    briefing: Text,
    objective: Objective,
    theme: Theme,
    enemies: Vec<EnemyKind>,
}

impl Summary {
    pub fn of(level: &Level) -> Self {
        let is_met = |kind: &EnemyKind| level.enemies.iter().any(|enemy| enemy.kind == *kind);
        let Level { name, briefing, objective, theme, .. } = level;
        let enemies: Vec<EnemyKind> = ROSTER.into_iter().filter(is_met).collect();
        Self {
            name: name.clone(),
            briefing: briefing.clone(),
            objective: *objective,
            theme: *theme,
            enemies,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, number: Option<LevelNumber>, footer: Footer) {
        let (Size { width, height }, scale): (Size, Scale) = (canvas.screen, canvas.scale);
        let (body, heading): (Font, Font) = (canvas.body_font(), canvas.heading_font());
        // A tall screen spreads the same parts further apart.
        let gap: i32 = 2 + (height - scale.of(148)).max(0) / 8;
        let band: Rect =
            Rect::new(0, 0, width, body.line_height() + heading.line_height() + 2 * gap);
        canvas.display.clear(palette::INK);
        canvas.display.fill_rect(band, palette::PANEL);
        canvas.display.fill_rect(Rect { y: band.bottom(), height: 1, ..band }, palette::GOLD);
        if let Some(number) = number {
            let label: String = format!("{} {number}", canvas.say(text::LEVEL));
            canvas.line(&label, Rect { y: gap, ..band }, body, palette::MUTED, Align::Centre);
        }
        let name: &str = canvas.language.read(&self.name);
        let font: Font =
            if canvas.display.text_width(name, heading) > width { body } else { heading };
        canvas.line(
            name,
            Rect { y: gap + body.line_height(), ..band },
            font,
            palette::GOLD,
            Align::Centre,
        );
        self.draw_objective(canvas, band.bottom() + gap + 2);

        let bar: Rect = Rect::new(
            scale.of(12),
            height - scale.of(14) - gap,
            width - scale.of(24),
            scale.of(14),
        );
        let strip_height: i32 = canvas.art.field_scale.of(28);
        let strip: Rect = Rect::new(0, bar.y - gap - strip_height, width, strip_height);
        let top: i32 = band.bottom() + body.line_height() + 2 * gap + 4;
        let words: Rect = Rect::new(scale.of(4), top, width - scale.of(8), strip.y - top);
        canvas.paragraph(
            canvas.language.read(&self.briefing),
            words,
            palette::MUTED,
            Align::Centre,
        );
        self.draw_enemies(canvas, strip);
        draw_footer(canvas, bar, footer);
    }

    /// The objective's picture and words, in the middle of a line.
    pub fn draw_objective(&self, canvas: &mut Canvas, top: i32) {
        let (phrase, badge): (Phrase, Option<Badge>) = match self.objective {
            Objective::Destroy => (text::DESTROY, None),
            Objective::Defend => (text::DEFEND, Some(Badge::Base)),
            Objective::Reach => (text::REACH, Some(Badge::Flag)),
        };
        let (words, font, icon): (&str, Font, i32) =
            (canvas.say(phrase), canvas.body_font(), canvas.art.field_scale.of(16));
        let left: i32 = (canvas.screen.width - canvas.display.text_width(words, font) + icon) / 2;
        canvas.display.text(words, Point::new(left, top), font, palette::WHITE);
        let centre: Point = Point::new(left - icon / 2, top + font.line_height() / 2);
        match badge {
            Some(badge) => canvas.badge(badge, centre),
            None => canvas.item(Item::Enemy, centre),
        }
    }

    fn draw_enemies(&self, canvas: &mut Canvas, strip: Rect) {
        canvas.display.fill_rect(strip, terrain::shades(self.theme).shadow);
        let count: i32 = self.enemies.len() as i32;
        let pitch: i32 = strip.height.min(strip.width / count.max(1));
        for (index, &kind) in (0..).zip(&self.enemies) {
            let x: i32 = (strip.width + (2 * index + 1 - count) * pitch) / 2;
            canvas.portrait(kind, Point::new(x, strip.y + strip.height / 2));
        }
    }
}

fn draw_footer(canvas: &mut Canvas, bar: Rect, footer: Footer) {
    match footer {
        Footer::Percent(percent) => {
            let slot: Rect = Rect { y: bar.y + bar.height / 4, height: bar.height / 2, ..bar };
            canvas.gauge(slot, percent, 100, palette::GREEN);
            canvas.display.outline_rect(slot, palette::EDGE);
        }
        Footer::NoMemory => canvas.line(
            canvas.say(text::NO_MEMORY),
            bar,
            canvas.body_font(),
            palette::RED,
            Align::Centre,
        ),
        Footer::Ready => canvas.button(bar, canvas.say(text::PRESS_SELECT), true),
    }
}
