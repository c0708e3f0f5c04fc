//! Positions in the world, in fixed point.

use std::ops::{Add, AddAssign, Neg, Sub};

use tank_level_format::Point;

/// World units in one pixel of the map. A larger screen magnifies the map's pixels.
pub const PIXEL: i32 = 256;
/// The length of a vector that stands for a direction alone.
pub const UNIT: i32 = 1 << 14;

/// A position or a displacement in world units, with `y` growing down the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vector {
    pub x: i32,
    pub y: i32,
}

impl Vector {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn pixels(x: i32, y: i32) -> Self {
        Self::new(x * PIXEL, y * PIXEL)
    }

    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// Positive when `other` lies clockwise of this vector.
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    /// How far this vector reaches along a direction of length `UNIT`.
    pub fn along(self, direction: Self) -> i32 {
        (self.dot(direction) / i64::from(UNIT)) as i32
    }

    pub fn length_squared(self) -> i64 {
        self.dot(self)
    }

    pub fn length(self) -> i32 {
        self.length_squared().unsigned_abs().isqrt() as i32
    }

    /// Whether its length is at most `radius`.
    pub fn within(self, radius: i32) -> bool {
        self.length_squared() <= i64::from(radius) * i64::from(radius)
    }

    pub fn scaled(self, numerator: i32, denominator: i32) -> Self {
        let scale = |value: i32| -> i32 {
            (i64::from(value) * i64::from(numerator) / i64::from(denominator)) as i32
        };
        Self::new(scale(self.x), scale(self.y))
    }

    /// The same direction at another length. The zero vector stays as it is.
    pub fn with_length(self, length: i32) -> Self {
        self.scaled(length, self.length().max(1))
    }

    /// This vector after a quarter turn clockwise.
    pub fn rightward(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The top left and bottom right corners of the box round both points.
    pub fn box_with(self, other: Self) -> (Self, Self) {
        (
            Self::new(self.x.min(other.x), self.y.min(other.y)),
            Self::new(self.x.max(other.x), self.y.max(other.y)),
        )
    }

    /// The nearest point of the rectangle from `low` to `high`.
    pub fn clamped(self, low: Self, high: Self) -> Self {
        Self::new(self.x.max(low.x).min(high.x), self.y.max(low.y).min(high.y))
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self::pixels(point.x.into(), point.y.into())
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Neg for Vector {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
