//! What the handset lends for drawing in a module's own memory.

use aee_brew_files::Decoded;
use aee_sdk::{Font, Point, Rect};

/// The handset's fonts, shapes and PNG decoder. A shape is its runs of pixels, each one row high.
pub trait Rasteriser: Sync {
    /// A character's picture.
    fn glyph(&self, font: Font, character: char) -> Glyph;

    /// The bytes of `text` that make its first line in `width`, with the break that ends it.
    fn first_line(&self, font: Font, text: &str, width: i32) -> usize;

    /// The part of a line that is inside `clip`.
    fn line(&self, clip: Rect, from: Point, to: Point) -> Vec<Rect>;

    /// The part of a polygon's inside that is inside `clip`, from the top.
    fn polygon(&self, clip: Rect, corners: &[Point]) -> Vec<Rect>;

    /// A PNG's pixels.
    ///
    /// # Errors
    /// If it is damaged, or has more than `max_pixels`.
    fn png(&self, file: &[u8], max_pixels: u64) -> Result<Decoded, String>;
}

/// One character of a font.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// Its width on the screen.
    pub advance: i32,
    /// The side of each of its dots.
    pub scale: i32,
    /// Little-endian, with the leftmost dot in the lowest bit.
    pub rows: &'static [[u8; 2]],
}
