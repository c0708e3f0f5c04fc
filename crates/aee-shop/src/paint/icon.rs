//! A title's picture, or a tile in its place.

use aee_sdk::{Align, ClassId, Color, Display, Font, Placement, Point, Rect, Size};

use super::canvas::{BAD, BAR, TEXT};
use crate::answer::{Art, Mark, Row};

const TILES: [Color; 4] =
    [Color::hex(0x3C8D5A), Color::hex(0xB5533C), Color::hex(0x6B55B0), Color::hex(0x2F7FB5)];

fn centred(size: Size, well: Rect) -> Rect {
    let corner = Point::new(well.x, well.y);
    Rect::at(corner.offset((well.width - size.width) / 2, (well.height - size.height) / 2), size)
}

/// In the middle of `well`, which has the colour `ground`.
pub(super) fn paint(display: &mut Display<'_>, row: &Row, well: Rect, ground: Color) {
    display.set_clip(Some(well));
    match &row.icon {
        Art::Pixels { width: width @ 1.., bytes } => {
            let color = |pair: &[u8; 2]| match Color(u16::from_le_bytes(*pair)) {
                Color::TRANSPARENT => ground,
                opaque => opaque,
            };
            let colors: Vec<Color> = bytes.as_chunks().0.iter().map(color).collect();
            let size = Size::new((*width).into(), (colors.len() / usize::from(*width)) as i32);
            display.write_pixels(centred(size, well), &colors);
        }
        Art::OfApplet(class) if let Ok(icon) = display.load_icon(ClassId(*class)) => {
            let Size { width, height } = icon.size();
            let step: i32 = if width.max(height) > Art::SIDE { 2 } else { 1 };
            let to: Rect = centred(Size::new(width / step, height / step), well);
            display.draw(&icon, icon.bounds(), Placement::filling(to));
            display.free_bitmap(icon);
        }
        _ => paint_tile(display, row, centred(Size::new(26, 26), well)),
    }
    display.set_clip(None);
}

fn paint_tile(display: &mut Display<'_>, row: &Row, tile: Rect) {
    let (initial, ground, ink): (String, Color, Color) = if row.mark == Mark::Failure {
        ("!".into(), BAD, BAR)
    } else {
        let shade: usize = row.title.bytes().map(usize::from).sum::<usize>() % TILES.len();
        (row.title.chars().take(1).flat_map(char::to_uppercase).collect(), TILES[shade], TEXT)
    };
    display.fill_rect(tile, ground);
    display.text_box(&initial, tile, Font::Large, ink, Align::Centre);
}
