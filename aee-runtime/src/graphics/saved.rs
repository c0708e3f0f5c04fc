//! Pictures and bitmaps, as a snapshot holds them.

use aee_sdk::{Color, Size};
use serde::{Deserialize, Serialize};

use super::bitmap::{Bitmap, Pixels};
use super::blending::Texel;
use super::picture::Picture;
use crate::bounded::AtMost;
use crate::pages::{PagePool, Pages};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedBitmap {
    width: u16,
    height: u16,
    pixels: SavedPixels,
}

#[derive(Clone, Serialize, Deserialize)]
enum SavedPixels {
    Keyed(Pages),
    Direct { colors: Pages, opacities: Pages },
    Indexed { rows: Pages, bits: u8, palette: AtMost<(u16, u8), 256> },
}

impl SavedBitmap {
    fn new(size: Size, pixels: SavedPixels) -> Self {
        Self { width: size.width as u16, height: size.height as u16, pixels }
    }

    pub(crate) fn of_picture(picture: &Picture, pool: &mut PagePool) -> Self {
        Self::new(picture.size, SavedPixels::Keyed(pool.store_words(&picture.pixels)))
    }

    pub(crate) fn of(bitmap: &Bitmap, pool: &mut PagePool) -> Self {
        let pixels: SavedPixels = match &bitmap.pixels {
            Pixels::Keyed(picture) => return Self::of_picture(picture, pool),
            Pixels::Direct { colors, opacities } => SavedPixels::Direct {
                colors: pool.store_words(colors),
                opacities: pool.store(opacities),
            },
            Pixels::Indexed { rows, bits, palette } => SavedPixels::Indexed {
                rows: pool.store(rows),
                bits: *bits as u8,
                palette: palette.iter().map(|texel| (texel.color.0, texel.opacity)).collect(),
            },
        };
        Self::new(bitmap.size, pixels)
    }

    /// Gives nothing unless it has just the pixels that its size needs.
    pub(crate) fn to_bitmap(&self) -> Option<Bitmap> {
        let size = Size::new(self.width.into(), self.height.into());
        let is_allowed = |side: &i32| (1..=Picture::MAX_SIDE).contains(side);
        [size.width, size.height].iter().all(is_allowed).then_some(())?;
        let (width, height): (usize, usize) = (self.width.into(), self.height.into());
        let area: usize = width * height;
        let pixels: Pixels = match &self.pixels {
            SavedPixels::Keyed(colors) if colors.len() == 2 * area => {
                Pixels::Keyed(Picture { size, pixels: colors.to_words() })
            }
            SavedPixels::Direct { colors, opacities }
                if colors.len() == 2 * area && [0, area].contains(&opacities.len()) =>
            {
                Pixels::Direct { colors: colors.to_words(), opacities: opacities.to_bytes() }
            }
            SavedPixels::Indexed { rows, bits: bits @ (1 | 2 | 4 | 8), palette }
                if rows.len() == height * (width * usize::from(*bits)).div_ceil(8) =>
            {
                let texel = |&(color, opacity): &(u16, u8)| Texel { color: Color(color), opacity };
                let palette: Vec<Texel> = palette.0.iter().map(texel).collect();
                Pixels::Indexed { rows: rows.to_bytes(), bits: (*bits).into(), palette }
            }
            _ => return None,
        };
        Some(Bitmap::new(size, pixels))
    }

    pub(crate) fn to_picture(&self) -> Option<Picture> {
        self.to_bitmap()?.canvas().map(std::mem::take)
    }
}
