//! Lists of points as plain bytes, four a point. Reading each coordinate as a number of its own
//! would cost more than an event's budget.

use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::point::Point;

pub(crate) fn serialize<S: Serializer>(points: &[Point], serializer: S) -> Result<S::Ok, S::Error> {
    let coordinates = |point: &Point| [point.x, point.y];
    let bytes: Vec<u8> = points.iter().flat_map(coordinates).flat_map(i16::to_le_bytes).collect();
    serializer.serialize_bytes(&bytes)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, List: FromIterator<Point>>(
    input: D,
) -> Result<List, D::Error> {
    let point = |&[x_low, x_high, y_low, y_high]: &[u8; 4]| {
        Point::new(i16::from_le_bytes([x_low, x_high]), i16::from_le_bytes([y_low, y_high]))
    };
    match <&[u8]>::deserialize(input)?.as_chunks() {
        (points, []) => Ok(points.iter().map(point).collect()),
        _ => Err(D::Error::custom("part of a point")),
    }
}
