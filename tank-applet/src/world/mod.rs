//! The rules of the game. Nothing here knows of the screen or the handset.

mod combat;
mod effect;
mod enemy;
mod player;
mod shell;
mod tank;
mod walls;

use fastrand::Rng;
use vector_path::SceneError;

pub use effect::{Effect, EffectKind};
pub use enemy::Enemy;
pub use player::Player;
pub use shell::{Shell, Side};
pub use tank::{Tank, TankId};
pub use walls::{Wall, Walls};

use crate::ai::autopilot;
use crate::ai::navigator::Navigator;
use crate::ai::route::Router;
use crate::clock::Ticks;
use crate::controls::Controls;
use crate::geometry::Vector;
use crate::level::Level;

const WALLS_PER_SLICE: usize = 3;
const REPAIR: u32 = 4;

/// Who drives the player's tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pilot {
    /// The player.
    Keypad,
    /// Plays to win, by the same rules.
    Autopilot,
    /// Drives about without firing, and cannot be hurt or hemmed in.
    Decoy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Cleared,
    Lost,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub shots: u32,
    pub hits: u32,
    pub destroyed: u32,
}

pub struct World {
    pub pilot: Pilot,
    pub now: Ticks,
    pub walls: Walls,
    pub player: Player,
    pub enemies: Vec<Enemy>,
    pub shells: Vec<Shell>,
    pub repair_kits: Vec<Vector>,
    pub wrecks: Vec<Vector>,
    pub effects: Vec<Effect>,
    pub tally: Tally,
    /// How play ended, and when. The world runs on afterwards, but this stays.
    pub outcome: Option<(Outcome, Ticks)>,
    router: Router,
    walls_to_add: Vec<Vec<Vector>>,
    enemy_starts: Vec<Vector>,
    random: Rng,
}

impl World {
    /// A world that is ready once [`Self::load_slice`] says so.
    pub fn new(level: Level, pilot: Pilot, mut random: Rng) -> Result<Self, SceneError> {
        let enemy_starts: Vec<Vector> = level.enemies.iter().map(|spawn| spawn.position).collect();
        let enemies: Vec<Enemy> = (1..)
            .zip(level.enemies)
            .map(|(id, spawn)| Enemy::new(TankId(id), spawn, &mut random))
            .collect();
        Ok(Self {
            pilot,
            now: Ticks::ZERO,
            walls: Walls::new(level.size),
            player: Player::new(level.start),
            enemies,
            shells: Vec::new(),
            repair_kits: level.repair_kits,
            wrecks: Vec::new(),
            effects: Vec::new(),
            tally: Tally::default(),
            outcome: None,
            router: Router::new(level.size)?,
            walls_to_add: level.walls,
            enemy_starts,
            random,
        })
    }

    /// Does one event's share of loading, and answers whether that finished it.
    pub fn load_slice(&mut self) -> Result<bool, SceneError> {
        if self.walls_to_add.is_empty() {
            return Ok(self.router.build_table());
        }
        for corners in self.walls_to_add.drain(..self.walls_to_add.len().min(WALLS_PER_SLICE)) {
            self.walls.add(&corners);
            self.router.add_wall(&corners)?;
        }
        Ok(false)
    }

    pub fn percent_loaded(&self) -> u32 {
        self.router.percent_built()
    }

    /// Runs one tick. `keypad` counts only if the keypad is the pilot.
    pub fn tick(&mut self, keypad: Controls) {
        self.now = self.now.next();
        self.effects.retain_mut(|effect| {
            effect.age = effect.age.next();
            effect.age < effect.lifetime()
        });
        if self.player.tank.is_alive() {
            self.run_player(keypad);
        }
        self.run_enemies();
        self.fly_shells();
        self.judge();
    }

    pub fn has_searches(&self) -> bool {
        self.router.is_busy()
    }

    /// Does one event's share of the searches that tanks have asked for.
    pub fn search_slice(&mut self) {
        let Self { router, player, enemies, now, .. } = self;
        let ends = |id: TankId| -> Option<(Vector, Vector)> {
            find(player, enemies, id).map(|(tank, navigator)| (tank.position, navigator.goal))
        };
        for (id, route) in router.search(ends) {
            if let Some((tank, navigator)) = find(player, enemies, id) {
                navigator.receive(tank.position, route, *now);
            }
        }
    }

    fn run_player(&mut self, keypad: Controls) {
        let Self { player, enemies, router, now, .. } = self;
        let controls: Controls = match self.pilot {
            Pilot::Keypad => keypad,
            Pilot::Autopilot => {
                autopilot::fight(player, enemies, &self.shells, &self.repair_kits, router, *now)
            }
            Pilot::Decoy => {
                autopilot::roam(player, &self.enemy_starts, &mut self.random, router, *now)
            }
        };
        let others: Vec<Vector> = enemies
            .iter()
            .filter(|_| self.pilot != Pilot::Decoy)
            .map(|enemy| enemy.tank.position)
            .collect();
        player.tank.drive(controls, &self.walls, &others);
        player.aim(enemies, &self.walls);
        if let Some(shell) = player.work_gun(controls.fire) {
            self.launch(shell);
        }
        self.collect_repair_kit();
    }

    fn collect_repair_kit(&mut self) {
        let tank: &mut Tank = &mut self.player.tank;
        let reached = |kit: &Vector| (*kit - tank.position).within(Tank::RADIUS * 3 / 2);
        if tank.armour < tank.full_armour
            && let Some(kit) = self.repair_kits.iter().position(reached)
        {
            tank.armour = (tank.armour + REPAIR).min(tank.full_armour);
            self.effects.push(Effect::new(EffectKind::Repair, self.repair_kits.remove(kit)));
        }
    }

    fn run_enemies(&mut self) {
        let player: Option<Vector> =
            self.player.tank.is_alive().then_some(self.player.tank.position);
        let mut positions: Vec<Vector> =
            self.enemies.iter().map(|enemy| enemy.tank.position).chain(player).collect();
        for index in 0..self.enemies.len() {
            let enemy: &mut Enemy = &mut self.enemies[index];
            let shell: Option<Shell> = enemy.watch(player, &self.walls, self.now);
            enemy.plan(player, &mut self.router, self.now);
            enemy.drive(&self.walls, &positions);
            positions[index] = enemy.tank.position;
            if let Some(shell) = shell {
                self.launch(shell);
            }
        }
    }

    fn judge(&mut self) {
        if !self.player.tank.is_alive() {
            self.outcome.get_or_insert((Outcome::Lost, self.now));
        } else if self.enemies.is_empty() {
            self.outcome.get_or_insert((Outcome::Cleared, self.now));
        }
    }
}

fn find<'a>(
    player: &'a mut Player,
    enemies: &'a mut [Enemy],
    id: TankId,
) -> Option<(&'a Tank, &'a mut Navigator)> {
    if id == TankId::PLAYER {
        return Some((&player.tank, &mut player.navigator));
    }
    let enemy: &mut Enemy = enemies.iter_mut().find(|enemy| enemy.tank.id == id)?;
    Some((&enemy.tank, &mut enemy.navigator))
}
