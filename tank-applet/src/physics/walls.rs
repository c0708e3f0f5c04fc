//! The terrain: convex pieces of wall, brick, water and cover, found through a grid.

use std::cell::Cell;
use std::ops::Range;

use tank_level_format::{PolygonKind, limits};

use super::outline::{Edge, Outline};
use super::wall_grid::{WallGrid, WallSet};
use crate::geometry::{PIXEL, Vector};

pub const TANK_RADIUS: i32 = limits::TANK_RADIUS as i32 * PIXEL;
/// The damage that brings a brick wall down.
pub const BRICK_STRENGTH: u8 = 3;
/// About the most cycles that a question spends on a wall, and on each of its edges.
const WALL_PRICE: u64 = 300;
const EDGE_PRICE: u64 = 130;
/// And on a wall whose box shows that it does not matter.
const BOX_PRICE: u64 = 170;

pub struct Wall {
    pub kind: PolygonKind,
    pub damage: u8,
    edges: Range<usize>,
    /// The corners of its bounding box.
    pub low: Vector,
    pub high: Vector,
}

impl Wall {
    pub fn stands(&self) -> bool {
        self.damage < BRICK_STRENGTH
    }

    pub fn stops_tanks(&self) -> bool {
        self.kind != PolygonKind::Cover && self.stands()
    }

    pub fn centre(&self) -> Vector {
        (self.low + self.high).scaled(1, 2)
    }

    #[inline(always)]
    pub fn box_meets(&self, (low, high): (Vector, Vector)) -> bool {
        self.low.x <= high.x && self.high.x >= low.x && self.low.y <= high.y && self.high.y >= low.y
    }
}

pub struct Walls {
    size: Vector,
    walls: Vec<Wall>,
    /// Those of every wall. Freeing a list for each would take much of an event.
    edges: Vec<Edge>,
    grid: WallGrid,
    /// Of those that stand.
    stop_tanks: WallSet,
    stop_shells: WallSet,
    cover: WallSet,
    /// See [`Self::work`].
    work: Cell<u64>,
    /// The work at which a [ration](Self::ration) runs out.
    last_work: u64,
}

impl Walls {
    /// A map of `size`, as yet without walls.
    pub fn new(size: Vector) -> Self {
        Self {
            size,
            walls: Vec::new(),
            edges: Vec::new(),
            grid: WallGrid::new(size, TANK_RADIUS),
            stop_tanks: WallSet::EMPTY,
            stop_shells: WallSet::EMPTY,
            cover: WallSet::EMPTY,
            work: Cell::new(0),
            last_work: u64::MAX,
        }
    }

    /// Adds a convex polygon whose corners run clockwise.
    pub fn add(&mut self, kind: PolygonKind, damage: u8, corners: &[Vector]) {
        let edges: Range<usize> = self.edges.len()..self.edges.len() + corners.len();
        let mut wall = Wall { kind, damage, edges, low: corners[0], high: corners[0] };
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            self.edges.push(Edge::new(from, to));
            (wall.low, wall.high) = (wall.low.box_with(to).0, wall.high.box_with(to).1);
        }
        let index: usize = self.walls.len();
        self.grid.add(index, corners, (wall.low, wall.high));
        self.stop_tanks.set(index, wall.stops_tanks());
        self.stop_shells.set(index, wall.stops_tanks() && kind != PolygonKind::Water);
        self.cover.set(index, kind == PolygonKind::Cover);
        self.walls.push(wall);
    }

    pub fn size(&self) -> Vector {
        self.size
    }

    pub fn all(&self) -> &[Wall] {
        &self.walls
    }

    pub fn corners(&self, wall: &Wall) -> impl ExactSizeIterator<Item = Vector> {
        Outline(&self.edges[wall.edges.clone()]).corners()
    }

    /// About how many cycles the questions below have cost so far.
    /// Walls can be piled a hundred deep, so a caller cannot know that cost beforehand.
    pub fn work(&self) -> u64 {
        self.work.get()
    }

    /// Once questions have cost this much more, the rest are answered as if the ground were open.
    /// That bounds any plan that tries many places. Nothing may move until `None` lifts it.
    pub fn ration(&mut self, work: Option<u64>) {
        self.last_work = work.map_or(u64::MAX, |work| self.work() + work);
    }

    /// The nearest place to `position` where a tank fits. Driving into a wall so slides along it.
    pub fn fit_tank(&self, position: Vector) -> Vector {
        let margin = Vector::new(TANK_RADIUS, TANK_RADIUS);
        let mut fitted: Vector = position.clamped(margin, self.size - margin);
        for index in self.rationed(self.grid.near(fitted) & self.stop_tanks) {
            if let Some(wall) = self.meeting(index, (fitted - margin, fitted + margin)) {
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
        self.rationed(self.grid.near(point) & self.cover).any(|index| {
            self.meeting(index, (point, point)).is_some_and(|wall| wall.contains(point))
        })
    }

    /// The wall that a shell meets in one step, of at most a tank's radius.
    pub fn hit_by_shell(&self, from: Vector, to: Vector) -> Option<usize> {
        self.first_to_stop(self.grid.near(to), from, to)
    }

    /// The brick wall that a tank at `position` presses on, if it faces `ahead`.
    pub fn rammed(&self, position: Vector, ahead: Vector) -> Option<usize> {
        const REACH: i32 = TANK_RADIUS + PIXEL;
        let margin = Vector::new(REACH, REACH);
        self.rationed(self.grid.near(position) & self.stop_shells).find(|&index| {
            self.meeting(index, (position - margin, position + margin)).is_some_and(|wall| {
                self.walls[index].kind == PolygonKind::Brick
                    && wall.push(position, REACH).dot(ahead) < 0
            })
        })
    }

    /// Damages a wall, if it is of brick. Answers whether that brought it down.
    pub fn apply_damage(&mut self, index: usize, damage: u32) -> bool {
        let wall: &mut Wall = &mut self.walls[index];
        if wall.kind == PolygonKind::Brick {
            wall.damage += damage as u8;
        }
        if !wall.stands() {
            self.stop_tanks.set(index, false);
            self.stop_shells.set(index, false);
        }
        !wall.stands()
    }

    /// Whether a shell would get from one point to the other.
    pub fn has_line_of_fire(&self, from: Vector, to: Vector) -> bool {
        self.first_to_stop(self.grid.around(from.box_with(to)), from, to).is_none()
    }

    fn first_to_stop(&self, walls: WallSet, from: Vector, to: Vector) -> Option<usize> {
        let span: (Vector, Vector) = from.box_with(to);
        self.rationed(walls & self.stop_shells)
            .find(|&index| self.meeting(index, span).is_some_and(|wall| wall.stops_shot(from, to)))
    }

    #[inline(always)]
    fn rationed(&self, walls: WallSet) -> WallSet {
        if self.work() < self.last_work { walls } else { WallSet::EMPTY }
    }

    /// A wall's outline, if its box meets `span`. This counts the work of the look that follows.
    #[inline(always)]
    fn meeting(&self, index: usize, span: (Vector, Vector)) -> Option<Outline<'_>> {
        let wall: &Wall = &self.walls[index];
        let meets: bool = wall.box_meets(span);
        let price: u64 =
            if meets { WALL_PRICE + EDGE_PRICE * wall.edges.len() as u64 } else { BOX_PRICE };
        self.work.set(self.work() + price);
        meets.then(|| Outline(&self.edges[wall.edges.clone()]))
    }
}
