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
        loop {
            let outcome: Result<Option<Scene>, SceneError> = self.step(scene, &mut work);
            let is_over: bool = !matches!(outcome, Ok(None));
            if is_over {
                self.draft = None;
            }
            if is_over || work >= quota {
                self.spent.charge(work.0);
                return outcome;
            }
        }
    }

    /// The work done so far.
    pub fn spent(&self) -> Work {
        self.spent
    }

    fn step(&mut self, scene: &Scene, work: &mut Work) -> Result<Option<Scene>, SceneError> {
        work.charge(price::STEP);
        let Some(draft) = self.draft.as_mut().filter(|_| self.seen == scene.stamp()) else {
            work.charge(price::NEW_SCENE);
            let draft: Option<Scene> = Some(Scene::with_agent(scene.bounds(), self.agent)?);
            *self = Self { seen: scene.stamp(), draft, spent: self.spent, ..Self::new(self.agent) };
            return Ok(None);
        };
        let index: usize = draft.obstacles.len();
        let Some(obstacle) = scene.obstacles.get(index) else {
            let copy: Option<Scene> = self.relayout.step(draft, Difference::None, work);
            return Ok(copy.map(|copy: Scene| copy.with_room_of(scene.agent)));
        };
        let start: usize = draft.walls.len();
        match (obstacle, scene.walls_of(index).get(self.wall)) {
            (Some(obstacle), Some(_)) if obstacle.is_rectangle => {
                draft.walls.extend(Wall::around(&draft.ring_round(obstacle.extent)?));
                self.next.is_rectangle = self.agent.bevel == 0;
                self.wall = obstacle.walls.len();
            }
            (_, Some(wall)) => {
                draft.walls.push(*wall);
                if self.agent.radius > 0 {
                    outline::grow_along(*wall, self.agent, &mut draft.walls);
                }
                self.wall += 1;
            }
            (_, None) => {
                let grown: Obstacle = core::mem::take(&mut self.next);
                draft.obstacles.push(obstacle.is_some().then_some(grown));
                self.wall = 0;
                return Ok(None);
            }
        }
        work.charge(price::GROW_WALL);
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
        Ok(None)
    }
}
