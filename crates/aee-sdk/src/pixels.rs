//! Pixels in bulk, to and from the applet's own memory.

use crate::abi::raw;
use crate::{Color, Display, Rect};

/// Each call costs one cycle a pixel. Buffers go row by row from the top left, and one that is
/// too short for its area is dropped with a warning.
impl Display<'_> {
    /// Sets the pixels of `area`.
    ///
    /// ```
    /// # use aee_sdk::{Color, Display, Rect};
    /// # fn paint(display: &mut Display) {
    /// let ramp: [Color; 120] = core::array::from_fn(|x| Color::rgb(2 * x as u8, 0, 0));
    /// display.write_pixels(Rect::new(0, 40, 120, 1), &ramp);
    /// # }
    /// ```
    pub fn write_pixels(&mut self, area: Rect, colors: &[Color]) {
        let Rect { x, y, width, height } = area;
        raw::write_pixels(self.host, x, y, width, height, raw::bytes_of(colors));
    }

    /// Reads the pixels of `area`. Where it is outside the clip, `colors` stays as it was.
    pub fn read_pixels(&mut self, area: Rect, colors: &mut [Color]) {
        let Rect { x, y, width, height } = area;
        raw::read_pixels(self.host, x, y, width, height, raw::bytes_of_mut(colors));
    }

    /// Sets the pixels of `area` to colours of the applet's [palette](Self::set_palette).
    pub fn write_indexed(&mut self, area: Rect, indices: &[u8]) {
        let Rect { x, y, width, height } = area;
        raw::write_indexed(self.host, x, y, width, height, indices);
    }

    /// Sets the whole screen, whatever the clip, and shows it as one frame.
    pub fn present(&mut self, colors: &[Color]) {
        raw::present(self.host, raw::bytes_of(colors));
    }

    /// As [`Self::present`], with colours of the applet's [palette](Self::set_palette).
    pub fn present_indexed(&mut self, indices: &[u8]) {
        raw::present_indexed(self.host, indices);
    }

    /// Sets colours of the applet's palette, from index `first`. Until then, an index is 3 bits of
    /// red, 3 of green and 2 of blue. What has been drawn does not change.
    pub fn set_palette(&mut self, first: u8, colors: &[Color]) {
        raw::set_palette(self.host, 0, first.into(), raw::bytes_of(colors));
    }
}
