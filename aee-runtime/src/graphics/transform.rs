//! A part of a bitmap, scaled and turned. Each pixel takes the texel under its centre.

use std::ops::Range;

use aee_sdk::{Blit, Placement, Rect};

use super::bitmap::Bitmap;
use super::blending::{OPAQUE, Texel};
use super::picture::Picture;
use super::shapes::{self, Span};

/// A side of the placed rectangle. Distances are in half pixels, with 16 bits after the point.
struct Axis {
    /// How far along it the target's first pixel is, and how that changes from pixel to pixel.
    origin: i64,
    per_column: i64,
    per_row: i64,
    length: i64,
    /// Texels for each unit of distance, with 48 bits after the point.
    scale: u64,
    texels: Range<i32>,
    is_flipped: bool,
}

impl Axis {
    fn new(to: Rect, (x, y): (i64, i64), side: i32, texels: Range<i32>, is_flipped: bool) -> Self {
        let from_centre =
            |start: i32, side: i32| -> i64 { 1 - 2 * i64::from(start) - i64::from(side) };
        let length: i64 = i64::from(side) << 17;
        Self {
            origin: from_centre(to.x, to.width) * x + from_centre(to.y, to.height) * y + length / 2,
            per_column: 2 * x,
            per_row: 2 * y,
            length,
            scale: ((texels.len() as u64) << 48).div_ceil(length as u64),
            texels,
            is_flipped,
        }
    }

    fn distance(&self, x: i32, y: i32) -> i64 {
        self.origin + i64::from(x) * self.per_column + i64::from(y) * self.per_row
    }

    /// The columns of a row whose distance is within the side.
    fn columns(&self, y: i32) -> Range<i64> {
        let (start, step): (i64, i64) = (self.distance(0, y), self.per_column.abs());
        // Seen from the other end of the side, distances that fall rise.
        let start: i64 = if self.per_column < 0 { self.length - 1 - start } else { start };
        match step {
            0 if (0..self.length).contains(&start) => i64::MIN..i64::MAX,
            0 => 0..0,
            _ => -start.div_euclid(step)..(self.length - 1 - start).div_euclid(step) + 1,
        }
    }

    #[inline]
    fn texel(&self, distance: i64) -> i32 {
        let Range { start, end } = self.texels;
        let along: i32 = (((distance as u64 * self.scale) >> 48) as i32).min(end - start - 1);
        if self.is_flipped { end - 1 - along } else { start + along }
    }
}

pub(crate) struct Transform {
    across: Axis,
    down: Axis,
    spans: Vec<Span>,
    rows: u64,
    placement: Placement,
}

impl Transform {
    pub(crate) const MAX_SIDE: i32 = 32_767;

    /// `part` and the placement's rectangle must not be empty.
    pub(crate) fn new(clip: Rect, part: Rect, placement: Placement) -> Self {
        let Placement { to, angle, flip, .. } = placement;
        let (sin, cos): (i64, i64) = (angle.sin().into(), angle.cos().into());
        let across =
            Axis::new(to, (cos, sin), to.width, part.x..part.right(), flip.contains(Blit::FLIP_X));
        let down = Axis::new(
            to,
            (-sin, cos),
            to.height,
            part.y..part.bottom(),
            flip.contains(Blit::FLIP_Y),
        );
        let margin = |own: i32, other: i32| -> i32 {
            let turned: i64 =
                (i64::from(own) * cos.abs() + i64::from(other) * sin.abs() + 0xFFFF) >> 16;
            (turned as i32 - own + 1).div_euclid(2) + i32::from(sin * cos != 0)
        };
        let (left, top): (i32, i32) = (margin(to.width, to.height), margin(to.height, to.width));
        let bounds: Rect = clip.intersection(Rect::new(
            to.x.saturating_sub(left),
            to.y.saturating_sub(top),
            to.width + 2 * left,
            to.height + 2 * top,
        ));
        let spans = shapes::rows(bounds).filter_map(|Span { y, left, right }| {
            let (one, other): (Range<i64>, Range<i64>) = (across.columns(y), down.columns(y));
            let left: i64 = one.start.max(other.start).max(left.into());
            let right: i64 = one.end.min(other.end).min(right.into());
            (left < right).then_some(Span { y, left: left as i32, right: right as i32 })
        });
        let spans: Vec<Span> = spans.collect();
        Self { across, down, spans, rows: shapes::rows(bounds).count() as u64, placement }
    }

    /// The pixels that it covers. A sliver counts its rows instead, so that no work is free.
    pub(crate) fn pixel_count(&self) -> u64 {
        self.spans.iter().map(|span| (span.right - span.left) as u64).sum::<u64>().max(self.rows)
    }

    pub(crate) fn draw(&self, onto: &mut Picture, source: &Bitmap) {
        let Placement { tint, tint_amount, blend, opacity, .. } = self.placement;
        for &span in &self.spans {
            let mut across: i64 = self.across.distance(span.left, span.y);
            let mut down: i64 = self.down.distance(span.left, span.y);
            for pixel in onto.span_mut(span) {
                let mut texel: Texel =
                    source.texel(self.across.texel(across), self.down.texel(down));
                if tint_amount > 0 {
                    texel.color = texel.color.mix(tint, tint_amount);
                }
                if opacity < OPAQUE {
                    texel.opacity = (u16::from(texel.opacity) * u16::from(opacity) / 255) as u8;
                }
                texel.lay_over(pixel, blend);
                across += self.across.per_column;
                down += self.down.per_column;
            }
        }
    }
}
