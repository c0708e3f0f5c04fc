//! Places along a Z-order curve, on which neighbours mostly lie close together.

use crate::geometry::Point;

/// Makes each part positive. Its bits alternate, so that no coarse cut runs close by zero.
const BIAS: i64 = 0x55_5555;

pub(crate) fn curve_place(point: Point) -> u128 {
    interleave([0, 0, point.x.into(), point.y.into()])
}

/// Each part is a sum or a difference of two coordinates. The result takes 96 bits.
pub(crate) fn interleave(parts: [i64; 4]) -> u128 {
    parts.into_iter().fold(0, |place: u128, part: i64| place << 1 | spread((part + BIAS) as u32))
}

/// Puts three zeros between the bits of a number.
fn spread(number: u32) -> u128 {
    let half = |bits: u16| -> u128 {
        let mut bits: u64 = bits.into();
        bits = (bits | bits << 24) & 0x0000_00FF_0000_00FF;
        bits = (bits | bits << 12) & 0x000F_000F_000F_000F;
        bits = (bits | bits << 6) & 0x0303_0303_0303_0303;
        ((bits | bits << 3) & 0x1111_1111_1111_1111).into()
    };
    half((number >> 16) as u16) << 64 | half(number as u16)
}
