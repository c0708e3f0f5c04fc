//! Adds or removes an obstacle of any size in slices.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use crate::error::SceneError;
use crate::geometry::{COORDINATE_LIMIT, Point, Rectangle};
use crate::obstacle_id::ObstacleId;
use crate::outline;
use crate::relayout::{Difference, Relayout};
use crate::scene::{Obstacle, Scene};
use crate::tracing::{GridTrace, PolygonTrace};
use crate::wall::{WALL_LIMIT, Wall};
use crate::work::{Work, price};

/// A change that costs no more than this is one step, however small the quota.
const SMALL_CHANGE: u64 = 10_000;

enum Stage<'a> {
    Rectangle(Rectangle),
    Polygon(PolygonTrace),
    Grid(GridTrace<'a>),
    Grow { wall: usize, count: usize },
    Weigh { wall: usize },
    Commit,
    Copy(Box<Relayout>),
    Over(Result<ObstacleId, SceneError>),
}

/// One change to a scene, which [`Scene::apply`] or [`Table::apply`](crate::Table::apply) makes in
/// slices. The scene stays as it was, and answers as before, until the last slice.
///
/// ```
/// use vector_path::{Edit, Point, Rectangle, Scene, Work};
///
/// // `Scene::from_grid`, in slices.
/// let mut scene = Scene::new(Rectangle::new(Point::new(0, 0), Point::new(40, 30)))?;
/// let mut edit = Edit::add_grid(40, 30, |x, y| x % 4 == 1 && y % 3 == 1);
/// while scene.apply(&mut edit, Work(50_000))?.is_none() {
///     // Draw a frame.
/// }
/// assert!(!scene.line_of_sight(Point::new(0, 0), Point::new(3, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Edit<'a> {
    stage: Stage<'a>,
    removed: Option<ObstacleId>,
    added: Obstacle,
    walls: Vec<Wall>,
    /// What changing the scene's own buckets would cost.
    price: u64,
    changed: Option<Rectangle>,
    spent: Work,
}

impl<'a> Edit<'a> {
    /// As [`Scene::add_rectangle`].
    pub fn add_rectangle(rectangle: Rectangle) -> Self {
        Self::starting(Stage::Rectangle(rectangle))
    }

    /// As [`Scene::add_polygon`].
    pub fn add_polygon(vertices: Vec<Point>) -> Self {
        Self::starting(Stage::Polygon(PolygonTrace::new(vertices)))
    }

    /// Adds the solid cells of a grid as one obstacle, placed as by [`Scene::from_grid`].
    /// `is_solid` must give the same answers throughout, and is priced as one look-up in an array.
    pub fn add_grid(
        width: u32,
        height: u32,
        is_solid: impl Fn(u32, u32) -> bool + Send + Sync + 'a,
    ) -> Self {
        Self::starting(if width.max(height) > COORDINATE_LIMIT as u32 {
            Stage::Over(Err(SceneError::BoundsTooLarge))
        } else {
            Stage::Grid(GridTrace::new(Point::new(width as i32, height as i32), is_solid))
        })
    }

    /// As [`Scene::remove_obstacle`]. It changes nothing if the obstacle is not there.
    pub fn remove(obstacle: ObstacleId) -> Self {
        Self { removed: Some(obstacle), ..Self::starting(Stage::Weigh { wall: 0 }) }
    }

    /// The work done on this edit so far.
    pub fn spent(&self) -> Work {
        self.spent
    }

    fn starting(stage: Stage<'a>) -> Self {
        let added: Obstacle = Obstacle::default();
        Self {
            stage,
            removed: None,
            added,
            walls: Vec::new(),
            price: 0,
            changed: None,
            spent: Work(0),
        }
    }

    /// Returns the rectangle outside which nothing has changed, in the slice that changes the scene.
    pub(crate) fn advance(&mut self, scene: &mut Scene, quota: Work) -> Option<Rectangle> {
        let mut work: Work = Work(0);
        while !matches!(self.stage, Stage::Over(_)) {
            work.charge(price::STEP);
            self.step(scene, quota, &mut work);
            let next: u64 = if let Stage::Commit = self.stage { self.price } else { 0 };
            if work.0 + next >= quota.0 {
                break;
            }
        }
        self.spent.charge(work.0);
        self.changed.take()
    }

    pub(crate) fn outcome(&self) -> Result<Option<ObstacleId>, SceneError> {
        if let Stage::Over(outcome) = self.stage { outcome.map(Some) } else { Ok(None) }
    }

    /// The sandbox charges a loop for its whole body, so each stage is a function of its own.
    #[inline(always)]
    fn step(&mut self, scene: &mut Scene, quota: Work, work: &mut Work) {
        match self.stage {
            Stage::Rectangle(rectangle) => self.outline(rectangle, scene, work),
            Stage::Polygon(_) | Stage::Grid(_) => self.trace(scene, quota, work),
            Stage::Grow { wall, count } => self.grow(wall, count, scene, work),
            Stage::Weigh { wall } => self.weigh(wall, scene, work),
            Stage::Commit => self.commit(scene, quota, work),
            Stage::Copy(_) => self.copy(scene, quota, work),
            Stage::Over(_) => {}
        }
    }

