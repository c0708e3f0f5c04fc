//! The screen's two buffers.
//!
//! To an applet, an update copies the back buffer to the screen. Most then paint it all again, so
//! the two change places instead, and only the rows that are not painted over are copied back.

use std::ops::Range;

use super::picture::Picture;
use crate::digest::XXH3;

pub(crate) struct Screen {
    back: Picture,
    shown: Picture,
    /// The digest of what is shown, until the back buffer changes.
    digest: Option<u64>,
    /// Then the back buffer's pixels are really those of `shown`.
    is_swapped: bool,
}

impl Screen {
    pub(crate) fn new(shown: Picture, back: Picture) -> Self {
        Self { back, shown, digest: None, is_swapped: false }
    }

    pub(crate) fn shown(&self) -> &Picture {
        &self.shown
    }

    pub(crate) fn back(&self) -> &Picture {
        if self.is_swapped { &self.shown } else { &self.back }
    }

    pub(crate) fn is_swapped(&self) -> bool {
        self.is_swapped
    }

    pub(crate) fn replace_back(&mut self, back: Picture) {
        (self.back, self.digest, self.is_swapped) = (back, None, false);
    }

    /// The back buffer, for a caller who will write every pixel of the rows `covered`.
    pub(crate) fn back_mut(&mut self, covered: Range<i32>) -> &mut Picture {
        self.digest = None;
        if std::mem::take(&mut self.is_swapped) {
            let row_start = |y: i32| -> usize { (y * self.shown.size.width) as usize };
            for kept in
                [0..row_start(covered.start), row_start(covered.end)..self.shown.pixels.len()]
            {
                self.back.pixels[kept.clone()].copy_from_slice(&self.shown.pixels[kept]);
            }
        }
        &mut self.back
    }

    /// Shows the back buffer, and answers the frame's digest.
    pub(crate) fn update(&mut self) -> u64 {
        *self.digest.get_or_insert_with(|| {
            self.is_swapped = self.back.size == self.shown.size;
            if self.is_swapped {
                std::mem::swap(&mut self.back, &mut self.shown);
            } else {
                self.shown.show(&self.back);
            }
            XXH3(self.shown.bytes())
        })
    }
}
