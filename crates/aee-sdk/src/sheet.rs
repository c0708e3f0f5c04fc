//! Many pictures in one bitmap: sprites, tile maps and an applet's own font.

use alloc::vec::Vec;

use crate::abi::raw;
use crate::{Bitmap, Blit, Display, Error, Point, Rect, Size};

/// A bitmap cut into frames of one size, numbered row by row from 0.
///
/// ```
/// # use aee_sdk::{Blit, Display, Error, Point, Size};
/// # fn paint(display: &mut Display) -> Result<(), Error> {
/// let sheet = display.load_sheet("world.png", Size::new(8, 8))?;
/// let map: [u8; 8] = [0, 0, 0, 2, 1, 1, 1, 1];
/// display.tiles(&sheet, &map, 4, Point::ORIGIN);
/// display.sprite(&sheet, 5, Point::new(8, 0), Blit::FLIP_X);
/// # Ok(())
/// # }
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Sheet {
    bitmap: Bitmap,
    frame: Size,
    columns: i32,
}

impl Sheet {
    /// Cuts `bitmap` into frames of this size.
    pub fn new(bitmap: Bitmap, frame: Size) -> Self {
        Self { columns: (bitmap.size().width / frame.width.max(1)).max(1), bitmap, frame }
    }

    /// Where a frame is in the bitmap, as [`Display::draw`] wants to know.
    pub fn frame(&self, number: u16) -> Rect {
        let (column, row): (i32, i32) =
            (i32::from(number) % self.columns, i32::from(number) / self.columns);
        Rect::at(Point::new(column * self.frame.width, row * self.frame.height), self.frame)
    }

    /// The whole of it.
    pub fn bitmap(&self) -> &Bitmap {
        &self.bitmap
    }

    /// The whole of it, for [`Display::free_bitmap`].
    pub fn into_bitmap(self) -> Bitmap {
        self.bitmap
    }
}

/// A font whose characters are the frames of a [`Sheet`].
#[derive(Debug, PartialEq, Eq)]
pub struct BitmapFont {
    sheet: Sheet,
    /// In order of character.
    glyphs: Vec<Glyph>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Glyph {
    character: char,
    /// Its width is also how far the next character is from it.
    part: Rect,
}

impl BitmapFont {
    /// `characters` names the frames in order. Any other character is a blank as wide as a frame.
    pub fn new(sheet: Sheet, characters: &str) -> Self {
        let mut glyphs: Vec<Glyph> = Vec::new();
        for (character, number) in characters.chars().zip(0..=u16::MAX) {
            let place: usize = glyphs.partition_point(|glyph| glyph.character <= character);
            glyphs.insert(place, Glyph { character, part: sheet.frame(number) });
        }
        Self { sheet, glyphs }
    }

    /// Has these characters take only the left `width` pixels of their frames.
    #[must_use]
    pub fn with_width(mut self, characters: &str, width: i32) -> Self {
        for glyph in self.glyphs.iter_mut().filter(|glyph| characters.contains(glyph.character)) {
            glyph.part.width = width;
        }
        self
    }

    /// Its bitmap, which [`Display::set_bitmap_palette`] can give another colour.
    pub fn bitmap(&self) -> &Bitmap {
        &self.sheet.bitmap
    }

    /// The width of one line of text.
    pub fn width(&self, text: &str) -> i32 {
        text.chars().map(|character| self.advance(self.part(character))).sum()
    }

    fn part(&self, character: char) -> Option<Rect> {
        let place = self.glyphs.binary_search_by_key(&character, |glyph| glyph.character);
        Some(self.glyphs[place.ok()?].part)
    }

    fn advance(&self, part: Option<Rect>) -> i32 {
        part.map_or(self.sheet.frame.width, |part| part.width)
    }
}

impl Display<'_> {
    /// Loads a PNG resource as [`Self::load_image`] does, and cuts it into frames of this size.
    ///
    /// # Errors
    /// As [`Self::load_image`].
    pub fn load_sheet(&mut self, resource: &str, frame: Size) -> Result<Sheet, Error> {
        Ok(Sheet::new(self.load_image(resource)?, frame))
    }

    /// Draws a frame with its top left at `to`. Transparent pixels are left out.
    pub fn sprite(&mut self, sheet: &Sheet, number: u16, to: Point, flip: Blit) {
        self.blit(&sheet.bitmap, sheet.frame(number), to, flip | Blit::TRANSPARENT);
    }

    /// Draws a map of `columns` tiles a row, with its top left at `to`. As in Tiled, tile 0 is
    /// empty and tile 1 is the sheet's first frame.
    ///
    /// Only what is inside the clip costs anything, so scroll by giving the whole map each time.
    pub fn tiles(&mut self, sheet: &Sheet, tiles: &[u8], columns: usize, to: Point) {
        let Size { width, height } = sheet.frame;
        raw::draw_tiles(
            self.host,
            sheet.bitmap.handle,
            width,
            height,
            columns as i32,
            to.x,
            to.y,
            tiles,
        );
    }

    /// Writes one line of text with its top left at `at`, and returns its width.
    pub fn bitmap_text(&mut self, text: &str, at: Point, font: &BitmapFont) -> i32 {
        let mut width: i32 = 0;
        for part in text.chars().map(|character| font.part(character)) {
            if let Some(part) = part {
                self.blit(font.bitmap(), part, at.offset(width, 0), Blit::TRANSPARENT);
            }
            width = width.saturating_add(font.advance(part));
        }
        width
    }
}
