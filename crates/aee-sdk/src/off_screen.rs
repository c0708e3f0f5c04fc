//! Off-screen pictures, from their making to their end.

use alloc::vec;
use alloc::vec::Vec;

use crate::abi::raw;
use crate::{Bitmap, ClassId, Color, Display, Error, Size};

impl Display<'_> {
    /// Decodes a PNG resource that can then be drawn on. Pixels less than half opaque become [`Color::TRANSPARENT`].
    ///
    /// # Errors
    /// [`Error::ResourceNotFound`], [`Error::InvalidFormat`], or as [`Self::create_bitmap`].
    pub fn load_bitmap(&mut self, resource: &str) -> Result<Bitmap, Error> {
        Bitmap::from_answer(raw::load_bitmap(self.host, resource.as_bytes()))
    }

    /// Decodes a PNG resource as it is, with its real transparency, so magenta is a colour too.
    ///
    /// An indexed PNG keeps its palette, and takes its own 1, 2, 4 or 8 bits a pixel. Any other
    /// takes 2 bytes a pixel, or 3 with transparency. An image cannot be drawn on.
    ///
    /// # Errors
    /// As [`Self::load_bitmap`].
    pub fn load_image(&mut self, resource: &str) -> Result<Bitmap, Error> {
        Bitmap::from_answer(raw::load_image(self.host, resource.as_bytes()))
    }

    /// An indexed image's colours. Any other bitmap has none.
    pub fn bitmap_palette(&mut self, image: &Bitmap) -> Vec<Color> {
        let bytes: i64 = raw::read_palette(self.host, image.handle, &mut []);
        let mut colors: Vec<Color> = vec![Color::BLACK; bytes.max(0) as usize / 2];
        raw::read_palette(self.host, image.handle, raw::bytes_of_mut(&mut colors));
        colors
    }

    /// Swaps an indexed image's colours, from index `first`. Each keeps its transparency.
    pub fn set_bitmap_palette(&mut self, image: &Bitmap, first: u8, colors: &[Color]) {
        raw::set_palette(self.host, image.handle, first.into(), raw::bytes_of(colors));
    }

    /// Decodes an installed applet's icon.
    ///
    /// # Errors
    /// [`Error::ClassNotSupported`], or as [`Self::load_bitmap`].
    pub fn load_icon(&mut self, applet: ClassId) -> Result<Bitmap, Error> {
        Bitmap::from_answer(raw::load_icon(self.host, applet.0 as i32))
    }

    /// Makes a bitmap filled with [`Color::TRANSPARENT`].
    ///
    /// # Errors
    /// [`Error::BadParameter`] unless each side is 1 to 2,048 pixels; [`Error::NoMemory`] past the
    /// applet's memory or 256 bitmaps.
    pub fn create_bitmap(&mut self, size: Size) -> Result<Bitmap, Error> {
        Bitmap::from_answer(raw::create_bitmap(self.host, size.width, size.height))
    }

    /// Gives a bitmap's memory back.
    pub fn free_bitmap(&mut self, bitmap: Bitmap) {
        raw::free_bitmap(self.host, bitmap.handle);
    }

    /// Sends what `draw` draws to a bitmap, then makes the screen the target again, with no clip.
    pub fn draw_on<T>(&mut self, bitmap: &mut Bitmap, draw: impl FnOnce(&mut Self) -> T) -> T {
        raw::set_target(self.host, bitmap.handle);
        let drawn: T = draw(self);
        raw::set_target(self.host, 0);
        drawn
    }
}
