//! Copies a scene into fresh buckets, a wall at a time, while the original goes on answering.
//!
//! The copy leaves out the walls of removed obstacles, and may gain or lose one obstacle.

use core::ops::Range;

use crate::scene::{Obstacle, Scene, Stamp};
use crate::wall::Wall;
use crate::work::{Work, price};

const WALLS_PER_STEP: usize = 64;

/// How the copy differs from the original.
#[derive(Clone, Copy)]
pub(crate) enum Difference<'a> {
    None,
    With(&'a Obstacle, &'a [Wall]),
    Without(usize),
}

/// Reads the walls twice: to choose the layout, and to fill it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Relayout {
    seen: Stamp,
    obstacle: usize,
    wall: usize,
    walls: usize,
    length: u64,
    copy: Option<Scene>,
    /// How many of the copy's walls are in its buckets.
    listed: usize,
}

impl Relayout {
    /// Takes at least one step. Begins again if the scene has changed since the last call.
    #[inline(never)]
    pub fn advance(
        &mut self,
        scene: &Scene,
        difference: Difference,
        quota: Work,
        work: &mut Work,
    ) -> Option<Scene> {
        if self.seen != scene.stamp() {
            *self = Self { seen: scene.stamp(), ..Self::default() };
        }
        while self.step(scene, &difference, work) {
            if *work >= quota {
                return None;
            }
        }
        core::mem::take(self).copy
    }

    /// False when there was no step left to take.
    #[inline(never)]
    fn step(&mut self, scene: &Scene, difference: &Difference, work: &mut Work) -> bool {
        if let Some(copy) = &mut self.copy
            && let Some(wall) = copy.walls.get(self.listed)
        {
            work.charge(copy.price_of_listing(wall));
            copy.index(self.listed..self.listed + 1);
            self.listed += 1;
            return true;
        }
        self.read(scene, difference, work)
    }

    #[inline(never)]
    fn read(&mut self, scene: &Scene, difference: &Difference, work: &mut Work) -> bool {
        work.charge(price::COPY_WALLS);
        let (obstacle, walls): (Option<&Obstacle>, &[Wall]) =
            match (scene.obstacles.get(self.obstacle), *difference) {
                (Some(_), Difference::Without(index)) if index == self.obstacle => (None, &[]),
                (Some(obstacle), _) => (obstacle.as_ref(), scene.walls_of(self.obstacle)),
                (None, Difference::With(obstacle, walls))
                    if self.obstacle == scene.obstacles.len() =>
                {
                    (Some(obstacle), walls)
                }
                (None, _) if self.copy.is_some() => return false,
                (None, _) => {
                    self.begin_copy(scene, work);
                    return true;
                }
            };
        let rest: &[Wall] = walls.get(self.wall..).unwrap_or_default();
        let part: &[Wall] = &rest[..rest.len().min(WALLS_PER_STEP)];
        let is_last: bool = part.len() == rest.len();
        self.wall += part.len();
        if let Some(copy) = &mut self.copy {
            copy.walls.extend_from_slice(part);
            if is_last {
                let walls: Range<usize> = copy.walls.len() - self.wall..copy.walls.len();
                copy.obstacles.push(obstacle.map(|old: &Obstacle| Obstacle { walls, ..*old }));
            }
        } else {
            work.charge_each(part.len(), price::MEASURE_WALL);
            self.walls += part.len();
            self.length += part.iter().map(Wall::run).sum::<u64>();
        }
        if is_last {
            (self.obstacle, self.wall) = (self.obstacle + 1, 0);
        }
        true
    }

    #[inline(never)]
    fn begin_copy(&mut self, scene: &Scene, work: &mut Work) {
        work.charge_each(4, price::ALLOCATE);
        (self.copy, self.obstacle) = (Some(scene.emptied(self.walls, self.length)), 0);
    }
}
