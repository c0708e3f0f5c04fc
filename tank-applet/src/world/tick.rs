//! One tick of the world.

use tank_level_format::PowerUpKind;

use super::effect::{Cue, EffectKind};
use super::enemy::Enemy;
use super::pickup::{self, Pickup};
use super::player::Player;
use super::state::{Outcome, Pilot, World};
use super::waves::Wave;
use crate::ai::navigator::Navigator;
use crate::ai::tactics::{Behaviour, Perception};
use crate::ai::tuning::PATROL_PATIENCE;
use crate::clock::Ticks;
use crate::controls::Controls;
use crate::enemy_types::Weapon;
use crate::geometry::Vector;
use crate::physics::{Tank, TankId};

const RESPAWN_DELAY: Ticks = Ticks(45);
const RESPAWN_SHIELD: Ticks = Ticks(90);
/// The armour that a repair kit mends.
const REPAIR: u32 = 5;
const MOST_LIVES: u32 = 9;

impl World {
    /// Runs one tick. A decoy takes no orders.
    pub fn tick(&mut self, orders: Controls) {
        self.now = self.now.next();
        self.cues.clear();
        self.effects.retain_mut(|effect| {
            effect.age = effect.age.next();
            effect.age < effect.lifetime()
        });
        if self.player.tank.is_alive() {
            let controls: Controls = if self.pilot == Pilot::Decoy { self.roam() } else { orders };
            self.run_player(controls);
            self.flush_out_camper();
        } else {
            self.respawn();
        }
        self.spawn_reinforcements();
        self.run_enemies();
        self.fly_shells();
        self.drop_bombs();
        if self.outcome.is_none() {
            self.check_outcome();
        }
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
        self.player.course.note(controls);
        self.player.tank.drive(controls, &self.walls, &others);
        if let Some(wall) = self.rammed_by(&self.player.tank, controls) {
            self.player.navigator.note_progress(self.player.tank.position);
            self.ram(wall, self.player.tank.clone());
        }
        self.player.aim(&self.enemies, self.ranks, &self.walls);
        if let Some(shell) = self.player.update_gun(controls.fire, self.now) {
            self.launch(shell);
            self.cues.extend(self.player.cannon.is_jammed.then_some(Cue::Overheated));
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
            self.player =
                Player::new(self.start.0, self.start.1, self.difficulty.armour(), self.now);
            self.player.boost(PowerUpKind::Shield, RESPAWN_SHIELD);
            self.spawn_effect(EffectKind::Pickup, self.start.0);
        }
    }

    fn run_enemies(&mut self) {
        let player: Option<Tank> = self.player.tank.is_alive().then(|| self.player.tank.clone());
        let base: Option<Vector> =
            self.base.as_ref().filter(|base| base.is_alive()).map(|base| base.position);
        let mut positions: Vec<Vector> = self.obstacles();
        positions.extend(player.as_ref().map(|tank| tank.position));
        let mut spotter: Option<Vector> = None;
        for index in 0..self.enemies.len() {
            if self.enemies[index].tank.is_sight_tick(self.now) {
                self.enemies[index].navigator.right_of_way =
                    self.enemies[index].right_of_way(&self.enemies);
            }
            let Self { player: Player { course, .. }, walls, now, .. } = self;
            let perception = Perception { player: player.as_ref(), course, base, walls, now: *now };
            let enemy: &mut Enemy = &mut self.enemies[index];
            let was_engaged: bool = enemy.is_engaged();
            let fires: bool = enemy.think(&perception, self.difficulty, &mut self.pathfinder);
            let controls: Controls = enemy.drive(&self.walls, &positions, self.now);
            if enemy.is_engaged() && !was_engaged {
                spotter = Some(enemy.tank.position);
            }
            if fires {
                self.fire_weapon(index);
            } else if let Behaviour::Charge(step) = enemy.brain.behaviour {
                self.charge(index, step, &positions);
            } else if enemy.stats().weapon == Weapon::Spanner {
                self.tend(index);
            }
            positions[index] = self.enemies[index].tank.position;
            if let Some(wall) = self.rammed_by(&self.enemies[index].tank, controls) {
                self.enemies[index].navigator.note_progress(positions[index]);
                self.ram(wall, self.enemies[index].tank.clone());
            }
        }
        if let Some(caller) = spotter {
            self.cues.push(Cue::Spotted);
            self.raise_alarm(caller);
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
        } else if let Some(waves) = self.waves.as_mut().filter(|_| is_won) {
            let wave: Wave = waves.next();
            self.send_wave(wave);
            self.cues.push(Cue::Wave);
        } else if is_won {
            self.scoreboard.score = self.scoreboard.score.saturating_add(self.bonus(self.now));
            self.outcome = Some((Outcome::Cleared, self.now));
        }
    }
}
