//! Points to and from those of `glam` and `mint`.

use thiserror::Error;

use crate::geometry::{COORDINATE_LIMIT, Point};

/// Why a pair of floats is no [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a coordinate is not a number within the limit of {COORDINATE_LIMIT}")]
#[non_exhaustive]
pub struct OutOfRange;

/// Halves go away from zero. `f64::round` would need `std`.
fn nearest(coordinate: f64) -> Result<i32, OutOfRange> {
    let whole: i32 = coordinate as i32;
    let rounded: i32 = whole.saturating_add((2.0 * (coordinate - f64::from(whole))) as i32);
    let is_sound: bool = !coordinate.is_nan() && rounded.unsigned_abs() <= COORDINATE_LIMIT as u32;
    is_sound.then_some(rounded).ok_or(OutOfRange)
}

macro_rules! convert {
    (whole: $($whole:ty),+; float: $($float:ty),+) => {
        $(impl From<$whole> for Point {
            fn from(point: $whole) -> Self {
                Self::new(point.x, point.y)
            }
        }

        impl From<Point> for $whole {
            fn from(point: Point) -> Self {
                [point.x, point.y].into()
            }
        })+

        $(/// Rounds to the nearest point.
        impl TryFrom<$float> for Point {
            type Error = OutOfRange;

            fn try_from(point: $float) -> Result<Self, OutOfRange> {
                Ok(Self::new(nearest(point.x.into())?, nearest(point.y.into())?))
            }
        }

        /// Exact within [`COORDINATE_LIMIT`].
        impl From<Point> for $float {
            fn from(point: Point) -> Self {
                [point.x as _, point.y as _].into()
            }
        })+
    };
}

#[cfg(feature = "glam")]
convert!(whole: glam::IVec2; float: glam::Vec2, glam::DVec2);
#[cfg(feature = "mint")]
convert!(
    whole: mint::Point2<i32>, mint::Vector2<i32>;
    float: mint::Point2<f32>, mint::Vector2<f32>, mint::Point2<f64>, mint::Vector2<f64>
);

#[cfg(feature = "mint")]
impl mint::IntoMint for Point {
    type MintType = mint::Point2<i32>;
}
