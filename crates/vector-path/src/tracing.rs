//! Finds the walls of a polygon or a grid in slices.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::error::SceneError;
use crate::geometry::Point;
use crate::obstacle_id::ObstacleId;
use crate::outline::{self, Side};
use crate::wall::{WALL_LIMIT, Wall};
use crate::work::{Work, price};

/// Accepts and refuses what [`outline::of_polygon`] does.
#[derive(Default)]
pub(crate) struct PolygonTrace {
    /// Repeated vertices are dropped in place: the first `kept` are the ring.
    vertices: Vec<Point>,
    read: usize,
    kept: usize,
    queued: usize,
    has_area: bool,
    /// The least vertex, and whether the ring turns right there.
    least: Option<(Point, bool)>,
    /// The edges still to be tested, by their least x.
    waiting: BinaryHeap<Reverse<(i32, usize)>>,
    /// The tested edges that may reach the next, and how many of them it has met.
    open: Vec<Wall>,
    met: usize,
}

impl PolygonTrace {
    pub fn new(vertices: Vec<Point>) -> Self {
        Self { vertices, ..Self::default() }
    }

    /// Takes at least one step. True once `walls` is whole.
    pub fn advance(
        &mut self,
        id: ObstacleId,
        walls: &mut Vec<Wall>,
        quota: Work,
        work: &mut Work,
    ) -> Result<bool, SceneError> {
        if self.vertices.len() > WALL_LIMIT {
            return Err(SceneError::TooManyEdges(id));
        }
        loop {
            work.charge(price::POLYGON_STEP);
            if let Some(&vertex) = self.vertices.get(self.read) {
                if !vertex.is_within_limit() {
                    return Err(SceneError::ObstacleTooLarge(id));
                }
                self.keep(vertex);
            } else if self.queued < self.kept {
                self.queue_edge(work);
            } else if !self.has_area {
                return Err(SceneError::NoArea(id));
            } else if let Some(&Reverse((left, edge))) = self.waiting.peek() {
                self.test(self.edge(edge), left, id, work)?;
            } else if walls.len() == self.kept {
                return Ok(true);
            } else {
                self.add_wall(walls);
            }
            if *work >= quota {
                return Ok(false);
            }
        }
    }

    #[inline(never)]
    fn add_wall(&self, walls: &mut Vec<Wall>) {
        if let Some((_, true)) = self.least {
            let Wall { before, from, to } = self.edge(self.kept - 1 - walls.len());
            walls.push(Wall { before: to, from, to: before });
        } else {
            walls.push(self.edge(walls.len()));
        }
    }

    #[inline(never)]
    fn keep(&mut self, vertex: Point) {
        self.read += 1;
        if self.vertices[..self.kept].last() != Some(&vertex) {
            self.vertices[self.kept] = vertex;
            self.kept += 1;
        }
        if self.read == self.vertices.len() && vertex == self.vertices[0] {
            self.kept -= 1;
        }
    }

    #[inline(never)]
    fn queue_edge(&mut self, work: &mut Work) {
        work.charge(price::POLYGON_EDGE);
        let edge: Wall = self.edge(self.queued);
        self.has_area |= edge.turn() != 0;
        if self.least.is_none_or(|(least, _): (Point, bool)| edge.from < least) {
            self.least = Some((edge.from, edge.turn() < 0));
        }
        self.waiting.push(Reverse((edge.extent().min.x, self.queued)));
        self.queued += 1;
    }

    #[inline(never)]
    fn test(
        &mut self,
        edge: Wall,
        left: i32,
        id: ObstacleId,
        work: &mut Work,
    ) -> Result<(), SceneError> {
        work.charge(price::POLYGON_EDGE);
        match self.open.get(self.met) {
            Some(other) if other.extent().max.x < left => _ = self.open.swap_remove(self.met),
            Some(other) if outline::meet(other, &edge) => {
                let (first_edge, second_edge): (Point, Point) = (other.from, edge.from);
                return Err(SceneError::SelfCrossing { obstacle: id, first_edge, second_edge });
            }
            Some(_) => self.met += 1,
            None => {
                self.waiting.pop();
                self.open.push(edge);
                self.met = 0;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn edge(&self, index: usize) -> Wall {
        let vertex = |place: usize| -> Point { self.vertices[place % self.kept] };
        Wall { before: vertex(index + self.kept - 1), from: vertex(index), to: vertex(index + 1) }
    }
}

/// Gives the walls of [`outline::of_grid`], in its order.
pub(crate) struct GridTrace<'a> {
    size: Point,
    is_solid: Box<dyn Fn(u32, u32) -> bool + Send + Sync + 'a>,
    cell: Point,
    side: usize,
    /// How many cells the wall along that side has passed.
    run: i32,
}

impl<'a> GridTrace<'a> {
    pub fn new(size: Point, is_solid: impl Fn(u32, u32) -> bool + Send + Sync + 'a) -> Self {
        Self { size, is_solid: Box::new(is_solid), cell: Point::default(), side: 0, run: 0 }
    }

    /// Takes at least one step. True once `walls` is whole, or past the limit.
    pub fn advance(&mut self, walls: &mut Vec<Wall>, quota: Work, work: &mut Work) -> bool {
        while self.cell.y < self.size.y && self.size.x > 0 && walls.len() <= WALL_LIMIT {
            let Point { x, y } = self.cell;
            work.charge(price::GRID_CELL);
            if self.side < Side::COUNT && (self.is_solid)(x as u32, y as u32) {
                self.follow_side(walls, work);
            } else {
                self.cell =
                    if x + 1 < self.size.x { Point::new(x + 1, y) } else { Point::new(0, y + 1) };
                self.side = 0;
            }
            if *work >= quota {
                return false;
            }
        }
        true
    }

    #[inline(never)]
    fn follow_side(&mut self, walls: &mut Vec<Wall>, work: &mut Work) {
        work.charge(price::GRID_SIDE);
        let solid =
            |x: i32, y: i32| -> bool { outline::is_solid_in(self.size, &self.is_solid, x, y) };
        let side: Side = Side::of(self.cell, self.side);
        if side.is_exposed(self.run, &solid) && (self.run > 0 || !side.is_exposed(-1, &solid)) {
            self.run += 1;
        } else {
            if self.run > 0 {
                walls.push(side.wall(self.run, &solid));
            }
            (self.side, self.run) = (self.side + 1, 0);
        }
    }
}
