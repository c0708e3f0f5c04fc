//! The handset's fonts, shapes and PNG decoder, lent for drawing in a BREW module's memory.

use aee_brew::{Decoded, Glyph, Rasteriser, Texel};
use aee_sdk::{Font, Point, Rect};

use super::font::Face;
use super::shapes::{Shape, Span};
use super::{blending, png};

pub(crate) struct HandsetRasteriser;

fn runs(shape: &Shape) -> Vec<Rect> {
    shape.spans.iter().map(|&Span { y, left, right }| Rect::new(left, y, right - left, 1)).collect()
}

impl Rasteriser for HandsetRasteriser {
    fn glyph(&self, font: Font, character: char) -> Glyph {
        Face::of(font).lend(character)
    }

    fn first_line(&self, font: Font, text: &str, width: i32) -> usize {
        Face::of(font).first_line(text, width)
    }

    fn line(&self, clip: Rect, from: Point, to: Point) -> Vec<Rect> {
        runs(&Shape::line(clip, from, to))
    }

    fn polygon(&self, clip: Rect, corners: &[Point]) -> Vec<Rect> {
        runs(&Shape::polygon(clip, corners))
    }

    fn png(&self, file: &[u8], max_pixels: u64) -> Result<Decoded, String> {
        let (size, texels) = png::texels(file, max_pixels).map_err(|error| error.to_string())?;
        let texel = |blending::Texel { color, opacity }| Texel { color, opacity };
        Ok(Decoded { size, pixels: texels.into_iter().map(texel).collect() })
    }
}
