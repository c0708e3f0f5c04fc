//! What stops tanks and shells: convex walls, found through a grid, and the edge of the map.

use std::ops::RangeInclusive;

use super::Tank;
use crate::geometry::{PIXEL, UNIT, Vector};

const CELL: i32 = 32 * PIXEL;
/// Enough that samples along the longest shot are about a shell's step apart.
const SHOT_SAMPLES: i32 = 16;

struct Edge {
    from: Vector,
    to: Vector,
    /// Of length [`UNIT`].
    outward: Vector,
}

pub struct Wall {
    edges: Vec<Edge>,
    /// The corners of its bounding box.
    pub low: Vector,
    pub high: Vector,
}

impl Wall {
    fn new(corners: &[Vector]) -> Self {
        let mut wall: Self = Self { edges: Vec::new(), low: corners[0], high: corners[0] };
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            wall.edges.push(Edge { from, to, outward: (from - to).rightward().with_length(UNIT) });
            wall.low = Vector::new(wall.low.x.min(to.x), wall.low.y.min(to.y));
            wall.high = Vector::new(wall.high.x.max(to.x), wall.high.y.max(to.y));
        }
        wall
    }

    pub fn corners(&self) -> impl Iterator<Item = Vector> {
        self.edges.iter().map(|edge| edge.from)
    }

    fn box_is_within(&self, point: Vector, reach: i32) -> bool {
        (self.low.x - reach..=self.high.x + reach).contains(&point.x)
            && (self.low.y - reach..=self.high.y + reach).contains(&point.y)
    }

    fn contains(&self, point: Vector) -> bool {
        self.edges.iter().all(|edge| (point - edge.from).dot(edge.outward) <= 0)
    }

    /// The least move that takes a circle out of this wall.
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn push(&self, centre: Vector, radius: i32) -> Vector {
        let heights =
            self.edges.iter().map(|edge| ((centre - edge.from).along(edge.outward), edge));
        let Some((height, edge)) = heights.max_by_key(|&(height, _)| height) else {
            return Vector::ZERO;
        };
        if height >= radius {
            return Vector::ZERO;
        }
        let side: Vector = edge.to - edge.from;
        let from_corner: Vector = if height > 0 && (centre - edge.from).dot(side) < 0 {
            centre - edge.from
        } else if height > 0 && (centre - edge.to).dot(side) > 0 {
            centre - edge.to
        } else {
            return edge.outward.scaled(radius - height, UNIT);
        };
        if from_corner.within(radius) {
            from_corner.with_length(radius) - from_corner
        } else {
            Vector::ZERO
        }
    }
}

pub struct Walls {
    size: Vector,
    walls: Vec<Wall>,
    columns: i32,
    /// For each cell, the start of a chain through the walls that a tank there might touch.
    /// A `Vec` for each would take much of an event's budget to free.
    cells: Vec<Option<u32>>,
    /// A wall, and the next link.
    links: Vec<(usize, Option<u32>)>,
}

impl Walls {
    /// A map of `size`, as yet without walls.
    pub fn new(size: Vector) -> Self {
        let (columns, rows): (i32, i32) = (size.x / CELL + 1, size.y / CELL + 1);
        Self {
            size,
            walls: Vec::new(),
            columns,
            cells: vec![None; (columns * rows) as usize],
            links: Vec::new(),
        }
    }

    /// Adds a convex polygon whose corners run clockwise.
    pub fn add(&mut self, corners: &[Vector]) {
        let wall: Wall = Wall::new(corners);
        let reached = |low: i32, high: i32, limit: i32| -> RangeInclusive<i32> {
            (low - Tank::RADIUS).max(0) / CELL..=(high + Tank::RADIUS).min(limit) / CELL
        };
        for row in reached(wall.low.y, wall.high.y, self.size.y) {
            for column in reached(wall.low.x, wall.high.x, self.size.x) {
                let first: &mut Option<u32> =
                    &mut self.cells[(row * self.columns + column) as usize];
                let next: Option<u32> = first.replace(self.links.len() as u32);
                self.links.push((self.walls.len(), next));
            }
        }
        self.walls.push(wall);
    }

    pub fn size(&self) -> Vector {
        self.size
    }

    pub fn all(&self) -> &[Wall] {
        &self.walls
    }

    /// The nearest place to `position` where a tank fits. Driving into a wall so slides along it.
    pub fn fit_tank(&self, position: Vector) -> Vector {
        let margin: Vector = Vector::new(Tank::RADIUS, Tank::RADIUS);
        let mut fitted: Vector = position.clamped(margin, self.size - margin);
        for wall in self.near(fitted) {
            if wall.box_is_within(fitted, Tank::RADIUS) {
                fitted += wall.push(fitted, Tank::RADIUS);
            }
        }
        fitted.clamped(margin, self.size - margin)
    }

    pub fn stop_shell_at(&self, point: Vector) -> bool {
        point != point.clamped(Vector::ZERO, self.size)
            || self.near(point).any(|wall| wall.box_is_within(point, 0) && wall.contains(point))
    }

    /// Whether a shell would get from one tank to another within range.
    pub fn allow_shot(&self, from: Vector, to: Vector) -> bool {
        let step: Vector = (to - from).scaled(1, SHOT_SAMPLES);
        let mut point: Vector = from;
        (1..SHOT_SAMPLES).all(|_| {
            point += step;
            !self.stop_shell_at(point)
        })
    }

    /// `point` must be on the map.
    fn near(&self, point: Vector) -> impl Iterator<Item = &Wall> {
        let cell: i32 = point.y / CELL * self.columns + point.x / CELL;
        let mut link: Option<u32> = self.cells[cell as usize];
        std::iter::from_fn(move || {
            let (wall, next): (usize, Option<u32>) = self.links[link? as usize];
            link = next;
            Some(&self.walls[wall])
        })
    }
}
