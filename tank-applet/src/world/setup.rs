//! Making a world from a level, and loading it in slices.

use std::cmp::Reverse;

use fastrand::Rng;
use tank_level_format::{Level, Objective, PolygonKind};
use vector_path::SceneError;

use super::difficulty::Difficulty;
use super::enemy::Enemy;
use super::pickup::Pickup;
use super::player::Player;
use super::rating::{self, Scoreboard};
use super::state::{Pilot, World};
use super::waves::{Wave, Waves};
use crate::ai::route::Pathfinder;
use crate::ai::tuning::SLOT_RANKS;
use crate::clock::Ticks;
use crate::geometry::Vector;
use crate::heading::Heading;
use crate::physics::{Crowd, Tank, TankId, Walls};

/// One event loads walls until the next would take it past this many corners.
const CORNERS_PER_SLICE: usize = 16;

impl World {
    /// A world that is ready once [`Self::load_slice`] says so.
    pub fn new(
        level: &Level,
        pilot: Pilot,
        difficulty: Difficulty,
        mut random: Rng,
    ) -> Result<Self, SceneError> {
        let late: usize = level.enemies.iter().filter(|spawn| spawn.delay_seconds > 0).count();
        let mut enemies: Vec<Enemy> = Vec::with_capacity(level.enemies.len());
        let mut reinforcements: Vec<Enemy> = Vec::with_capacity(late);
        for (id, spawn) in (1..).zip(&level.enemies) {
            let list = if spawn.delay_seconds > 0 { &mut reinforcements } else { &mut enemies };
            list.push(Enemy::new(TankId(id), spawn, pilot == Pilot::Decoy, &mut random));
        }
        reinforcements.sort_by_cached_key(|enemy| Reverse(enemy.spawns_at));
        let start: (Vector, Heading) = (level.start.into(), Heading::new(level.start_heading.0));
        let has_bricks: bool = level.polygons.iter().any(|piece| piece.kind == PolygonKind::Brick);
        let base = |at: Vector| {
            Tank::new(TankId::BASE, at, Heading::default(), 0, difficulty.base_armour())
        };
        Ok(Self {
            pilot,
            difficulty,
            ranks: &SLOT_RANKS,
            theme: level.theme,
            now: Ticks::ZERO,
            walls: Walls::new(level.size.into()),
            pathfinder: Pathfinder::new(level.size.into(), has_bricks)?,
            player: Player::new(start.0, start.1, difficulty.armour(), Ticks::ZERO),
            decoy_waypoints: enemies.iter().map(|enemy| enemy.tank.position).collect(),
            enemies,
            reinforcements,
            base: level
                .base
                .filter(|_| level.objective == Objective::Defend)
                .map(|at| base(at.into())),
            exit: level
                .exit
                .filter(|_| level.objective == Objective::Reach)
                .map(|exit| (exit.min.into(), exit.max.into())),
            waves: None,
            shells: Vec::new(),
            bombs: Vec::new(),
            pickups: level.power_ups.iter().map(Pickup::from).collect(),
            wrecks: Vec::new(),
            effects: Vec::new(),
            cues: Vec::new(),
            scoreboard: Scoreboard { lives: difficulty.lives(), ..Scoreboard::default() },
            par: rating::par(level),
            outcome: None,
            crowd: Crowd::default(),
            start,
            unloaded: level.polygons.iter().rev().map(|piece| (piece.clone(), 0)).collect(),
            random,
        })
    }

    /// Turns a world that was just made from `level` into a game of survival.
    pub fn begin_survival(&mut self, level: &Level) {
        self.waves = Some(Waves::new(level, self.random.u32(..)));
        self.enemies.clear();
        self.reinforcements.clear();
        self.pickups.clear();
    }

    /// Sends a saved game's wave again, whole.
    pub(crate) fn repeat_wave(&mut self, number: u32, seed: u32) {
        let Some(waves) = &mut self.waves else { return };
        (waves.number, waves.seed) = (number.saturating_sub(1), seed);
        if number > 0 {
            let wave: Wave = waves.next();
            self.send_wave(wave);
        }
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    pub(super) fn send_wave(&mut self, Wave { enemies, supplies, extra_armour }: Wave) {
        self.reinforcements.reserve_exact(enemies.len());
        for (index, spawn) in enemies.iter().enumerate().rev() {
            let mut enemy =
                Enemy::new(TankId(index as u16 + 1), spawn, true, &mut Rng::with_seed(0));
            enemy.spawns_at = enemy.spawns_at + self.now;
            enemy.tank.full_armour += extra_armour;
            enemy.tank.armour += extra_armour;
            self.reinforcements.push(enemy);
        }
        for supply in supplies.iter().map(Pickup::from) {
            self.pickups.retain(|old| old.position != supply.position);
            self.drop_pickup(supply);
        }
    }

    /// Does one event's share of loading, and answers whether that finished it.
    pub fn load_slice(&mut self) -> Result<bool, SceneError> {
        if self.unloaded.is_empty() {
            return self.pathfinder.build_table(&self.walls);
        }
        let mut loaded: usize = 0;
        while let Some((piece, damage)) = self
            .unloaded
            .pop_if(|(piece, _)| loaded == 0 || loaded + piece.corners.len() <= CORNERS_PER_SLICE)
        {
            loaded += piece.corners.len();
            let corners: Vec<Vector> = piece.corners.into_iter().map(Vector::from).collect();
            self.walls.add(piece.kind, damage, &corners);
        }
        Ok(false)
    }

    /// Completes a world whose tanks have been replaced by saved ones, before any slice is loaded.
    pub(crate) fn resume(&mut self, wall_damage: &[u8]) {
        for ((_, taken), &damage) in self.unloaded.iter_mut().rev().zip(wall_damage) {
            *taken = damage;
        }
        for enemy in &self.enemies {
            enemy.navigator.ask_again(enemy.tank.id, &mut self.pathfinder);
        }
    }
}
