//! One tick of the world, as a series of small steps. A crowded tick takes more than one event.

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
use crate::physics::{Side, Tank, TankId};

const RESPAWN_DELAY: Ticks = Ticks(45);
const RESPAWN_SHIELD: Ticks = Ticks(90);
/// The armour that a repair kit mends.
const REPAIR: u32 = 5;
const MOST_LIVES: u32 = 9;

/// An event takes no further step once it has spent this many cycles. The dearest step, among a
/// hundred walls, costs about as much again.
const ALLOWANCE: u64 = 190_000;
/// What one tank's thinking may spend on questions to the walls.
const THINKING_RATION: u64 = 110_000;
// A little over what each thing costs, apart from its questions to the walls, which count themselves.
const PLAN_PRICE: u64 = 40_000;
const PLAYER_PRICE: u64 = 15_000;
const THINKING_PRICE: u64 = 1_800;
const SIGHT_PRICE: u64 = 5_000;
const VOLLEY_PRICE: u64 = 15_000;
const DRIVING_PRICE: u64 = 1_500;
const SHELL_PRICE: u64 = 900;
/// For each tank or effect that a step may go through.
const GLANCE_PRICE: u64 = 70;

#[derive(Clone, Copy)]
enum Step {
    Drive(Controls),
    Shoot(Controls),
    Arrivals,
    Think(usize),
    Act { enemy: usize, fires: bool },
    Shell(usize),
    End,
}

/// A tick under way.
pub struct Tick {
    step: Step,
    /// In this event.
    spent: u64,
    /// The player and the base as enemies see them, unless destroyed.
    player: Option<Tank>,
    base: Option<Vector>,
    /// Where an enemy has spotted the player from.
    spotter: Option<Vector>,
}

impl Tick {
    /// A decoy takes no orders.
    pub fn new(orders: Controls) -> Self {
        let step = Step::Drive(orders);
        Self { step, spent: 0, player: None, base: None, spotter: None }
    }

    /// One whose orders take thought, which counts toward its first event.
    #[inline(never)]
    pub fn planned(world: &mut World, plan: impl FnOnce(&mut World) -> Controls) -> Self {
        let before: u64 = world.walls.work();
        world.walls.ration(Some(THINKING_RATION));
        let orders: Controls = plan(world);
        world.walls.ration(None);
        Self { spent: PLAN_PRICE + world.walls.work() - before, ..Self::new(orders) }
    }
}

impl World {
    /// Runs a whole tick, whatever it costs.
    pub fn tick(&mut self, orders: Controls) {
        let mut tick = Tick::new(orders);
        while !self.tick_slice(&mut tick) {}
    }

    /// Does one event's share of a tick, and answers whether that finished it.
    #[inline(never)]
    pub fn tick_slice(&mut self, tick: &mut Tick) -> bool {
        let before: u64 = self.walls.work();
        while tick.spent + self.walls.work() - before < ALLOWANCE {
            tick.step = match tick.step {
                Step::Drive(orders) => self.begin_tick(orders, tick),
                Step::Shoot(orders) => self.shoot(orders, tick),
                Step::Arrivals => self.muster(tick),
                Step::Think(enemy) if enemy < self.enemies.len() => self.think(enemy, tick),
                Step::Think(_) => self.spread_news(tick),
                Step::Act { enemy, fires } => self.act(enemy, fires, tick),
                Step::Shell(shell) if shell < self.shells.len() => self.move_shell(shell, tick),
                Step::Shell(_) => Step::End,
                Step::End => {
                    self.end_tick();
                    return true;
                }
            };
        }
        tick.spent = 0;
        false
    }

