//! Drawing on bitmaps in a module's own memory, at the prices of the handset's own drawing.

pub(crate) mod format;
pub(crate) mod pictures;
pub(crate) mod shapes;
pub(crate) mod surface;
pub(crate) mod text;

use aee_sdk::Rect;

pub(crate) fn pixels_in(rect: Rect) -> u64 {
    rect.width.max(0) as u64 * rect.height.max(0) as u64
}

pub(crate) fn inset(rect: Rect, across: i32, down: i32) -> Rect {
    Rect::new(rect.x + across, rect.y + down, rect.width - 2 * across, rect.height - 2 * down)
}

/// The top, left, bottom and right edges of a rectangle. None overlaps another.
pub(crate) fn edges(rect @ Rect { x, y, width, height }: Rect) -> [Rect; 4] {
    let [bottom, right]: [i32; 2] = [(rect.bottom() - 1).max(y + 1), (rect.right() - 1).max(x + 1)];
    let sides = [
        (x, y, width, 1),
        (x, y + 1, 1, height - 2),
        (x, bottom, width, 1),
        (right, y + 1, 1, height - 2),
    ];
    sides.map(|(x, y, width, height)| Rect::new(x, y, width, height).intersection(rect))
}
