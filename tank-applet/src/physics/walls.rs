//! The terrain: convex pieces of wall, brick, water and cover, found through a grid.

use std::ops::RangeInclusive;

use tank_level_format::{PolygonKind, limits};

use crate::geometry::{PIXEL, UNIT, Vector};

pub const TANK_RADIUS: i32 = limits::TANK_RADIUS as i32 * PIXEL;
const CELL: i32 = 32 * PIXEL;
/// The damage that brings a brick wall down.
pub const BRICK_STRENGTH: u8 = 3;

struct Edge {
    from: Vector,
    to: Vector,
    /// Of length [`UNIT`].
    outward: Vector,
}

pub struct Wall {
    pub kind: PolygonKind,
    pub damage: u8,
    edges: Vec<Edge>,
    /// The corners of its bounding box.
    pub low: Vector,
    pub high: Vector,
}

impl Wall {
    fn new(kind: PolygonKind, damage: u8, corners: &[Vector]) -> Self {
        let mut wall = Self {
            kind,
            damage,
            edges: Vec::with_capacity(corners.len()),
            low: corners[0],
            high: corners[0],
        };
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

    pub fn stands(&self) -> bool {
        self.damage < BRICK_STRENGTH
    }

    pub fn stops_tanks(&self) -> bool {
        self.kind != PolygonKind::Cover && self.stands()
    }

    fn stops_shells(&self) -> bool {
        matches!(self.kind, PolygonKind::Wall | PolygonKind::Brick) && self.stands()
    }

    pub fn centre(&self) -> Vector {
        (self.low + self.high).scaled(1, 2)
    }

    /// Whether it stops a shell between two points: no edge, nor the shell's line, parts them.
    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn stops_shot(&self, from: Vector, to: Vector) -> bool {
        let outside = |edge: &Edge, point: Vector| (point - edge.from).dot(edge.outward) > 0;
        let side = |corner: Vector| -> i64 { (to - from).cross(corner - from) };
        self.stops_shells()
            && !self.edges.iter().any(|edge| outside(edge, from) && outside(edge, to))
            && self.corners().any(|corner| side(corner) >= 0)
            && self.corners().any(|corner| side(corner) <= 0)
    }

    #[inline(always)]
    fn box_meets(&self, (low, high): (Vector, Vector)) -> bool {
        self.low.x <= high.x && self.high.x >= low.x && self.low.y <= high.y && self.high.y >= low.y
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
    has_cover: bool,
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
        let columns: i32 = size.x / CELL + 1;
        let rows: i32 = size.y / CELL + 1;
        Self {
            size,
            walls: Vec::new(),
            has_cover: false,
            columns,
            cells: vec![None; (columns * rows) as usize],
            links: Vec::new(),
        }
    }

    /// Adds a convex polygon whose corners run clockwise.
    pub fn add(&mut self, kind: PolygonKind, damage: u8, corners: &[Vector]) {
        let wall = Wall::new(kind, damage, corners);
        self.has_cover |= kind == PolygonKind::Cover;
        let reached = |low: i32, high: i32, limit: i32| -> RangeInclusive<i32> {
            (low - TANK_RADIUS).max(0) / CELL..=(high + TANK_RADIUS).min(limit) / CELL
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
        let margin = Vector::new(TANK_RADIUS, TANK_RADIUS);
        let mut fitted: Vector = position.clamped(margin, self.size - margin);
        for (_, wall) in self.near(fitted) {
            if wall.box_is_within(fitted, TANK_RADIUS) && wall.stops_tanks() {
                fitted += wall.push(fitted, TANK_RADIUS);
            }
        }
        fitted.clamped(margin, self.size - margin)
    }

    pub fn has_room_at(&self, position: Vector) -> bool {
        self.fit_tank(position) == position
    }

    pub fn in_bounds(&self, point: Vector) -> bool {
        point == point.clamped(Vector::ZERO, self.size)
    }

    pub fn is_cover(&self, point: Vector) -> bool {
        self.has_cover
            && self
                .near(point)
                .any(|(_, wall)| wall.kind == PolygonKind::Cover && wall.contains(point))
    }

    /// The wall that a shell meets in one step, of at most a tank's radius.
    pub fn hit_by_shell(&self, from: Vector, to: Vector) -> Option<usize> {
        let span: (Vector, Vector) = from.box_with(to);
        let stops = |wall: &Wall| -> bool { wall.box_meets(span) && wall.stops_shot(from, to) };
        self.near(to).find(|(_, wall)| stops(wall)).map(|(index, _)| index)
    }

    /// The brick wall that a tank at `position` presses on, if it faces `ahead`.
    pub fn rammed(&self, position: Vector, ahead: Vector) -> Option<usize> {
        let pressed = |wall: &Wall| -> bool {
            wall.kind == PolygonKind::Brick
                && wall.stands()
                && wall.push(position, TANK_RADIUS + PIXEL).dot(ahead) < 0
        };
        self.near(position).find(|(_, wall)| pressed(wall)).map(|(index, _)| index)
    }

    /// Damages a wall, if it is of brick. Answers whether that brought it down.
    pub fn apply_damage(&mut self, index: usize, damage: u32) -> bool {
        let wall: &mut Wall = &mut self.walls[index];
        if wall.kind == PolygonKind::Brick {
            wall.damage += damage as u8;
        }
        !wall.stands()
    }

    /// Whether a shell would get from one point to the other.
    pub fn has_line_of_fire(&self, from: Vector, to: Vector) -> bool {
        let span: (Vector, Vector) = from.box_with(to);
        !self.walls.iter().any(|wall| wall.box_meets(span) && wall.stops_shot(from, to))
    }

    fn near(&self, point: Vector) -> impl Iterator<Item = (usize, &Wall)> {
        let point: Vector = point.clamped(Vector::ZERO, self.size);
        let cell: i32 = point.y / CELL * self.columns + point.x / CELL;
        let mut link: Option<u32> = self.cells[cell as usize];
        std::iter::from_fn(move || {
            let (wall, next): (usize, Option<u32>) = self.links[link? as usize];
            link = next;
            Some((wall, &self.walls[wall]))
        })
    }
}
