//! The bounds and the obstacles, with an index that is kept current as they come and go.

use alloc::vec::Vec;
use core::ops::Range;

use crate::agent::Agent;
use crate::buckets::{Buckets, Layout};
use crate::error::SceneError;
use crate::geometry::{COORDINATE_LIMIT, Point, Rectangle};
use crate::obstacle_id::ObstacleId;
use crate::outline;
use crate::wall::{WALL_LIMIT, Wall};
use crate::work::price;

/// Enough cells for a game level, so that adding an obstacle to one never rebuilds the index.
const FIRST_CELL_LIMIT: usize = 300;
/// The index is rebuilt finer when there are this many walls for each cell allowed.
const CROWDED: usize = 3;

/// Or when long walls have taken this much room in the lists, for each cell allowed.
const MOST_ROOM: usize = 512;
const BOUNDING_WALLS: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Obstacle {
    pub walls: Range<usize>,
    pub extent: Rectangle,
    pub is_rectangle: bool,
}

/// Tells a job that reads a scene in slices whether it has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp {
    bounds: Rectangle,
    added: usize,
    other_changes: u32,
}

type GrowConvex = fn(&[Point], Agent, ObstacleId) -> Result<Vec<Point>, SceneError>;

/// A rectangle of ground with obstacles on it, which may touch, overlap, nest and stick out.
///
/// It answers [`is_free`](Self::is_free) and [`line_of_sight`](Self::line_of_sight) at any time.
/// There is no step of preparation: each obstacle is indexed as it is added, so a caller that is
/// short of time can add a few in each frame. Past 900 edges, a call now and then indexes them all
/// again. An [`Edit`](crate::Edit) slices that, and a large obstacle too.
#[derive(Clone, Debug)]
pub struct Scene {
    bounds: Rectangle,
    pub(crate) agent: Agent,
    /// A pointer, so that a program with only square agents carries no code for octagons.
    grow_convex: GrowConvex,
    /// `None` once removed.
    pub(crate) obstacles: Vec<Option<Obstacle>>,
    /// The four of the bounds, then each obstacle's. A removed obstacle's leave only `cells`.
    pub(crate) walls: Vec<Wall>,
    pub(crate) layout: Layout,
    pub(crate) cells: Buckets,
    cell_limit: usize,
    /// Counts the changes that add no obstacle.
    other_changes: u32,
}

impl Scene {
    /// The most edges that a scene may be given, counted after growing: four million.
    pub const EDGE_LIMIT: usize = WALL_LIMIT;

    /// An empty scene for an agent that is a point.
    pub fn new(bounds: Rectangle) -> Result<Self, SceneError> {
        Self::with_radius(bounds, 0)
    }

    /// An empty scene for the centre of an agent: the bounds shrink by `radius`, and every obstacle
    /// grows by it as it is added.
    ///
    /// The agent is taken to be the upright square that reaches `radius` from its centre, which
    /// holds the circle of that radius. A passage must be wider than twice the radius.
    pub fn with_radius(bounds: Rectangle, radius: u32) -> Result<Self, SceneError> {
        Self::with_cells(bounds, radius, FIRST_CELL_LIMIT)
    }

    #[inline(always)]
    pub(crate) fn with_cells(
        bounds: Rectangle,
        radius: u32,
        most_cells: usize,
    ) -> Result<Self, SceneError> {
        if !bounds.min.is_within_limit() || !bounds.max.is_within_limit() {
            return Err(SceneError::BoundsTooLarge);
        }
        let margin: i32 = i32::try_from(radius).map_err(|_| SceneError::NoRoom)?;
        let bounds: Rectangle = bounds.grown(-margin);
        if !bounds.has_area() {
            return Err(SceneError::NoRoom);
        }
        let mut ring: [Point; BOUNDING_WALLS] = bounds.vertices();
        ring.reverse();
        let layout: Layout = Layout::over(bounds, most_cells);
        let mut scene = Self {
            bounds,
            agent: Agent::square(radius),
            grow_convex: outline::of_grown_convex,
            obstacles: Vec::new(),
            walls: Wall::around(&ring).collect(),
            layout,
            cells: Buckets::new(&layout),
            cell_limit: FIRST_CELL_LIMIT,
            other_changes: 0,
        };
        scene.index(0..ring.len());
        Ok(scene)
    }

