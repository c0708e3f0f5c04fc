//! The space between two convex, clockwise rings.

use tank_level_format::Point;

use crate::convex::edges;
use crate::tiled::Position;

/// Lengths that differ by less are the same.
pub(crate) const SLACK: f64 = 1e-6;

/// Where two rings come nearest.
pub(crate) struct Gap {
    /// The ends of its middle line. They differ only between parallel sides.
    stretch: [Position; 2],
    pub width: f64,
    /// The side of the largest upright square that passes, which is what routes go by.
    pub square: f64,
}

impl Gap {
    /// Nothing if they touch or overlap.
    pub fn between(first: &[Point], second: &[Point]) -> Option<Self> {
        let square: f64 = square_between(first, second);
        if square <= 0.0 {
            return None;
        }
        let mut crossings: Vec<[Position; 2]> = Vec::new();
        for (corners, ring) in [(first, second), (second, first)] {
            crossings.extend(corners.iter().map(position).map(|at| [at, nearest(ring, at)]));
        }
        let width: f64 = crossings.iter().map(|&[from, to]| distance(from, to)).reduce(f64::min)?;
        crossings.retain(|&[from, to]| distance(from, to) < width + SLACK);
        let middles = crossings.iter().map(|&[from, to]| part_way(from, to, 0.5));
        let furthest_from = |place: Position| -> Option<Position> {
            middles
                .clone()
                .max_by(|&one, &other| distance(one, place).total_cmp(&distance(other, place)))
        };
        let start: Position = furthest_from(crossings.first()?[0])?;
        Some(Self { stretch: [start, furthest_from(start)?], width, square })
    }

    pub fn middle(&self) -> Position {
        part_way(self.stretch[0], self.stretch[1], 0.5)
    }

    /// Whether a third ring leaves it free from side to side, and from end to end.
    pub fn is_clear_of(&self, ring: &[Point]) -> bool {
        let is_clear = |place: Position| -> bool {
            let is_outside: bool = edges(ring)
                .any(|(from, to)| dot(outward(from, to), difference(place, position(&from))) > 0.0);
            is_outside && distance(place, nearest(ring, place)) > self.width / 2.0 - SLACK
        };
        let [start, end]: [Position; 2] = self.stretch;
        // Circles as wide as the gap, that overlap by half.
        let steps: u32 = 1 + (2.0 * distance(start, end) / self.width) as u32;
        (0..=steps)
            .all(|step: u32| is_clear(part_way(start, end, f64::from(step) / f64::from(steps))))
    }
}

/// The widest separation along any side of either ring or of the square.
fn square_between(first: &[Point], second: &[Point]) -> f64 {
    let separation = |axis: Position| -> f64 {
        let span = |ring: &[Point]| -> [f64; 2] {
            let along = ring.iter().map(|corner: &Point| dot(axis, position(corner)));
            [along.clone().fold(f64::MAX, f64::min), along.fold(f64::MIN, f64::max)]
        };
        let ([start, end], [other_start, other_end]) = (span(first), span(second));
        (other_start - end).max(start - other_end) / (axis[0].abs() + axis[1].abs())
    };
    let axes = edges(first).chain(edges(second)).map(|(from, to)| outward(from, to));
    axes.chain([[1.0, 0.0], [0.0, 1.0]]).map(separation).fold(0.0, f64::max)
}

/// The point of a ring's outline that is nearest to `target`.
fn nearest(ring: &[Point], target: Position) -> Position {
    let on_edge = |(from, to): (Point, Point)| -> Position {
        let start: Position = position(&from);
        let step: Position = difference(position(&to), start);
        let share: f64 = (dot(difference(target, start), step) / dot(step, step)).clamp(0.0, 1.0);
        part_way(start, position(&to), share)
    };
    (edges(ring).map(on_edge))
        .min_by(|&one, &other| distance(one, target).total_cmp(&distance(other, target)))
        .unwrap_or(target)
}

fn position(point: &Point) -> Position {
    [point.x.into(), point.y.into()]
}

fn part_way(from: Position, to: Position, share: f64) -> Position {
    [0, 1].map(|axis: usize| from[axis] + share * (to[axis] - from[axis]))
}

fn outward(from: Point, to: Point) -> Position {
    let [across, down]: Position = difference(position(&to), position(&from));
    [down, -across]
}

fn difference(to: Position, from: Position) -> Position {
    [to[0] - from[0], to[1] - from[1]]
}

fn dot(first: Position, second: Position) -> f64 {
    first[0] * second[0] + first[1] * second[1]
}

fn distance(from: Position, to: Position) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}
