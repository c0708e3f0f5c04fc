//! An applet's hold on an off-screen picture.

use crate::{Error, Point, Rect, Size};

/// An off-screen picture. It takes some of the applet's memory, usually 2 bytes a pixel, until it
/// is given to [`free_bitmap`](crate::Display::free_bitmap) or the applet ends.
#[derive(Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub(crate) handle: i32,
    size: Size,
}

impl Bitmap {
    pub(crate) fn from_answer(answer: i64) -> Result<Self, Error> {
        Error::check(answer)
            .map(|_| Self { handle: (answer >> 32) as i32, size: Size::unpack(answer) })
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All of it, as a rectangle at the origin.
    pub fn bounds(&self) -> Rect {
        Rect::at(Point::ORIGIN, self.size)
    }
}
