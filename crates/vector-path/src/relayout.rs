//! Copies a scene into fresh buckets, a wall at a time, while the original goes on answering.
//!
//! The copy leaves out the walls of removed obstacles, and may gain or lose one obstacle.

use crate::scene::{Obstacle, Scene, Stamp};
use crate::wall::Wall;
use crate::work::{Work, price};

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
    /// Begins again if the scene has changed since the last step.
    pub fn step(
        &mut self,
        scene: &Scene,
        difference: Difference,
        work: &mut Work,
    ) -> Option<Scene> {
        if self.seen != scene.stamp() {
            *self = Self { seen: scene.stamp(), ..Self::default() };
        }
        work.charge(price::COPY_WALL);
        if let Some(copy) = &mut self.copy
            && let Some(wall) = copy.walls.get(self.listed)
        {
            work.charge(copy.price_of_listing(wall));
            copy.index(self.listed..self.listed + 1);
            self.listed += 1;
            return None;
        }
        let (obstacle, walls): (Option<&Obstacle>, &[Wall]) =
            match (scene.obstacles.get(self.obstacle), difference) {
                (Some(_), Difference::Without(index)) if index == self.obstacle => (None, &[]),
                (Some(obstacle), _) => (obstacle.as_ref(), scene.walls_of(self.obstacle)),
                (None, Difference::With(obstacle, walls))
                    if self.obstacle == scene.obstacles.len() =>
                {
                    (Some(obstacle), walls)
                }
                (None, _) if self.copy.is_some() => return core::mem::take(self).copy,
                (None, _) => {
                    self.begin_copy(scene, work);
                    return None;
                }
            };
        match (walls.get(self.wall), &mut self.copy) {
            (Some(wall), None) => {
                self.walls += 1;
                self.length += wall.run();
            }
            (Some(wall), Some(copy)) => copy.walls.push(*wall),
            (None, copy) => {
                if let Some(copy) = copy {
                    let walls = copy.walls.len() - self.wall..copy.walls.len();
                    copy.obstacles.push(obstacle.map(|old: &Obstacle| Obstacle { walls, ..*old }));
                }
                (self.obstacle, self.wall) = (self.obstacle + 1, 0);
                return None;
            }
        }
        self.wall += 1;
        None
    }

    fn begin_copy(&mut self, scene: &Scene, work: &mut Work) {
        work.charge_each(4, price::ALLOCATE);
        (self.copy, self.obstacle) = (Some(scene.emptied(self.walls, self.length)), 0);
    }
}