    #[inline(never)]
    fn outline(&mut self, rectangle: Rectangle, scene: &Scene, work: &mut Work) {
        work.charge(price::GROW_RECTANGLE);
        self.added.is_rectangle = scene.agent.bevel == 0;
        match scene.ring_round(rectangle) {
            Ok(ring) => {
                (self.walls, self.stage) = (Wall::around(&ring).collect(), Stage::Weigh { wall: 0 })
            }
            Err(error) => self.end(Err(error)),
        }
    }

    #[inline(never)]
    fn trace(&mut self, scene: &Scene, quota: Work, work: &mut Work) {
        let is_whole: Result<bool, SceneError> = match &mut self.stage {
            Stage::Polygon(trace) => trace.advance(scene.next_id(), &mut self.walls, quota, work),
            Stage::Grid(trace) => Ok(trace.advance(&mut self.walls, quota, work)),
            _ => Ok(true),
        };
        match is_whole {
            Ok(true) => self.stage = Stage::Grow { wall: 0, count: self.walls.len() },
            Ok(false) => {}
            Err(error) => self.end(Err(error)),
        }
    }

    #[inline(never)]
    fn grow(&mut self, wall: usize, count: usize, scene: &Scene, work: &mut Work) {
        if self.walls.len() > WALL_LIMIT {
            self.end(Err(SceneError::TooManyEdges(scene.next_id())));
        } else if wall < count && scene.agent.radius > 0 {
            work.charge(outline::price_of_growing(scene.agent));
            outline::grow_along(self.walls[wall], scene.agent, &mut self.walls);
            self.stage = Stage::Grow { wall: wall + 1, count };
        } else {
            self.stage = Stage::Weigh { wall: 0 };
        }
    }

    #[inline(never)]
    fn weigh(&mut self, index: usize, scene: &Scene, work: &mut Work) {
        work.charge(price::WEIGH_WALL);
        let walls: &[Wall] = self.removed.map_or(&self.walls, |id| scene.walls_of(id.index()));
        let Some(wall) = walls.get(index) else {
            self.stage = Stage::Commit;
            return;
        };
        if !wall.to.is_within_limit() || !wall.from.is_within_limit() {
            return self.end(Err(SceneError::ObstacleTooLarge(scene.next_id())));
        }
        self.added.extent =
            if index == 0 { wall.extent() } else { self.added.extent.including(wall.to) };
        self.price += scene.price_of_listing(wall);
        self.stage = Stage::Weigh { wall: index + 1 };
    }

    /// Changes the scene's own buckets if a slice has room for that, and otherwise a copy.
    #[inline(never)]
    fn commit(&mut self, scene: &mut Scene, quota: Work, work: &mut Work) {
        if self.price > quota.0.max(SMALL_CHANGE) || scene.is_outgrown_with(self.walls.len()) {
            self.stage = Stage::Copy(Box::default());
            return;
        }
        work.charge(self.price + price::ALLOCATE);
        if let Some(id) = self.removed {
            self.changed = scene.take_obstacle(id);
            return self.end(Ok(id));
        }
        let Obstacle { extent, is_rectangle, .. } = self.added;
        let outcome: Result<ObstacleId, SceneError> =
            scene.in_present_buckets(|scene| scene.add_walls(&self.walls, extent, is_rectangle));
        self.changed = outcome.ok().map(|_| extent);
        self.end(outcome);
    }

    #[inline(never)]
    fn copy(&mut self, scene: &mut Scene, quota: Work, work: &mut Work) {
        let Stage::Copy(relayout) = &mut self.stage else { return };
        let id: ObstacleId = self.removed.unwrap_or(scene.next_id());
        let (difference, extent): (Difference, Rectangle) = match scene.obstacles.get(id.index()) {
            Some(Some(removed)) => (Difference::Without(id.index()), removed.extent),
            _ if self.removed.is_some() => return self.end(Ok(id)),
            _ if scene.walls.len() + self.walls.len() > WALL_LIMIT => {
                return self.end(Err(SceneError::TooManyEdges(id)));
            }
            _ => (Difference::With(&self.added, &self.walls), self.added.extent),
        };
        if let Some(copy) = relayout.advance(scene, difference, quota, work) {
            (*scene, self.changed) = (copy, Some(extent));
            self.end(Ok(id));
        }
    }

    #[inline(never)]
    fn end(&mut self, outcome: Result<ObstacleId, SceneError>) {
        (self.stage, self.walls) = (Stage::Over(outcome), Vec::new());
    }
}

impl fmt::Debug for Edit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Edit").field("outcome", &self.outcome()).finish_non_exhaustive()
    }
}

impl Scene {
    /// Goes on with an edit for about `quota`. Answers `None` until it is done, and from then on
    /// the obstacle that it added or removed. A refused edit leaves the scene as it was.
    ///
    /// Pass the same scene until the edit is over. Other changes may be made to it meanwhile.
    pub fn apply(
        &mut self,
        edit: &mut Edit,
        quota: Work,
    ) -> Result<Option<ObstacleId>, SceneError> {
        edit.advance(self, quota);
        edit.outcome()
    }
}
