//! Points, rectangles and the exact predicates on them.
//!
//! Throughout the crate, "left" and "anticlockwise" mean from the x axis toward the y axis.

use core::fmt;
use core::ops::{Neg, Sub};

/// The largest magnitude of a coordinate in a scene, after growing. It keeps every predicate exact
/// in 64 bits.
pub const COORDINATE_LIMIT: i32 = 1_000_000;

/// A place in the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The horizontal coordinate.
    pub x: i32,
    /// The vertical coordinate.
    pub y: i32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn is_within_limit(self) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) <= COORDINATE_LIMIT as u32
    }

    #[inline(always)]
    pub(crate) fn vector(self) -> Vector {
        Vector { x: self.x.into(), y: self.y.into() }
    }

    #[inline(always)]
    pub(crate) fn to(self, other: Self) -> Vector {
        other.vector() - self.vector()
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}

/// An upright rectangle, outline included: one from 0 to 10 is 10 wide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rectangle {
    /// The corner with the least coordinates.
    pub min: Point,
    /// The corner with the greatest coordinates.
    pub max: Point,
}

impl Rectangle {
    /// The rectangle with these two opposite corners, in any order.
    #[inline]
    pub fn new(corner: Point, opposite: Point) -> Self {
        Self {
            min: Point::new(corner.x.min(opposite.x), corner.y.min(opposite.y)),
            max: Point::new(corner.x.max(opposite.x), corner.y.max(opposite.y)),
        }
    }

    /// Whether `point` lies inside or on the outline.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.min.x <= point.x
            && point.x <= self.max.x
            && self.min.y <= point.y
            && point.y <= self.max.y
    }

    pub(crate) fn has_area(&self) -> bool {
        self.min.x < self.max.x && self.min.y < self.max.y
    }

    pub(crate) fn grown(&self, margin: i32) -> Self {
        Self {
            min: Point::new(self.min.x.saturating_sub(margin), self.min.y.saturating_sub(margin)),
            max: Point::new(self.max.x.saturating_add(margin), self.max.y.saturating_add(margin)),
        }
    }

    pub(crate) fn including(&self, point: Point) -> Self {
        Self { min: Self::new(self.min, point).min, max: Self::new(self.max, point).max }
    }

    /// Anticlockwise, from `min`.
    pub(crate) fn vertices(&self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    #[inline(always)]
    pub(crate) fn touches_segment(&self, from: Point, to: Point) -> bool {
        let apart: bool = (from.x < self.min.x && to.x < self.min.x)
            || (from.x > self.max.x && to.x > self.max.x)
            || (from.y < self.min.y && to.y < self.min.y)
            || (from.y > self.max.y && to.y > self.max.y);
        !apart && self.touches_line(from, to)
    }

    #[inline(never)]
    fn touches_line(&self, from: Point, to: Point) -> bool {
        let along: Vector = from.to(to);
        let size: Vector = self.min.to(self.max);
        let twice_centre: i64 = along.cross(from.to(self.min)) + along.cross(from.to(self.max));
        twice_centre.abs() <= along.x.abs() * size.y + along.y.abs() * size.x
    }
}

/// The difference of two points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vector {
    pub x: i64,
    pub y: i64,
}

impl Vector {
    pub const EAST: Self = Self { x: 1, y: 0 };

    /// Positive when `other` points to the left of `self`.
    #[inline(always)]
    pub fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    pub fn turned_left(self) -> Self {
        Self { x: -self.y, y: self.x }
    }

    /// Whether `other` is reached by turning left through less than half a circle, or not at all.
    pub fn leads(self, other: Self) -> bool {
        let side: i64 = self.cross(other);
        side > 0 || (side == 0 && self.dot(other) > 0)
    }
}

impl Sub for Vector {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Neg for Vector {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

/// The directions swept by turning left from `first` to `last`: more than none, less than all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wedge {
    pub first: Vector,
    pub last: Vector,
}

impl Wedge {
    /// The directions in which a convex polygon lies from a point outside it, which may be just one.
    #[inline(always)]
    pub fn toward(origin: Point, polygon: &[Point]) -> Self {
        let toward: Vector = origin.to(polygon[0]);
        let mut view = Self { first: toward, last: toward };
        for vertex in &polygon[1..] {
            let ray: Vector = origin.to(*vertex);
            if ray.cross(view.first) > 0 {
                view.first = ray;
            } else if view.last.cross(ray) > 0 {
                view.last = ray;
            }
        }
        view
    }

    pub fn is_convex(&self) -> bool {
        self.first.cross(self.last) > 0
    }

    /// Whether the wedge holds the directions just to the left of `direction`.
    pub fn covers_left_of(&self, direction: Vector) -> bool {
        let from_first: bool = self.first.leads(direction);
        let from_last: bool = self.last.leads(direction);
        if self.is_convex() { from_first && !from_last } else { from_first || !from_last }
    }

    /// Whether the wedge holds the directions just to the right of `direction`.
    pub fn covers_right_of(&self, direction: Vector) -> bool {
        let to_first: bool = direction.leads(self.first);
        let to_last: bool = direction.leads(self.last);
        if self.is_convex() { to_last && !to_first } else { to_last || !to_first }
    }

    /// The least convex wedge that holds both, if there is one.
    pub fn hull(&self, other: &Self) -> Option<Self> {
        let first: Vector = if self.first.leads(other.first) { self.first } else { other.first };
        let last: Vector = if self.last.leads(other.last) { other.last } else { self.last };
        let holds = |part: &Self| -> bool {
            part.is_convex()
                && first.leads(part.first)
                && first.leads(part.last)
                && part.last.leads(last)
        };
        (holds(self) && holds(other)).then_some(Self { first, last })
    }
}