    /// As [`with_radius`](Self::with_radius), for an agent of either shape.
    pub fn with_agent(bounds: Rectangle, agent: Agent) -> Result<Self, SceneError> {
        let scene: Self = Self::with_radius(bounds, agent.radius)?;
        Ok(scene.with_room_of(Agent { radius: 0, ..agent }))
    }

    /// A scene of square cells, where cell `x`, `y` spans from that point to `x + 1`, `y + 1`.
    /// The solid cells together are its first obstacle.
    /// [`Edit::add_grid`](crate::Edit::add_grid) does the same in slices.
    pub fn from_grid(
        width: u32,
        height: u32,
        is_solid: impl Fn(u32, u32) -> bool,
    ) -> Result<Self, SceneError> {
        if width.max(height) > COORDINATE_LIMIT as u32 {
            return Err(SceneError::BoundsTooLarge);
        }
        let size = Point::new(width as i32, height as i32);
        let mut scene = Self::new(Rectangle::new(Point::default(), size))?;
        scene.add_outline(outline::of_grid(size, is_solid))?;
        Ok(scene)
    }

    /// [`grown_for`](Self::grown_for) a square agent.
    pub fn grown(&self, radius: u32) -> Result<Self, SceneError> {
        self.grown_for(Agent::square(radius))
    }

    /// A copy with the same IDs for an agent that is larger by `agent`, made in one go.
    /// A [`Growth`](crate::Growth) makes it in slices.
    pub fn grown_for(&self, agent: Agent) -> Result<Self, SceneError> {
        let mut grown = Self::with_agent(self.bounds, agent)?;
        for obstacle in &self.obstacles {
            match obstacle {
                Some(obstacle) if obstacle.is_rectangle => {
                    _ = grown.add_rectangle(obstacle.extent)?
                }
                Some(obstacle) => {
                    _ = grown.add_outline(self.walls[obstacle.walls.clone()].to_vec())?
                }
                None => grown.obstacles.push(None),
            }
        }
        Ok(grown.with_room_of(self.agent))
    }

    /// Where the agent's centre may go, obstacles aside.
    pub fn bounds(&self) -> Rectangle {
        self.bounds
    }

    /// Adds a solid rectangle.
    pub fn add_rectangle(&mut self, rectangle: Rectangle) -> Result<ObstacleId, SceneError> {
        if !rectangle.has_area() {
            return Err(SceneError::NoArea(self.next_id()));
        } else if self.agent.bevel > 0 {
            return self.add_bevelled(rectangle);
        }
        let ring: [Point; 4] = rectangle.grown(self.agent.radius as i32).vertices();
        let walls: [Wall; 4] = [
            Wall { before: ring[3], from: ring[0], to: ring[1] },
            Wall { before: ring[0], from: ring[1], to: ring[2] },
            Wall { before: ring[1], from: ring[2], to: ring[3] },
            Wall { before: ring[2], from: ring[3], to: ring[0] },
        ];
        self.add_walls(&walls, Rectangle { min: ring[0], max: ring[2] }, true)
    }

    /// Adds a solid simple polygon, convex or not, in either winding. A vertex may be given twice
    /// in a row, and the first again at the end.
    pub fn add_polygon(&mut self, vertices: &[Point]) -> Result<ObstacleId, SceneError> {
        self.add_outline(outline::of_polygon(vertices, self.next_id())?)
    }

    /// Adds a solid polygon that turns from the x axis toward the y axis at every vertex. It blocks
    /// what [`add_polygon`](Self::add_polygon) would, but growing adds at most four edges to it,
    /// and not six for each of its own. For an octagon, those are eight and ten.
    pub fn add_convex(&mut self, vertices: &[Point]) -> Result<ObstacleId, SceneError> {
        self.add_ring(&self.grown_convex(vertices)?)
    }

