//! One tick of the world.

use tank_level_format::PowerUpKind;

use super::autopilot::{self, Intent};
use super::effect::{Cue, EffectKind};
use super::enemy::Enemy;
use super::pickup::{self, Pickup};
use super::player::Player;
use super::state::{Outcome, Pilot, World};
use crate::ai::navigator::Navigator;
use crate::ai::tactics::Perception;
use crate::ai::tuning::{PATROL_PATIENCE, REROUTE_PERIOD};
use crate::clock::Ticks;
use crate::controls::Controls;
use crate::geometry::Vector;
use crate::physics::{Tank, TankId};

/// How long the place where an enemy will arrive is marked.
pub const SPAWN_WARNING: Ticks = Ticks(60);
const RESPAWN_DELAY: Ticks = Ticks(45);
const RESPAWN_SHIELD: Ticks = Ticks(90);
/// The armour that a repair kit mends.
const REPAIR: u32 = 4;
const MOST_LIVES: u32 = 9;
/// For each point of armour left at the end, the player's and the base's.
const ARMOUR_POINTS: u32 = 25;

impl World {
    /// Runs one tick. `keypad` counts only if the keypad is the pilot.
    pub fn tick(&mut self, keypad: Controls) {
        self.now = self.now.next();
        self.cues.clear();
        self.effects.retain_mut(|effect| {
            effect.age = effect.age.next();
            effect.age < effect.lifetime()
        });
        if self.player.tank.is_alive() {
            let controls: Controls = match self.pilot {
                Pilot::Keypad => keypad,
                Pilot::Autopilot => self.follow(autopilot::decide(self)),
                Pilot::Decoy => self.roam(),
            };
            self.run_player(controls);
        } else {
            self.respawn();
        }
        self.spawn_reinforcements();
        self.run_enemies();
        self.fly_shells();
        if self.outcome.is_none() {
            self.check_outcome();
        }
    }

    fn follow(&mut self, Intent { goal, manoeuvre, fire }: Intent) -> Controls {
        let navigator: &mut Navigator = &mut self.player.navigator;
        if let Some(goal) = goal {
            let is_new: bool =
                !(goal - navigator.goal).within(Tank::WIDTH) && !navigator.found_no_way();
            navigator.goal = goal;
            if is_new || navigator.needs_route(self.now, REROUTE_PERIOD) {
                navigator.ask(TankId::PLAYER, &mut self.pathfinder, self.now);
            }
        }
        Controls { fire, ..manoeuvre.unwrap_or_else(|| navigator.steer(&self.player.tank)) }
    }

    /// Drives between the enemies' starting places, at random.
    fn roam(&mut self) -> Controls {
        let navigator: &mut Navigator = &mut self.player.navigator;
        if !self.decoy_waypoints.is_empty() && navigator.needs_route(self.now, PATROL_PATIENCE) {
            // A `usize` would draw different numbers in the sandbox.
            navigator.goal =
                self.decoy_waypoints[self.random.u32(..self.decoy_waypoints.len() as u32) as usize];
            navigator.ask(TankId::PLAYER, &mut self.pathfinder, self.now);
        }
        navigator.steer(&self.player.tank)
    }

    fn run_player(&mut self, controls: Controls) {
        let others: Vec<Vector> =
            if self.pilot == Pilot::Decoy { Vec::new() } else { self.obstacles() };
        self.player.update_boosts();
        self.player.tank.drive(controls, &self.walls, &others);
        if let Some(wall) = self.rammed_by(&self.player.tank, controls) {
            self.player.navigator.note_progress(self.player.tank.position);
            self.ram(wall, self.player.tank.clone());
        }
        self.player.aim(&self.enemies, self.ranks, &self.walls);
        if let Some(shell) = self.player.update_gun(controls.fire, self.now) {
            self.launch(shell);
        }
        self.player.tank.take_cover(&self.walls, self.now);
        self.collect_pickup();
    }

    fn collect_pickup(&mut self) {
        let reached = |pickup: &Pickup| -> bool {
            (pickup.position - self.player.tank.position).within(Tank::RADIUS * 7 / 4)
                && self.can_use(pickup)
        };
        let Some(index) = self.pickups.iter().position(reached) else { return };
        let Pickup { kind, position } = self.pickups.remove(index);
        let tank: &mut Tank = &mut self.player.tank;
        match kind {
            PowerUpKind::Repair => tank.armour = (tank.armour + REPAIR).min(tank.full_armour),
            PowerUpKind::Life => {
                self.scoreboard.lives = (self.scoreboard.lives + 1).min(MOST_LIVES)
            }
            _ => self.player.boost(kind, pickup::duration(kind)),
        }
        self.spawn_effect(EffectKind::Pickup, position);
        self.cues.push(Cue::Pickup);
    }

