//! The pictures, and the palette swaps that recolour them. `assets/art.py` lays them out.

use aee_sdk::{Bitmap, BitmapFont, Blit, Color, Display, Error, Point, Rect, Sheet, Size};

use crate::tile;

pub const SCREEN: Rect = Rect::new(0, 0, 120, 160);
pub const INK: Color = Color::hex(0x1E1630);
pub const CREAM: Color = Color::hex(0xFFF6E0);
pub const GOLD: Color = Color::hex(0xFFD040);
pub const DIM: Color = Color::hex(0xA8A0C8);

const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/>*.:!";
/// A look recolours this many of the tiles' colours, and then this many of the backdrop's.
const GROUND_COLORS: usize = 6;
const SKY_COLORS: usize = 13;
/// The sparks' colours, which follow the ground's and take turns.
const TWINKLE: [Color; 3] = [Color::WHITE, Color::hex(0xFFE860), Color::hex(0xFFC030)];
/// For each layer: its part of `backdrop.png`, its top on the screen, and how far away it is.
const LAYERS: [(Rect, i32, i32); 3] = [
    (Rect::new(0, 160, 120, 32), 28, 8),
    (Rect::new(0, 192, 120, 96), 64, 4),
    (Rect::new(0, 288, 120, 64), 96, 2),
];

pub struct Art {
    pub tiles: Sheet,
    pub sprites: Sheet,
    pub logo: Bitmap,
    backdrop: Bitmap,
    font: BitmapFont,
    looks: Vec<Color>,
}

impl Art {
    pub fn load(display: &mut Display) -> Result<Self, Error> {
        let swatches: Bitmap = display.load_image("looks.png")?;
        let looks: Vec<Color> = display.bitmap_palette(&swatches);
        display.free_bitmap(swatches);
        let letters: Sheet = display.load_sheet("font.png", Size::new(6, 7))?;
        Ok(Self {
            tiles: display.load_sheet("tiles.png", Size::new(tile::SIDE, tile::SIDE))?,
            sprites: display.load_sheet("sprites.png", Size::new(12, 16))?,
            logo: display.load_image("logo.png")?,
            backdrop: display.load_image("backdrop.png")?,
            font: BitmapFont::new(letters, CHARACTERS).with_width(".:!", 3),
            looks,
        })
    }

    /// Sets the palettes for one frame.
    pub fn recolor(&self, display: &mut Display, look: usize, clock: u32) {
        if let Some(colors) = self.looks.chunks_exact(GROUND_COLORS + SKY_COLORS).nth(look) {
            display.set_bitmap_palette(self.tiles.bitmap(), 1, &colors[..GROUND_COLORS]);
            display.set_bitmap_palette(&self.backdrop, 1, &colors[GROUND_COLORS..]);
        }
        let mut twinkle: [Color; 3] = TWINKLE;
        twinkle.rotate_right(clock as usize / 5 % TWINKLE.len());
        display.set_bitmap_palette(self.tiles.bitmap(), 1 + GROUND_COLORS as u8, &twinkle);
    }

    /// `right` and `up` are how far the camera is from the map's bottom left.
    pub fn draw_backdrop(&self, display: &mut Display, right: i32, up: i32) {
        display.blit(&self.backdrop, SCREEN, Point::ORIGIN, Blit::empty());
        for (part, top, distance) in LAYERS {
            let to =
                Point::new(-(right / distance).rem_euclid(part.width), top + up / distance / 4);
            display.blit(&self.backdrop, part, to, Blit::TRANSPARENT);
            display.blit(&self.backdrop, part, to.offset(part.width, 0), Blit::TRANSPARENT);
        }
    }

    pub fn write(&self, display: &mut Display, text: &str, at: Point, color: Color) {
        display.set_bitmap_palette(self.font.bitmap(), 1, &[color]);
        display.bitmap_text(text, at, &self.font);
    }

    pub fn write_centred(&self, display: &mut Display, text: &str, y: i32, color: Color) {
        self.write(display, text, Point::new((SCREEN.width - self.font.width(text)) / 2, y), color);
    }

    pub fn draw_tile(&self, display: &mut Display, tile: u8, to: Point) {
        display.tiles(&self.tiles, &[tile], 1, to);
    }
}