    pub(crate) fn grown_convex(&self, vertices: &[Point]) -> Result<Vec<Point>, SceneError> {
        (self.grow_convex)(vertices, self.agent, self.next_id())
    }

    /// How many edges it has been given, counted after growing, with those of the bounds. Those
    /// of a removed obstacle count until an edit or a table next tidies the scene.
    pub fn edge_count(&self) -> usize {
        self.walls.len()
    }

    /// Removes an obstacle, and says whether it was there. [`Edit::remove`](crate::Edit::remove)
    /// does that in slices.
    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> bool {
        self.take_obstacle(obstacle).is_some()
    }

    /// Removes an obstacle, and returns the rectangle outside which nothing has changed.
    pub(crate) fn take_obstacle(&mut self, id: ObstacleId) -> Option<Rectangle> {
        let obstacle: Obstacle = self.obstacles.get_mut(id.index())?.take()?;
        self.other_changes = self.other_changes.wrapping_add(1);
        for index in obstacle.walls {
            let wall: Wall = self.walls[index];
            self.layout.all_along(wall.from, wall.to, |cell: usize| {
                self.cells.remove(cell, index as u32);
                true
            });
        }
        Some(obstacle.extent)
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&self.obstacles[..]) + size_of_val(&self.walls[..]) + self.cells.heap_bytes()
    }

    pub(crate) fn stamp(&self) -> Stamp {
        Stamp {
            bounds: self.bounds,
            added: self.obstacles.len(),
            other_changes: self.other_changes,
        }
    }

    pub(crate) fn bounding_walls(&self) -> &[Wall] {
        &self.walls[..BOUNDING_WALLS]
    }

    /// None if the obstacle is not there.
    pub(crate) fn walls_of(&self, obstacle: usize) -> &[Wall] {
        match self.obstacles.get(obstacle) {
            Some(Some(obstacle)) => &self.walls[obstacle.walls.clone()],
            _ => &[],
        }
    }

    /// A rectangle's outline, grown.
    pub(crate) fn ring_round(&self, rectangle: Rectangle) -> Result<Vec<Point>, SceneError> {
        if !rectangle.has_area() {
            return Err(SceneError::NoArea(self.next_id()));
        }
        self.grown_convex(&rectangle.vertices())
    }

    /// Grows the obstacles that are added from here on by `agent` as well.
    pub(crate) fn with_room_of(mut self, agent: Agent) -> Self {
        self.agent.radius += agent.radius;
        self.agent.bevel += agent.bevel;
        if self.agent.bevel > 0 {
            self.grow_convex = outline::of_bevelled_convex;
        }
        self
    }

    /// The beginning of a copy in other buckets, with room for `walls` more walls.
    pub(crate) fn emptied(&self, walls: usize, length: u64) -> Self {
        let suits: bool = (self.cell_limit / 2..=self.cell_limit * 2).contains(&walls);
        let cell_limit: usize = if suits { self.cell_limit } else { walls.max(FIRST_CELL_LIMIT) };
        let layout: Layout = Layout::for_walls(self.bounds, cell_limit, length);
        let mut copy = Self {
            obstacles: Vec::with_capacity(self.obstacles.len() + 1),
            walls: Vec::with_capacity(BOUNDING_WALLS + walls),
            layout,
            cells: Buckets::new(&layout),
            cell_limit,
            other_changes: self.other_changes.wrapping_add(1),
            ..*self
        };
        copy.walls.extend_from_slice(self.bounding_walls());
        copy
    }

    /// What it costs to put a wall into the buckets, or to take it out.
    pub(crate) fn price_of_listing(&self, wall: &Wall) -> u64 {
        let columns: u32 = self.layout.column(wall.from.x).abs_diff(self.layout.column(wall.to.x));
        let rows: u32 = self.layout.row(wall.from.y).abs_diff(self.layout.row(wall.to.y));
        price::LIST_WALL + u64::from(columns + rows + 1) * price::LIST_CELL
    }

    /// Whether the buckets would be due for rebuilding with this many more walls.
    #[inline(always)]
    pub(crate) fn is_outgrown_with(&self, walls: usize) -> bool {
        self.walls.len() + walls > self.cell_limit * CROWDED
            || (cfg!(feature = "large-scenes") && self.cells.room() / MOST_ROOM > self.cell_limit)
    }

    /// Adds obstacles without rebuilding the buckets, even if that is due.
    pub(crate) fn in_present_buckets<T>(&mut self, add: impl FnOnce(&mut Self) -> T) -> T {
        let cell_limit: usize = core::mem::replace(&mut self.cell_limit, Self::EDGE_LIMIT);
        let outcome: T = add(self);
        self.cell_limit = cell_limit;
        outcome
    }

    pub(crate) fn next_id(&self) -> ObstacleId {
        ObstacleId(self.obstacles.len() as u32)
    }

    #[inline(never)]
    fn add_bevelled(&mut self, rectangle: Rectangle) -> Result<ObstacleId, SceneError> {
        self.add_ring(&self.ring_round(rectangle)?)
    }

    #[inline(always)]
    fn add_ring(&mut self, ring: &[Point]) -> Result<ObstacleId, SceneError> {
        let walls: Vec<Wall> = Wall::around(ring).collect();
        self.add_walls(&walls, extent_of(&walls), false)
    }

    fn add_outline(&mut self, mut walls: Vec<Wall>) -> Result<ObstacleId, SceneError> {
        if self.agent.radius > 0 {
            outline::grow(&mut walls, self.agent);
        }
        self.add_walls(&walls, extent_of(&walls), false)
    }

    pub(crate) fn add_walls(
        &mut self,
        walls: &[Wall],
        extent: Rectangle,
        is_rectangle: bool,
    ) -> Result<ObstacleId, SceneError> {
        let id: ObstacleId = self.next_id();
        let added: Range<usize> = self.walls.len()..self.walls.len() + walls.len();
        if !extent.min.is_within_limit() || !extent.max.is_within_limit() {
            return Err(SceneError::ObstacleTooLarge(id));
        }
        if added.end > Self::EDGE_LIMIT {
            return Err(SceneError::TooManyEdges(id));
        }
        self.walls.extend_from_slice(walls);
        self.obstacles.push(Some(Obstacle { walls: added.clone(), extent, is_rectangle }));
        if self.is_outgrown_with(0) {
            self.refine_index();
        } else {
            self.index(added);
        }
        Ok(id)
    }

    #[inline(never)]
    fn refine_index(&mut self) {
        self.cell_limit = self.walls.len().max(FIRST_CELL_LIMIT);
        let length: u64 = self.walls.iter().map(Wall::run).sum();
        self.lay_out(Layout::for_walls(self.bounds, self.cell_limit, length));
    }

    /// Sorts the walls into other cells.
    pub(crate) fn lay_out(&mut self, layout: Layout) {
        self.layout = layout;
        self.cells = Buckets::new(&self.layout);
        self.index(0..BOUNDING_WALLS);
        for position in 0..self.obstacles.len() {
            if let Some(obstacle) = &self.obstacles[position] {
                self.index(obstacle.walls.clone());
            }
        }
    }

    pub(crate) fn index(&mut self, walls: Range<usize>) {
        for index in walls {
            let wall: Wall = self.walls[index];
            self.layout.all_along(wall.from, wall.to, |cell: usize| {
                self.cells.push(cell, index as u32);
                true
            });
        }
    }
}

fn extent_of(walls: &[Wall]) -> Rectangle {
    let first: Rectangle = walls.first().map(Wall::extent).unwrap_or_default();
    walls.iter().fold(first, |extent: Rectangle, wall: &Wall| extent.including(wall.to))
}
