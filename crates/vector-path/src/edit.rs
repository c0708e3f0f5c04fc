//! Adds or removes an obstacle of any size in slices.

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
    Copy(Relayout),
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
        is_solid: impl Fn(u32, u32) -> bool + Send + 'a,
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
        Self { stage, removed: None, added, walls: Vec::new(), price: 0, spent: Work(0) }
    }

    /// Returns the rectangle outside which nothing has changed, in the slice that changes the scene.
    pub(crate) fn advance(&mut self, scene: &mut Scene, quota: Work) -> Option<Rectangle> {
        let mut work: Work = Work(0);
        let mut region: Option<Rectangle> = None;
        while !matches!(self.stage, Stage::Over(_)) {
            work.charge(price::STEP);
            match self.step(scene, quota, &mut work) {
                Ok(changed) => region = changed,
                Err(error) => self.stage = Stage::Over(Err(error)),
            }
            let next: u64 = if let Stage::Commit = self.stage { self.price } else { 0 };
            if work.0 + next >= quota.0 {
                break;
            }
        }
        self.spent.charge(work.0);
        region
    }

    pub(crate) fn outcome(&self) -> Result<Option<ObstacleId>, SceneError> {
        if let Stage::Over(outcome) = self.stage { outcome.map(Some) } else { Ok(None) }
    }

    fn step(
        &mut self,
        scene: &mut Scene,
        quota: Work,
        work: &mut Work,
    ) -> Result<Option<Rectangle>, SceneError> {
        if self.walls.len() > WALL_LIMIT {
            return Err(SceneError::TooManyEdges(scene.next_id()));
        }
        let mut is_traced: bool = false;
        match &mut self.stage {
            Stage::Rectangle(rectangle) => {
                work.charge(price::GROW_WALL);
                self.walls = Wall::around(&scene.ring_round(*rectangle)?).collect();
                self.added.is_rectangle = scene.agent.bevel == 0;
                self.stage = Stage::Weigh { wall: 0 };
            }
            Stage::Polygon(trace) => {
                is_traced = trace.step(scene.next_id(), &mut self.walls, work)?
            }
            Stage::Grid(trace) => is_traced = trace.step(&mut self.walls, work),
            Stage::Grow { wall, count } if *wall < *count && scene.agent.radius > 0 => {
                work.charge(price::GROW_WALL);
                outline::grow_along(self.walls[*wall], scene.agent, &mut self.walls);
                *wall += 1;
            }
            Stage::Grow { .. } => self.stage = Stage::Weigh { wall: 0 },
            &mut Stage::Weigh { wall } => self.weigh(wall, scene, work)?,
            Stage::Commit | Stage::Copy(_) => return self.commit(scene, quota, work),
            Stage::Over(_) => {}
        }
        if is_traced {
            self.stage = Stage::Grow { wall: 0, count: self.walls.len() };
        }
        Ok(None)
    }

    fn weigh(&mut self, index: usize, scene: &Scene, work: &mut Work) -> Result<(), SceneError> {
        work.charge(price::WEIGH_WALL);
        let walls: &[Wall] = self.removed.map_or(&self.walls, |id| scene.walls_of(id.index()));
        let Some(wall) = walls.get(index) else {
            self.stage = Stage::Commit;
            return Ok(());
        };
        if !wall.to.is_within_limit() || !wall.from.is_within_limit() {
            return Err(SceneError::ObstacleTooLarge(scene.next_id()));
        }
        self.added.extent =
            if index == 0 { wall.extent() } else { self.added.extent.including(wall.to) };
        self.price += scene.price_of_listing(wall);
        self.stage = Stage::Weigh { wall: index + 1 };
        Ok(())
    }

    /// Changes the scene's own buckets if a slice has room for that, and otherwise a copy.
    fn commit(
        &mut self,
        scene: &mut Scene,
        quota: Work,
        work: &mut Work,
    ) -> Result<Option<Rectangle>, SceneError> {
        let id: ObstacleId = self.removed.unwrap_or(scene.next_id());
        let mut region: Option<Rectangle> = Some(self.added.extent);
        if self.removed.is_some() && !matches!(scene.obstacles.get(id.index()), Some(Some(_))) {
            region = None;
        } else if scene.walls.len() + self.walls.len() > WALL_LIMIT {
            return Err(SceneError::TooManyEdges(id));
        } else if let Stage::Copy(relayout) = &mut self.stage {
            let difference: Difference = match self.removed {
                Some(id) => Difference::Without(id.index()),
                None => Difference::With(&self.added, &self.walls),
            };
            let Some(copy) = relayout.step(scene, difference, work) else { return Ok(None) };
            if let Some(Some(removed)) = scene.obstacles.get(id.index()) {
                region = Some(removed.extent);
            }
            *scene = copy;
        } else if self.price > quota.0.max(SMALL_CHANGE) || scene.is_outgrown_with(self.walls.len())
        {
            self.stage = Stage::Copy(Relayout::default());
            return Ok(None);
        } else if self.removed.is_some() {
            work.charge(self.price);
            region = scene.take_obstacle(id);
        } else {
            work.charge(self.price);
            let Obstacle { extent, is_rectangle, .. } = self.added;
            scene.in_present_buckets(|scene| scene.add_walls(&self.walls, extent, is_rectangle))?;
        }
        (self.stage, self.walls) = (Stage::Over(Ok(id)), Vec::new());
        Ok(region)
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
