//! Drawing with the `embedded-graphics` crate.

use core::convert::Infallible;

use embedded_graphics_core::Pixel;
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{self, OriginDimensions};
use embedded_graphics_core::pixelcolor::{IntoStorage, Rgb565};
use embedded_graphics_core::primitives::Rectangle;

use crate::{Color, Display, Rect, Size};

/// A [`Display`] as an `embedded-graphics` draw target. It needs the `embedded-graphics` feature.
///
/// That crate works pixel by pixel inside the applet, so it costs far more cycles than the
/// display's own shapes. Draw once on a [`Bitmap`](crate::Bitmap), and blit that.
pub struct Graphics<'a, 'd> {
    display: &'a mut Display<'d>,
    size: Size,
}

impl<'a, 'd> Graphics<'a, 'd> {
    /// Draws where `display` now does. `size` is that of the screen or the bitmap.
    pub fn new(display: &'a mut Display<'d>, size: Size) -> Self {
        Self { display, size }
    }
}

impl OriginDimensions for Graphics<'_, '_> {
    fn size(&self) -> geometry::Size {
        geometry::Size::new(self.size.width.max(0) as u32, self.size.height.max(0) as u32)
    }
}

impl DrawTarget for Graphics<'_, '_> {
    type Color = Rgb565;
    type Error = Infallible;

    /// Each run of one colour along a row is one host call.
    fn draw_iter<Pixels: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: Pixels,
    ) -> Result<(), Infallible> {
        let mut pixels = pixels.into_iter().peekable();
        while let Some(Pixel(start, color)) = pixels.next() {
            let mut run = Rect::new(start.x, start.y, 1, 1);
            while pixels
                .next_if_eq(&Pixel(geometry::Point::new(run.right(), run.y), color))
                .is_some()
            {
                run.width += 1;
            }
            self.display.fill_rect(run, Color(color.into_storage()));
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb565) -> Result<(), Infallible> {
        let [width, height]: [i32; 2] =
            [area.size.width, area.size.height].map(|side| side.try_into().unwrap_or(i32::MAX));
        self.display.fill_rect(
            Rect::new(area.top_left.x, area.top_left.y, width, height),
            Color(color.into_storage()),
        );
        Ok(())
    }
}
