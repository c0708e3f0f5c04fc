//! The errors of a failed build, which cover the handset.

use aee_formats::text::printable;
use aee_runtime::Picture;
use aee_sdk::{Color, Display, Font, Point, Rect, Size};

use super::palette::{BACKGROUND, NEAR, OVER, TEXT};

pub(super) fn paint(text: &str, size: Size) -> Picture {
    Picture::paint(size, |display| {
        display.clear(BACKGROUND);
        paint_error(display, Rect::new(10, 8, size.width - 20, size.height - 12), text);
    })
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
        // clang puts the place first.
        let is_error: bool = line.starts_with("error") || line.contains(" error: ");
        let color: Color = if is_error { OVER } else { TEXT };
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
