//! The bounds and the obstacles, with an index that is kept current as they come and go.

use alloc::vec::Vec;
use core::ops::Range;

use crate::buckets::{Buckets, Layout};
use crate::error::SceneError;
use crate::geometry::{COORDINATE_LIMIT, Point, Rectangle};
use crate::obstacle_id::ObstacleId;
use crate::outline;
use crate::wall::{WALL_LIMIT, Wall};

/// Enough cells for a game level, so that adding an obstacle to one never rebuilds the index.
const FIRST_CELL_LIMIT: usize = 300;
/// The index is rebuilt finer when there are this many walls for each cell allowed.
const CROWDED: usize = 3;

#[derive(Clone, Debug)]
struct Obstacle {
    walls: Range<usize>,
    extent: Rectangle,
    is_rectangle: bool,
}

/// A rectangle of ground with obstacles on it, which may touch, overlap, nest and stick out.
///
/// It answers [`is_free`](Self::is_free) and [`line_of_sight`](Self::line_of_sight) at any time.
/// There is no step of preparation: each obstacle is indexed as it is added, so a caller that is
/// short of time can add a few in each frame.
#[derive(Clone, Debug)]
pub struct Scene {
    bounds: Rectangle,
    radius: i32,
    /// `None` once removed.
    obstacles: Vec<Option<Obstacle>>,
    /// The four of the bounds, then each obstacle's. A removed obstacle's leave only `cells`.
    pub(crate) walls: Vec<Wall>,
    pub(crate) layout: Layout,
    pub(crate) cells: Buckets,
    cell_limit: usize,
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
        if !bounds.min.is_within_limit() || !bounds.max.is_within_limit() {
            return Err(SceneError::BoundsTooLarge);
        }
        let radius: i32 = i32::try_from(radius).map_err(|_| SceneError::NoRoom)?;
        let bounds: Rectangle = bounds.grown(-radius);
        if !bounds.has_area() {
            return Err(SceneError::NoRoom);
        }
        let mut ring: [Point; 4] = bounds.vertices();
        ring.reverse();
        let layout: Layout = Layout::over(bounds, FIRST_CELL_LIMIT);
        let mut scene = Self {
            bounds,
            radius,
            obstacles: Vec::new(),
            walls: Wall::around(&ring).collect(),
            layout,
            cells: Buckets::new(&layout),
            cell_limit: FIRST_CELL_LIMIT,
        };
        scene.index(0..ring.len());
        Ok(scene)
    }

    /// A scene of square cells, where cell `x`, `y` spans from that point to `x + 1`, `y + 1`.
    /// The solid cells together are its first obstacle.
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
        scene.add_outline(outline::of_grid(size.x, size.y, is_solid))?;
        Ok(scene)
    }

    /// A copy with the same IDs for an agent that is larger by `radius`, made in one go.
    /// See [`with_radius`](Self::with_radius), which spreads the work over the obstacles.
    pub fn grown(&self, radius: u32) -> Result<Self, SceneError> {
        let mut grown = Self::with_radius(self.bounds, radius)?;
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
        grown.radius += self.radius;
        Ok(grown)
    }

    /// Where the agent's centre may go, obstacles aside.
    pub fn bounds(&self) -> Rectangle {
        self.bounds
    }

    /// Adds a solid rectangle.
    pub fn add_rectangle(&mut self, rectangle: Rectangle) -> Result<ObstacleId, SceneError> {
        if !rectangle.has_area() {
            return Err(SceneError::NoArea(self.next_id()));
        }
        let ring: [Point; 4] = rectangle.grown(self.radius).vertices();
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
    /// and not six for each of its own.
    pub fn add_convex(&mut self, vertices: &[Point]) -> Result<ObstacleId, SceneError> {
        let ring: Vec<Point> = self.grown_convex(vertices)?;
        let walls: Vec<Wall> = Wall::around(&ring).collect();
        self.add_walls(&walls, extent_of(&walls), false)
    }

    pub(crate) fn grown_convex(&self, vertices: &[Point]) -> Result<Vec<Point>, SceneError> {
        outline::of_grown_convex(vertices, self.radius, self.next_id())
    }

    /// How many edges it has been given, counted after growing, with those of the bounds.
    pub fn edge_count(&self) -> usize {
        self.walls.len()
    }

    /// Removes an obstacle, and says whether it was there.
    pub fn remove_obstacle(&mut self, obstacle: ObstacleId) -> bool {
        self.take_obstacle(obstacle).is_some()
    }

    /// Removes an obstacle, and returns the rectangle outside which nothing has changed.
    pub(crate) fn take_obstacle(&mut self, id: ObstacleId) -> Option<Rectangle> {
        let obstacle: Obstacle = self.obstacles.get_mut(id.index())?.take()?;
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

    fn next_id(&self) -> ObstacleId {
        ObstacleId(self.obstacles.len() as u32)
    }

    fn add_outline(&mut self, mut walls: Vec<Wall>) -> Result<ObstacleId, SceneError> {
        if self.radius > 0 {
            outline::grow(&mut walls, self.radius);
        }
        self.add_walls(&walls, extent_of(&walls), false)
    }

    fn add_walls(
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
        if self.walls.len() > self.cell_limit * CROWDED {
            self.refine_index();
        } else {
            self.index(added);
        }
        Ok(id)
    }

    #[inline(never)]
    fn refine_index(&mut self) {
        self.cell_limit = self.walls.len();
        self.lay_out(Layout::over(self.bounds, self.cell_limit));
    }

    /// Sorts the walls into other cells.
    pub(crate) fn lay_out(&mut self, layout: Layout) {
        self.layout = layout;
        self.cells = Buckets::new(&self.layout);
        self.index(0..4);
        for position in 0..self.obstacles.len() {
            if let Some(obstacle) = &self.obstacles[position] {
                self.index(obstacle.walls.clone());
            }
        }
    }

    fn index(&mut self, walls: Range<usize>) {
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