    #[inline(never)] // The sandbox charges a loop for its whole body, taken or not. So for each step.
    fn begin_tick(&mut self, orders: Controls, tick: &mut Tick) -> Step {
        tick.spent += PLAYER_PRICE + GLANCE_PRICE * self.effects.len() as u64;
        self.now = self.now.next();
        self.cues.clear();
        self.effects.retain_mut(|effect| {
            effect.age = effect.age.next();
            effect.age < effect.lifetime()
        });
        if !self.player.tank.is_alive() {
            self.respawn();
            return Step::Arrivals;
        }
        let controls: Controls = if self.pilot == Pilot::Decoy { self.roam() } else { orders };
        self.drive_player(controls);
        Step::Shoot(controls)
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

    fn drive_player(&mut self, controls: Controls) {
        self.crowd.clear();
        if self.pilot != Pilot::Decoy {
            self.gather_crowd();
        }
        self.player.update_boosts();
        self.player.course.note(controls);
        self.player.tank.drive(controls, &self.walls, &self.crowd);
        if let Some(wall) = self.rammed_by(&self.player.tank, controls) {
            self.player.navigator.note_progress(self.player.tank.position);
            self.ram(wall, self.player.tank.clone());
        }
    }

    #[inline(never)]
    fn shoot(&mut self, controls: Controls, tick: &mut Tick) -> Step {
        tick.spent += PLAYER_PRICE + 10 * GLANCE_PRICE * self.enemies.len() as u64;
        self.player.aim(&self.enemies, self.ranks, &self.walls);
        if let Some(shell) = self.player.update_gun(controls.fire, self.now) {
            self.launch(shell);
            self.cues.extend(self.player.cannon.is_jammed.then_some(Cue::Overheated));
        }
        self.player.tank.take_cover(&self.walls, self.now);
        self.collect_pickup();
        self.flush_out_camper();
        Step::Arrivals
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

    /// Notes where the enemies are, in their order, and then the base.
    fn gather_crowd(&mut self) {
        self.crowd.clear();
        self.enemies.iter().for_each(|enemy| self.crowd.add(enemy.tank.position));
        self.base.iter().for_each(|base| self.crowd.add(base.position));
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

    #[inline(never)]
    fn muster(&mut self, tick: &mut Tick) -> Step {
        let is_due = |enemy: &&Enemy| enemy.spawns_at <= self.now;
        let due: usize = self.reinforcements.iter().rev().take_while(is_due).count();
        tick.spent += GLANCE_PRICE * ((1 + due) * self.enemies.len()) as u64;
        self.spawn_reinforcements();
        tick.player = self.player.tank.is_alive().then(|| self.player.tank.clone());
        tick.base = self.base.as_ref().filter(|base| base.is_alive()).map(|base| base.position);
        self.gather_crowd();
        tick.player.iter().for_each(|tank| self.crowd.add(tank.position));
        Step::Think(0)
    }

    #[inline(never)]
    fn think(&mut self, index: usize, tick: &mut Tick) -> Step {
        tick.spent += THINKING_PRICE;
        if self.enemies[index].tank.is_sight_tick(self.now) {
            tick.spent += SIGHT_PRICE;
            self.enemies[index].navigator.right_of_way =
                self.enemies[index].right_of_way(&self.enemies, &self.crowd);
        }
        self.walls.ration(Some(THINKING_RATION));
        let Self { player: Player { course, .. }, walls, now, .. } = self;
        let perception =
            Perception { player: tick.player.as_ref(), course, base: tick.base, walls, now: *now };
        let enemy: &mut Enemy = &mut self.enemies[index];
        let was_engaged: bool = enemy.is_engaged();
        let fires: bool = enemy.think(&perception, self.difficulty, &mut self.pathfinder);
        self.walls.ration(None);
        if enemy.is_engaged() && !was_engaged {
            tick.spotter = Some(enemy.tank.position);
        }
        Step::Act { enemy: index, fires }
    }

    #[inline(never)]
    fn act(&mut self, index: usize, fires: bool, tick: &mut Tick) -> Step {
        let enemy: &mut Enemy = &mut self.enemies[index];
        let controls: Controls = enemy.drive(&self.walls, &self.crowd, self.now);
        if !enemy.is_engaged() {
            tick.spent += DRIVING_PRICE + GLANCE_PRICE * self.crowd.count() as u64;
        }
        if fires {
            tick.spent += VOLLEY_PRICE;
            self.fire_weapon(index);
        } else if let Behaviour::Charge(step) = enemy.brain.behaviour {
            self.charge(index, step);
        } else if enemy.stats().weapon == Weapon::Spanner {
            self.tend(index);
        }
        let position: Vector = self.enemies[index].tank.position;
        self.crowd.place(index, position);
        if let Some(wall) = self.rammed_by(&self.enemies[index].tank, controls) {
            self.enemies[index].navigator.note_progress(position);
            self.ram(wall, self.enemies[index].tank.clone());
        }
        Step::Think(index + 1)
    }

    #[inline(never)]
    fn spread_news(&mut self, tick: &Tick) -> Step {
        if let Some(caller) = tick.spotter {
            self.cues.push(Cue::Spotted);
            self.raise_alarm(caller);
        }
        Step::Shell(0)
    }

    #[inline(never)]
    fn move_shell(&mut self, index: usize, tick: &mut Tick) -> Step {
        let targets: usize =
            if self.shells[index].gun.side == Side::Player { self.enemies.len() } else { 0 };
        let flies_on: bool = self.fly_shell(index);
        tick.spent += SHELL_PRICE * if flies_on { 1 } else { 2 } + GLANCE_PRICE * targets as u64;
        Step::Shell(index + usize::from(flies_on))
    }

    #[inline(never)]
    fn end_tick(&mut self) {
        self.drop_bombs();
        if self.outcome.is_none() {
            self.check_outcome();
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