    /// Where the enemies are, in their order, and then the base.
    fn obstacles(&self) -> Vec<Vector> {
        self.enemies
            .iter()
            .map(|enemy| &enemy.tank)
            .chain(&self.base)
            .map(|tank| tank.position)
            .collect()
    }

    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not.
    fn ram(&mut self, wall: usize, tank: Tank) {
        self.spawn_effect(EffectKind::Dust, tank.position + tank.hull.vector(Tank::RADIUS));
        self.damage_wall(wall, 1);
    }

    fn respawn(&mut self) {
        let waited: bool = self.player.tank.hit_at.is_some_and(|at| self.now - at >= RESPAWN_DELAY);
        if waited && self.outcome.is_none() {
            self.player = Player::new(self.start.0, self.start.1, self.difficulty.armour());
            self.player.boost(PowerUpKind::Shield, RESPAWN_SHIELD);
            self.spawn_effect(EffectKind::Pickup, self.start.0);
        }
    }

    /// Brings on an enemy that is due, if its place is free. An empty field brings them sooner.
    fn spawn_reinforcements(&mut self) {
        let Some(next) = self.reinforcements.last().filter(|_| self.outcome.is_none()) else {
            return;
        };
        let wait: Ticks = next.spawns_at - self.now;
        if wait > SPAWN_WARNING && self.enemies.is_empty() && self.exit.is_none() {
            for reinforcement in &mut self.reinforcements {
                reinforcement.spawns_at = reinforcement.spawns_at - (wait - SPAWN_WARNING);
            }
        } else if wait == Ticks::ZERO {
            let tanks = || self.enemies.iter().map(|enemy| &enemy.tank).chain([&self.player.tank]);
            let may_enter = |reinforcement: &Enemy| -> bool {
                reinforcement.spawns_at <= self.now
                    && tanks().all(|tank| {
                        !(tank.position - reinforcement.tank.position).within(Tank::WIDTH)
                    })
            };
            if let Some(index) = self.reinforcements.iter().rposition(may_enter) {
                let mut enemy: Enemy = self.reinforcements.remove(index);
                if enemy.hunts() && self.base.is_none() {
                    enemy.brain.alert(self.player.tank.position, self.now);
                }
                self.spawn_effect(EffectKind::Pickup, enemy.tank.position);
                self.cues.push(Cue::Arrival);
                self.enemies.push(enemy);
            }
        }
    }

    fn run_enemies(&mut self) {
        let player: Option<Tank> = self.player.tank.is_alive().then(|| self.player.tank.clone());
        let base: Option<Vector> =
            self.base.as_ref().filter(|base| base.is_alive()).map(|base| base.position);
        let mut positions: Vec<Vector> = self.obstacles();
        positions.extend(player.as_ref().map(|tank| tank.position));
        for index in 0..self.enemies.len() {
            if self.enemies[index].tank.is_sight_tick(self.now) {
                self.enemies[index].navigator.right_of_way =
                    self.enemies[index].right_of_way(&self.enemies);
            }
            let perception =
                Perception { player: player.as_ref(), base, walls: &self.walls, now: self.now };
            let enemy: &mut Enemy = &mut self.enemies[index];
            let was_engaged: bool = enemy.is_engaged();
            let fires: bool = enemy.think(&perception, self.difficulty, &mut self.pathfinder);
            let controls: Controls = enemy.drive(&self.walls, &positions, self.now);
            positions[index] = enemy.tank.position;
            if enemy.is_engaged() && !was_engaged {
                self.cues.push(Cue::Spotted);
            }
            if fires {
                self.fire_volley(index);
            }
            if let Some(wall) = self.rammed_by(&self.enemies[index].tank, controls) {
                self.enemies[index].navigator.note_progress(positions[index]);
                self.ram(wall, self.enemies[index].tank.clone());
            }
        }
    }

    #[inline(never)]
    fn fire_volley(&mut self, enemy: usize) {
        for shell in self.enemies[enemy].volley(self.difficulty) {
            self.launch(shell);
        }
    }

    fn check_outcome(&mut self) {
        let tank: &Tank = &self.player.tank;
        let is_won: bool = match self.exit {
            Some((low, high)) => {
                tank.is_alive() && tank.position == tank.position.clamped(low, high)
            }
            None => self.enemies_left() == 0,
        };
        if self.scoreboard.lives == 0 || self.base.as_ref().is_some_and(|base| !base.is_alive()) {
            self.outcome = Some((Outcome::Lost, self.now));
        } else if is_won {
            self.scoreboard.score += self.bonus();
            self.outcome = Some((Outcome::Cleared, self.now));
        }
    }

    /// What clearing the level adds to the score.
    pub fn bonus(&self) -> u32 {
        let armour: u32 =
            self.player.tank.armour + self.base.as_ref().map_or(0, |base| base.armour);
        self.difficulty.score(armour * ARMOUR_POINTS)
    }
}
