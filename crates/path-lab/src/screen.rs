//! Drawing. The scene is painted once, and each slice adds its visits to it.

use aee_sdk::{Color, Display, Font, Point as Pixel, Rect, Size};
use vector_path::{Point, Rectangle};

use crate::choices::{Method, Speed};
use crate::scenes::{HEIGHT, Layout, WIDTH};
use crate::text::{self, Language, Phrase};

const PANEL: Color = Color::hex(0x101828);
const GROUND: Color = Color::hex(0xF4F0E4);
const SOLID: Color = Color::hex(0x485068);
const EDGE: Color = Color::hex(0xC4D4E4);
const VISIT: Color = Color::hex(0x4890E0);
const ROUTE: Color = Color::hex(0xF07010);
const ENDS: [Color; 2] = [Color::hex(0x10A048), Color::hex(0xD82038)];
const TEXT: Color = Color::WHITE;
const RESULT: Color = Color::hex(0xFFC060);
const HINT: Color = Color::hex(0x90A0B8);
/// A title above the scene, and five lines below.
const LINES: i32 = 6;
const MARGIN: i32 = 2;

pub struct Screen<'a> {
    pub language: Language,
    display: Display<'a>,
    size: Size,
    font: Font,
    /// Pixels for each unit of the scene.
    scale: i32,
    field: Rect,
    selected_end: usize,
    speed: Speed,
}

impl<'a> Screen<'a> {
    pub fn new(
        mut display: Display<'a>,
        language: Language,
        selected_end: usize,
        speed: Speed,
    ) -> Self {
        let size: Size = display.size();
        let font: Font =
            if size.width >= 176 && size.height >= 209 { Font::Normal } else { Font::Small };
        let room: i32 = size.height - LINES * font.line_height();
        let scale: i32 = (size.width / WIDTH).min(room / HEIGHT).max(1);
        let top: i32 = font.line_height() + (room - scale * HEIGHT).max(0) / 4;
        let field = Rect::new((size.width - scale * WIDTH) / 2, top, scale * WIDTH, scale * HEIGHT);
        Self { language, display, size, font, scale, field, selected_end, speed }
    }

    /// Everything that stays the same during a search.
    pub fn paint(&mut self, layout: &Layout, method: Method) {
        self.display.clear(PANEL);
        self.display.fill_rect(self.field, GROUND);
        for Rectangle { min, max } in layout.blocks {
            let size = Size::new((max.x - min.x) * self.scale, (max.y - min.y) * self.scale);
            self.display.fill_rect(Rect::at(self.pixel(*min), size), SOLID);
        }
        let line: i32 = self.font.line_height();
        let title: String =
            format!("{} {}", method.number(), self.language.translate(method.name()));
        let last: i32 = self.size.height - line;
        self.draw_text_row(
            (self.field.y - line) / 2,
            [&title, self.language.translate(layout.name)],
            TEXT,
        );
        let ends: [Phrase; 2] =
            [text::ARROWS_MOVE[self.selected_end], text::OK_TAKES[1 - self.selected_end]];
        let pace: Phrase = if self.speed == Speed::Watch { text::GO_FAST } else { text::GO_SLOW };
        for (top, row, color) in [
            (last - 2 * line, ends, HINT),
            (last - line, [text::DIGITS_PICK, pace], HINT),
            (last, [text::METHOD, text::SCENE], TEXT),
        ] {
            self.draw_text_row(
                top,
                row.map(|phrase: Phrase| self.language.translate(phrase)),
                color,
            );
        }
    }

    pub fn edge(&mut self, (from, to): (Point, Point)) {
        self.display.line(self.pixel(from), self.pixel(to), EDGE);
    }

    pub fn visit(&mut self, (from, to): (Point, Point)) {
        self.display.line(self.pixel(from), self.pixel(to), VISIT);
    }

    pub fn route(&mut self, route: &[Point]) {
        for leg in route.windows(2) {
            let from: Pixel = self.pixel(leg[0]);
            let to: Pixel = self.pixel(leg[1]);
            let is_steep: bool = (to.y - from.y).abs() > (to.x - from.x).abs();
            let (right, down): (i32, i32) = if is_steep { (-1, 0) } else { (0, -1) };
            self.display.line(from, to, ROUTE);
            self.display.line(from.offset(right, down), to.offset(right, down), ROUTE);
        }
    }

    /// Adds the two ends and two lines of figures, and shows the frame.
    pub fn show(&mut self, ends: [Point; 2], counts: &str, result: &str) {
        let radius: i32 = self.scale / 2 + 1;
        for (end, color) in ends.into_iter().zip(ENDS) {
            self.display.fill_circle(self.pixel(end), radius, color);
        }
        self.display.fill_circle(self.pixel(ends[self.selected_end]), radius / 2, Color::WHITE);
        let line: i32 = self.font.line_height();
        let top: i32 = self.field.bottom() + (self.field.y - line);
        self.display.fill_rect(Rect::new(0, top, self.size.width, 2 * line), PANEL);
        self.display.text(counts, Pixel::new(MARGIN, top), self.font, TEXT);
        self.display.text(result, Pixel::new(MARGIN, top + line), self.font, RESULT);
        self.display.update();
    }

    fn draw_text_row(&mut self, top: i32, [left, right]: [&str; 2], color: Color) {
        let indent: i32 = self.size.width - MARGIN - self.display.text_width(right, self.font);
        self.display.text(left, Pixel::new(MARGIN, top), self.font, color);
        self.display.text(right, Pixel::new(indent, top), self.font, color);
    }

    fn pixel(&self, point: Point) -> Pixel {
        Pixel::new(self.field.x + point.x * self.scale, self.field.y + point.y * self.scale)
    }
}
