//! An applet's off-screen picture, in any of its forms, and plain copies from it.

use aee_sdk::{Blend, Blit, Color, Point, Rect, Size};

use super::blending::{OPAQUE, Texel};
use super::picture::{Picture, area};
use super::shapes::{self, Span};

pub(crate) struct Bitmap {
    pub(super) size: Size,
    pub(super) pixels: Pixels,
    /// Whether some pixel may be neither clear nor opaque.
    pub is_translucent: bool,
    /// Rises whenever its pixels or its palette may have changed.
    pub(super) revision: u64,
}

pub(super) enum Pixels {
    /// Magenta is transparent. Only this form can be drawn on.
    Keyed(Picture),
    /// With no opacities, it is all opaque.
    Direct { colors: Vec<u16>, opacities: Vec<u8> },
    /// As in a PNG: each row starts on a byte, and a byte's first pixel is its highest.
    Indexed { rows: Vec<u8>, bits: usize, palette: Vec<Texel> },
}

impl From<Picture> for Bitmap {
    fn from(picture: Picture) -> Self {
        Self::new(picture.size(), Pixels::Keyed(picture))
    }
}

impl Bitmap {
    pub(super) fn new(size: Size, pixels: Pixels) -> Self {
        let is_partial = |opacity: u8| -> bool { opacity != 0 && opacity != OPAQUE };
        let is_translucent: bool = match &pixels {
            Pixels::Keyed(_) => false,
            Pixels::Direct { opacities, .. } => opacities.iter().copied().any(is_partial),
            Pixels::Indexed { palette, .. } => {
                palette.iter().any(|texel| is_partial(texel.opacity))
            }
        };
        Self { size, pixels, is_translucent, revision: 0 }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::at(Point::ORIGIN, self.size)
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        match &self.pixels {
            Pixels::Keyed(_) => 2 * area(self.bounds()),
            Pixels::Direct { colors, opacities } => (2 * colors.len() + opacities.len()) as u64,
            Pixels::Indexed { rows, palette, .. } => (rows.len() + 3 * palette.len()) as u64,
        }
    }

    pub(crate) fn canvas(&mut self) -> Option<&mut Picture> {
        self.revision += 1;
        match &mut self.pixels {
            Pixels::Keyed(picture) => Some(picture),
            _ => None,
        }
    }

    /// It is empty unless the bitmap is indexed.
    pub(crate) fn palette(&mut self) -> Vec<&mut Color> {
        self.revision += 1;
        match &mut self.pixels {
            Pixels::Indexed { palette, .. } => {
                palette.iter_mut().map(|texel| &mut texel.color).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The pixel must be inside the bitmap.
    #[inline]
    pub(super) fn texel(&self, x: i32, y: i32) -> Texel {
        let (x, y, width): (usize, usize, usize) =
            (x as usize, y as usize, self.size.width as usize);
        match &self.pixels {
            Pixels::Keyed(picture) => {
                let color = Color(picture.pixels[y * width + x]);
                Texel { color, opacity: if color == Color::TRANSPARENT { 0 } else { OPAQUE } }
            }
            Pixels::Direct { colors, opacities } => Texel {
                color: Color(colors[y * width + x]),
                opacity: opacities.get(y * width + x).copied().unwrap_or(OPAQUE),
            },
            Pixels::Indexed { rows, bits, palette } => {
                let byte: u8 = rows[y * (width * bits).div_ceil(8) + x * bits / 8];
                let index: u8 = (byte << (x * bits % 8)) >> (8 - bits);
                palette.get(usize::from(index)).copied().unwrap_or_default()
            }
        }
    }

    /// Copies what lands on `visible` when `part` is placed at `to`.
    pub(super) fn blit(&self, onto: &mut Picture, visible: Rect, part: Rect, to: Point, how: Blit) {
        if let Pixels::Keyed(source) = &self.pixels {
            return onto.blit(visible, source, part, to, how);
        }
        let least_opacity: u8 = if how.contains(Blit::TRANSPARENT) { 0 } else { OPAQUE };
        for span in shapes::rows(visible) {
            let down: i32 = span.y - to.y;
            let y: i32 =
                if how.contains(Blit::FLIP_Y) { part.bottom() - 1 - down } else { part.y + down };
            for (pixel, across) in onto.span_mut(span).iter_mut().zip(span.left - to.x..) {
                let x: i32 = if how.contains(Blit::FLIP_X) {
                    part.right() - 1 - across
                } else {
                    part.x + across
                };
                let Texel { color, opacity } = self.texel(x, y);
                Texel { color, opacity: opacity.max(least_opacity) }.lay_over(pixel, Blend::Normal);
            }
        }
    }

    /// Fills spans from endless copies of `tile`, one of which is at `origin`.
    pub(super) fn tile(&self, onto: &mut Picture, spans: &[Span], tile: Rect, origin: Point) {
        let origin = Point::new(origin.x.rem_euclid(tile.width), origin.y.rem_euclid(tile.height));
        for &span in spans {
            let y: i32 = tile.y + (span.y - origin.y).rem_euclid(tile.height);
            let first: i32 = tile.x + (span.left - origin.x).rem_euclid(tile.width);
            let columns = (first..tile.right()).chain((tile.x..tile.right()).cycle());
            for (pixel, x) in onto.span_mut(span).iter_mut().zip(columns) {
                self.texel(x, y).lay_over(pixel, Blend::Normal);
            }
        }
    }
}
