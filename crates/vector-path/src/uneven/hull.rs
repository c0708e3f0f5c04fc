//! Convex polygons of few vertices, anticlockwise. Two vertices make a segment.

use alloc::vec::Vec;

use crate::geometry::{COORDINATE_LIMIT, Point, Rectangle, Vector};

/// A hull with more vertices gives way to a parallelogram around it.
const MOST_VERTICES: usize = 14;

/// Appends a polygon that holds `points`, of which at least two differ.
pub fn wrap(points: &mut Vec<Point>, hulls: &mut Vec<Point>) {
    points.sort_unstable();
    points.dedup();
    let start: usize = hulls.len();
    append_chain(points.iter(), hulls);
    append_chain(points.iter().rev(), hulls);
    if hulls.len() - start > MOST_VERTICES {
        let around: [Point; 4] = parallelogram_around(&hulls[start..]);
        hulls.truncate(start);
        hulls.extend(around);
    }
}

#[inline]
pub fn sides(hull: &[Point]) -> impl Iterator<Item = (Point, Point)> + '_ {
    let mut from: Point = hull[hull.len() - 1];
    hull.iter().map(move |to: &Point| (core::mem::replace(&mut from, *to), *to))
}

pub fn extent(points: &[Point]) -> Rectangle {
    let first = Rectangle { min: points[0], max: points[0] };
    points.iter().fold(first, |extent: Rectangle, point: &Point| extent.including(*point))
}

/// Whether a segment, or a point, lies clear of the hull across one of their lines.
#[inline]
pub fn misses(hull: &[Point], from: Point, to: Point) -> bool {
    let along: Vector = from.to(to);
    let mut signs: i64 = 0;
    for (start, end) in sides(hull) {
        let side: Vector = start.to(end);
        if side.cross(start.to(from)) & side.cross(start.to(to)) < 0 {
            return true;
        }
        signs += along.cross(from.to(end)).signum();
    }
    signs.unsigned_abs() == hull.len() as u64
}

fn append_chain<'a>(points: impl Iterator<Item = &'a Point>, hulls: &mut Vec<Point>) {
    let start: usize = hulls.len();
    for &point in points {
        while let [.., before, last] = hulls[start..]
            && before.to(last).cross(last.to(point)) <= 0
        {
            hulls.pop();
        }
        hulls.push(point);
    }
    hulls.pop();
}

/// The least of the bounding box and the parallelograms that lie along one of the hull's sides.
fn parallelogram_around(hull: &[Point]) -> [Point; 4] {
    let upright: Rectangle = extent(hull);
    let allowed: Rectangle = Rectangle::default().grown(2 * COORDINATE_LIMIT);
    let area = |ring: &[Point; 4]| -> i64 { ring[0].to(ring[2]).cross(ring[1].to(ring[3])) };
    sides(hull)
        .map(|(from, to): (Point, Point)| sheared_box(hull, upright, from.to(to)))
        .filter(|ring: &[Point; 4]| ring.iter().all(|vertex: &Point| allowed.contains(*vertex)))
        .chain([upright.vertices()])
        .min_by_key(area)
        .unwrap_or_default()
}

/// Two sides run nearly `along`, and the others are those of the bounding box that cross them.
fn sheared_box(hull: &[Point], upright: Rectangle, along: Vector) -> [Point; 4] {
    let is_steep: bool = along.y.abs() > along.x.abs();
    let level =
        |point: Point| -> Point { if is_steep { Point::new(point.y, point.x) } else { point } };
    let (run, rise): (i64, i64) = if is_steep { (along.y, along.x) } else { (along.x, along.y) };
    let lift =
        |x: i32| -> i32 { (i64::from(x) * rise * run.signum()).div_euclid(run.abs()) as i32 };
    let heights = hull.iter().map(|point: &Point| level(*point).y - lift(level(*point).x));
    // One unit each way makes up for the rounding.
    let low: i32 = heights.clone().fold(i32::MAX, i32::min) - 1;
    let high: i32 = heights.fold(i32::MIN, i32::max) + 1;
    let (left, right): (i32, i32) = (level(upright.min).x, level(upright.max).x);
    let mut ring: [Point; 4] = [(left, low), (right, low), (right, high), (left, high)]
        .map(|(x, height): (i32, i32)| level(Point::new(x, lift(x) + height)));
    if is_steep {
        ring.reverse();
    }
    ring
}
