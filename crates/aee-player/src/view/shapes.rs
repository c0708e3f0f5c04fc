//! Small drawings that the player's own displays share.

use aee_sdk::{Color, Display, Font, Point, Rect};

const ELLIPSIS: &str = "...";

pub(super) fn centre(rect: Rect) -> Point {
    Point::new(rect.x + rect.width / 2, rect.y + rect.height / 2)
}

pub(super) fn rounded(display: &mut Display<'_>, rect: Rect, radius: i32, color: Color) {
    display.fill_rect(Rect { x: rect.x + radius, width: rect.width - 2 * radius, ..rect }, color);
    display.fill_rect(Rect { y: rect.y + radius, height: rect.height - 2 * radius, ..rect }, color);
    for x in [rect.x + radius, rect.right() - 1 - radius] {
        for y in [rect.y + radius, rect.bottom() - 1 - radius] {
            display.fill_circle(Point::new(x, y), radius, color);
        }
    }
}

/// A triangle that points this far right and down: one of them is 1 or -1, and the other 0.
pub(super) fn arrow(display: &mut Display<'_>, middle: Point, way: (i32, i32), color: Color) {
    let (right, down): (i32, i32) = way;
    for half in 0..5 {
        let at: Point = middle.offset(right * (2 - half), down * (2 - half));
        let (across, along): (i32, i32) = (down * half, right * half);
        display.line(at.offset(-across, -along), at.offset(across, along), color);
    }
}

/// As much of the text as fits.
pub(super) fn shortened(display: &mut Display<'_>, text: &str, font: Font, width: i32) -> String {
    if display.text_width(text, font) <= width {
        return text.into();
    }
    let room: i32 = width - display.text_width(ELLIPSIS, font);
    let ends = text.char_indices().map(|(end, _)| end);
    let end: Option<usize> =
        ends.take_while(|&end| display.text_width(&text[..end], font) <= room).last();
    format!("{}{ELLIPSIS}", text[..end.unwrap_or(0)].trim_end())
}
