//! The help, and the errors of a failed build.

use aee_formats::text::printable;
use aee_runtime::Picture;
use aee_sdk::{Align, Color, Display, Font, Point, Rect, Size};

use super::palette::{BACKGROUND, DIM, NEAR, OVER, TEXT};

/// Text that covers the handset.
pub(crate) enum Overlay {
    Help { columns: [Vec<(String, String)>; 2], footer: String },
    BuildError(String),
}

impl Overlay {
    pub(crate) fn paint(&self, size: Size) -> Picture {
        Picture::paint(size, |display| {
            display.clear(BACKGROUND);
            let area = Rect::new(10, 8, size.width - 20, size.height - 12);
            match self {
                Self::Help { columns, footer } => paint_help(display, area, columns, footer),
                Self::BuildError(text) => paint_error(display, area, text),
            }
        })
    }
}

fn paint_help(
    display: &mut Display<'_>,
    area: Rect,
    columns: &[Vec<(String, String)>; 2],
    footer: &str,
) {
    let is_wide: bool = area.width >= 440;
    let (font, pitch, label_width): (Font, i32, i32) =
        if is_wide { (Font::Normal, 18, 90) } else { (Font::Small, 10, 64) };
    let mut at = Point::new(area.x, area.y);
    for (heading, rows) in ["Handset", "Emulator"].into_iter().zip(columns) {
        display.text(heading, at, font, NEAR);
        let indent: i32 = if is_wide && heading == "Handset" { 60 } else { label_width };
        for ((label, keys), row) in rows.iter().zip(1..) {
            display.text(label, at.offset(0, row * pitch), font, DIM);
            display.text(keys, at.offset(indent, row * pitch), font, TEXT);
        }
        at = if is_wide {
            at.offset(area.width * 11 / 20, 0)
        } else {
            at.offset(0, (rows.len() as i32 + 1) * pitch + 2)
        };
    }
    let height: i32 = display.wrap(footer, font, area.width).len() as i32 * font.line_height();
    display.text_box(
        footer,
        Rect::new(area.x, area.bottom() - height, area.width, height),
        font,
        DIM,
        Align::Left,
    );
}

/// The compiler points at code with carets, so every character gets the same width.
fn paint_error(display: &mut Display<'_>, area: Rect, text: &str) {
    const CELL: i32 = 6;
    display.text(
        "The build failed. Save again to retry.",
        Point::new(area.x, area.y),
        Font::Normal,
        NEAR,
    );
    let columns: usize = (area.width / CELL).max(1) as usize;
    let rows = text.lines().flat_map(|line| {
        let color: Color = if line.starts_with("error") { OVER } else { TEXT };
        let characters: Vec<char> = printable(line).chars().chain([' ']).collect();
        characters
            .chunks(columns)
            .map(|row| (row.to_vec(), color))
            .collect::<Vec<(Vec<char>, Color)>>()
    });
    for ((row, color), y) in rows.zip((area.y + 20..area.bottom() - 12).step_by(14)) {
        let mut x: i32 = area.x;
        for character in row {
            x += display
                .text(character.encode_utf8(&mut [0; 4]), Point::new(x, y), Font::Normal, color)
                .max(CELL);
        }
    }
}
