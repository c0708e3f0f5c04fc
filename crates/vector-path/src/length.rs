//! Distances in fixed point, so that every machine compares them alike.

use core::ops::Add;

use crate::geometry::{COORDINATE_LIMIT, Point, Vector};

const FRACTION_BITS: u32 = 20;
/// The most fraction bits that a root can have while its square fits 63 bits.
const COARSE_BITS: u32 = 10;

/// A distance, good to about a millionth of a unit for each straight piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub(crate) u64);

impl Length {
    /// The length of the line through `points`. Coordinates are clamped to [`COORDINATE_LIMIT`].
    pub fn of_route(points: &[Point]) -> Self {
        let clamp = |value: i32| -> i32 { value.clamp(-COORDINATE_LIMIT, COORDINATE_LIMIT) };
        let clamped = |point: Point| -> Point { Point::new(clamp(point.x), clamp(point.y)) };
        points.windows(2).fold(Self(0), |sum: Self, piece: &[Point]| {
            sum + Self::between(clamped(piece[0]), clamped(piece[1]))
        })
    }

    /// The nearest whole number of units.
    pub fn rounded(self) -> u64 {
        (self.0 >> (FRACTION_BITS - 1)).div_ceil(2)
    }

    /// The number of units.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / f64::from(1_u32 << FRACTION_BITS)
    }

    #[inline(always)]
    pub(crate) fn between(from: Point, to: Point) -> Self {
        Self::of(from.to(to))
    }

    /// Three steps of Newton's method from a guess within 3%: far cheaper than `isqrt` when
    /// interpreted. The last step also supplies the remaining fraction bits.
    pub(crate) fn of(offset: Vector) -> Self {
        let across: i64 = offset.x.abs() << COARSE_BITS;
        let down: i64 = offset.y.abs() << COARSE_BITS;
        let long: i64 = across.max(down);
        let short: i64 = across.min(down);
        if long == 0 {
            return Self(0);
        }
        let square: i64 = long * long + short * short;
        let mut root: i64 = long.max(long - (long >> 3) + (short >> 1));
        root = (root + (square as u64 / root as u64) as i64) >> 1;
        root = (root + (square as u64 / root as u64) as i64) >> 1;
        let fine_bits: u32 = FRACTION_BITS - COARSE_BITS;
        Self(((root << fine_bits) + ((square - root * root) << (fine_bits - 1)) / root) as u64)
    }
}

impl Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}
