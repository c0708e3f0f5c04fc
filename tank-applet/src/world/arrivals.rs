//! How enemies come to the player: as reinforcements, or because they were called.

use super::effect::{Cue, EffectKind};
use super::enemy::Enemy;
use super::state::World;
use super::waves::MOST_ON_THE_FIELD;
use crate::ai::tactics::Behaviour;
use crate::ai::tuning::CAMP_RADIUS;
use crate::clock::Ticks;
use crate::geometry::Vector;
use crate::heading::Heading;
use crate::physics::Tank;

/// How long the place where an enemy will arrive is marked.
pub const SPAWN_WARNING: Ticks = Ticks(60);

impl World {
    /// Brings on an enemy that is due, if no other is in its place. An empty field brings them sooner.
    pub(super) fn spawn_reinforcements(&mut self) {
        let Some(next) = self.reinforcements.last().filter(|_| self.outcome.is_none()) else {
            return;
        };
        let wait: Ticks = next.spawns_at - self.now;
        if wait > SPAWN_WARNING && self.enemies.is_empty() && self.exit.is_none() {
            for reinforcement in &mut self.reinforcements {
                reinforcement.spawns_at = reinforcement.spawns_at - (wait - SPAWN_WARNING);
            }
        } else if self.waves.is_some() && self.enemies.len() >= MOST_ON_THE_FIELD {
            for reinforcement in &mut self.reinforcements {
                reinforcement.spawns_at = reinforcement.spawns_at.next();
            }
        } else if wait == Ticks::ZERO {
            let may_enter = |reinforcement: &Enemy| -> bool {
                reinforcement.spawns_at <= self.now
                    && !self.enemies.iter().any(|enemy| overlap(&enemy.tank, &reinforcement.tank))
            };
            if let Some(index) = self.reinforcements.iter().rposition(may_enter) {
                self.bring_on(index);
            }
        }
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    fn bring_on(&mut self, index: usize) {
        let mut enemy: Enemy = self.reinforcements.remove(index);
        if overlap(&enemy.tank, &self.player.tank) {
            // Short steps, so that it cannot jump a wall.
            let away = Heading::toward(enemy.tank.position - self.player.tank.position);
            for _ in 0..4 {
                let step: Vector = away.vector(Tank::WIDTH / 4);
                enemy.tank.position = self.walls.fit_tank(enemy.tank.position + step);
            }
        }
        enemy.brain.patrol_starts_at = self.now;
        if enemy.hunts() && self.base.is_none() {
            enemy.brain.alert(self.player.tank.position, self.now);
        }
        self.spawn_effect(EffectKind::Pickup, enemy.tank.position);
        self.cues.push(Cue::Arrival);
        self.enemies.push(enemy);
    }

    /// Sends the nearest idle hunters after a player who waits.
    pub(super) fn flush_out_camper(&mut self) {
        let (position, (camp, since)) = (self.player.tank.position, self.player.camp);
        let has_left: bool = !(position - camp).within(CAMP_RADIUS);
        if !has_left && self.now - since < self.difficulty.wits().patience {
            return;
        }
        self.player.camp = (position, self.now);
        for _ in 0..if has_left { 0 } else { self.difficulty.wits().search_party } {
            let idle = self.enemies.iter_mut().filter(|enemy| is_idle(enemy));
            if let Some(enemy) =
                idle.min_by_key(|enemy| (enemy.tank.position - position).length_squared())
            {
                enemy.brain.alert(position, self.now);
            }
        }
    }

    /// An enemy at `caller` has spotted the player, and tells those near it.
    #[inline(never)]
    pub(super) fn raise_alarm(&mut self, caller: Vector) {
        let radius: i32 = self.difficulty.wits().call_radius;
        for enemy in &mut self.enemies {
            if (enemy.tank.position - caller).within(radius) && is_idle(enemy) {
                enemy.brain.alert(self.player.tank.position, self.now);
            }
        }
    }
}

fn overlap(first: &Tank, second: &Tank) -> bool {
    (first.position - second.position).within(Tank::WIDTH)
}

fn is_idle(enemy: &Enemy) -> bool {
    enemy.brain.behaviour == Behaviour::Patrol && enemy.hunts() && !enemy.is_engaged()
}
