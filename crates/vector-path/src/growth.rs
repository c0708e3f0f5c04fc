//! Copies a scene for a larger agent in slices.

use crate::agent::Agent;
use crate::error::SceneError;
use crate::geometry::Rectangle;
use crate::outline;
use crate::relayout::{Difference, Relayout};
use crate::scene::{Obstacle, Scene, Stamp};
use crate::wall::{WALL_LIMIT, Wall};
use crate::work::{Work, price};

/// [`Scene::grown_for`], in slices.
#[derive(Clone, Debug)]
pub struct Growth {
    agent: Agent,
    seen: Stamp,
    /// The obstacles grown so far, which are not yet in its buckets.
    draft: Option<Scene>,
    /// The obstacle in hand, and how many of its original walls have been grown.
    next: Obstacle,
    wall: usize,
    relayout: Relayout,
    spent: Work,
}

impl Growth {
    /// This does no work.
    pub fn new(agent: Agent) -> Self {
        Self {
            agent,
            seen: Stamp::default(),
            draft: None,
            next: Obstacle::default(),
            wall: 0,
            relayout: Relayout::default(),
            spent: Work(0),
        }
    }

    /// Goes on for about `quota`, and hands over the copy once it is whole. Pass the same scene
    /// until then. If that changes meanwhile, or after the end, the growth begins again.
    pub fn advance(&mut self, scene: &Scene, quota: Work) -> Result<Option<Scene>, SceneError> {
        let mut work: Work = Work(0);
        let outcome: Result<Option<Scene>, SceneError> = self.go_on(scene, quota, &mut work);
        if !matches!(outcome, Ok(None)) {
            self.draft = None;
        }
        self.spent.charge(work.0);
        outcome
    }

    /// The work done so far.
    pub fn spent(&self) -> Work {
        self.spent
    }

    fn go_on(
        &mut self,
        scene: &Scene,
        quota: Work,
        work: &mut Work,
    ) -> Result<Option<Scene>, SceneError> {
        if self.draft.is_none() || self.seen != scene.stamp() {
            work.charge(price::NEW_SCENE);
            let draft: Scene = Scene::with_cells(scene.bounds(), self.agent.radius, 1)?;
            let draft: Option<Scene> = Some(draft.with_room_of(Agent { radius: 0, ..self.agent }));
            *self = Self { seen: scene.stamp(), draft, spent: self.spent, ..Self::new(self.agent) };
        }
        while let Some(draft) = &self.draft
            && (work.0 == 0 || *work < quota)
        {
            let index: usize = draft.obstacles.len();
            if index >= scene.obstacles.len() {
                return Ok(self.finish(scene, quota, work));
            }
            self.grow(scene, index, work)?;
        }
        Ok(None)
    }

    #[inline(never)]
    fn finish(&mut self, scene: &Scene, quota: Work, work: &mut Work) -> Option<Scene> {
        let copy: Scene =
            self.relayout.advance(self.draft.as_ref()?, Difference::None, quota, work)?;
        Some(copy.with_room_of(scene.agent))
    }

    /// Takes one step with an obstacle.
    #[inline(never)]
    fn grow(&mut self, scene: &Scene, index: usize, work: &mut Work) -> Result<(), SceneError> {
        work.charge(price::COPY_WALLS);
        let Some(draft) = &mut self.draft else { return Ok(()) };
        let obstacle: &Option<Obstacle> = &scene.obstacles[index];
        let start: usize = draft.walls.len();
        match (obstacle, scene.walls_of(index).get(self.wall)) {
            (Some(obstacle), Some(_)) if obstacle.is_rectangle => {
                work.charge(price::GROW_RECTANGLE);
                draft.walls.extend(Wall::around(&draft.ring_round(obstacle.extent)?));
                self.next.is_rectangle = self.agent.bevel == 0;
                self.wall = obstacle.walls.len();
            }
            (_, Some(wall)) => {
                draft.walls.push(*wall);
                if self.agent.radius > 0 {
                    work.charge(outline::price_of_growing(self.agent));
                    outline::grow_along(*wall, self.agent, &mut draft.walls);
                }
                self.wall += 1;
            }
            (_, None) => {
                let grown: Obstacle = core::mem::take(&mut self.next);
                draft.obstacles.push(obstacle.is_some().then_some(grown));
                self.wall = 0;
                return Ok(());
            }
        }
        work.charge_each(draft.walls.len() - start, price::EXTENT_WALL);
        if self.next.walls.is_empty() {
            (self.next.walls.start, self.next.extent) = (start, draft.walls[start].extent());
        }
        self.next.walls.end = draft.walls.len();
        self.next.extent = (draft.walls[start..].iter())
            .fold(self.next.extent, |extent: Rectangle, wall: &Wall| extent.including(wall.to));
        if !self.next.extent.min.is_within_limit() || !self.next.extent.max.is_within_limit() {
            return Err(SceneError::ObstacleTooLarge(draft.next_id()));
        } else if draft.walls.len() > WALL_LIMIT {
            return Err(SceneError::TooManyEdges(draft.next_id()));
        }
        Ok(())
    }
}
