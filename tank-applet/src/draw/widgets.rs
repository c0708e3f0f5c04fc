//! The panel that dialogs are shown on.

use aee_sdk::{Align, Color, Font, Point, Rect};

use super::art::Badge;
use super::canvas::Canvas;
use super::palette;
use super::scale::Scale;
use crate::text::Phrase;
use crate::world::rating::MOST_STARS;

/// A label on the left, and a value in its colour on the right.
pub type Figure = (Phrase, String, Color);

pub struct Panel {
    pub heading: Phrase,
    pub color: Color,
    pub stars: Option<u8>,
    pub message: Option<Phrase>,
    pub rows: Vec<Figure>,
    pub choices: Vec<Phrase>,
    pub selected: usize,
}

impl Panel {
    pub fn new(heading: Phrase, color: Color) -> Self {
        Self {
            heading,
            color,
            stars: None,
            message: None,
            rows: Vec::new(),
            choices: Vec::new(),
            selected: 0,
        }
    }

    /// Draws it in the middle of the screen.
    pub fn draw(&self, canvas: &mut Canvas) {
        let scale: Scale = canvas.scale;
        let font: Font = canvas.body_font();
        let padding: i32 = scale.of(4);
        let width: i32 = scale.of(110);
        let message: &str = self.message.map_or("", |message| canvas.translate(message));
        let lines: usize =
            canvas.display.wrap(message, font, width - 2 * padding).len() + self.rows.len();
        let header: i32 = canvas.heading_font().line_height() + padding;
        let stars: i32 = self.stars.map_or(0, |_| scale.of(14));
        let words: i32 = lines as i32 * font.line_height() + padding * i32::from(lines > 0);
        let pitch: i32 = if scale == Scale::Large { 20 } else { 16 };
        let height: i32 = header + stars + words + self.choices.len() as i32 * pitch + 2 * padding;
        let frame = Rect::new(
            (canvas.screen.width - width) / 2,
            (canvas.screen.height - height) / 2,
            width,
            height,
        );
        self.draw_frame(canvas, frame, header);

        let mut area =
            Rect::new(frame.x + padding, frame.y + header + padding, width - 2 * padding, words);
        self.draw_stars(canvas, Point::new(frame.x + width / 2, area.y + stars / 2 - 2));
        area.y += stars;
        canvas.paragraph(message, area, palette::WHITE, Align::Left);
        for (index, (label, value, color)) in (0..).zip(&self.rows) {
            let line = Rect { y: area.y + index * font.line_height(), ..area };
            canvas.line(canvas.translate(*label), line, font, palette::MUTED, Align::Left);
            canvas.line(value, line, font, *color, Align::Right);
        }
        for (index, &choice) in self.choices.iter().enumerate() {
            let bar = Rect { y: area.bottom() + index as i32 * pitch, height: pitch, ..area };
            canvas.button(bar, canvas.translate(choice), index == self.selected);
        }
    }

    fn draw_frame(&self, canvas: &mut Canvas, frame: Rect, header: i32) {
        let Rect { x, y, width, height } = frame;
        canvas.display.outline_rect(Rect::new(x - 1, y - 1, width + 2, height + 2), palette::INK);
        canvas.display.fill_rect(frame, palette::PANEL);
        canvas.display.fill_rect(Rect { height: header, ..frame }, palette::INK);
        canvas.display.outline_rect(frame, palette::EDGE);
        canvas.display.fill_rect(Rect::new(x + 1, y + header, width - 2, 1), self.color);
        let line = Rect { y: y + canvas.scale.of(2), ..frame };
        canvas.line(
            canvas.translate(self.heading),
            line,
            canvas.heading_font(),
            self.color,
            Align::Centre,
        );
    }

    fn draw_stars(&self, canvas: &mut Canvas, centre: Point) {
        let Some(won) = self.stars else { return };
        for star in 0..MOST_STARS {
            let at: Point = centre.offset((i32::from(star) - 1) * canvas.scale.of(16), 0);
            if star < won {
                canvas.badge(Badge::Star, at);
            } else {
                canvas.display.fill_circle(at, canvas.scale.of(2), palette::EDGE);
            }
        }
    }
}
