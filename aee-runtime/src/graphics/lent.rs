//! The handset's fonts, shapes and PNG decoder, lent for drawing in a BREW module's memory.

use aee_brew::{Glyph, Rasteriser};
use aee_brew_files::{Decoded, Texel};
use aee_sdk::{Font, Point, Rect};

use super::font::Face;
use super::shapes::{Shape, Span};
use super::{blending, png};

pub(crate) struct HandsetRasteriser;

fn runs(clip: Rect, trace: impl FnOnce(&mut Shape)) -> Vec<Rect> {
    let mut shape: Shape = Shape::default().within(clip);
    trace(&mut shape);
    let run = |&Span { y, left, right }: &Span| Rect::new(left, y, right - left, 1);
    shape.spans.iter().map(run).filter(|run| !run.is_empty()).collect()
}

impl Rasteriser for HandsetRasteriser {
    fn glyph(&self, font: Font, character: char) -> Glyph {
        Face::of(font).lend(character)
    }

    fn first_line(&self, font: Font, text: &str, width: i32) -> usize {
        Face::of(font).first_line(text, width)
    }

    fn line(&self, clip: Rect, from: Point, to: Point) -> Vec<Rect> {
        runs(clip, |shape| shape.trace_line(from, to))
    }

    fn polygon(&self, clip: Rect, corners: &[Point]) -> Vec<Rect> {
        runs(clip, |shape| shape.trace_polygon(corners))
    }

    fn png(&self, file: &[u8], max_pixels: u64) -> Result<Decoded, String> {
        let (size, texels) = png::texels(file, max_pixels).map_err(|error| error.to_string())?;
        let texel = |blending::Texel { color, opacity }| Texel { color, opacity };
        Ok(Decoded { size, pixels: texels.into_iter().map(texel).collect() })
    }
}
