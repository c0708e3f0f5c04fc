//! Invincible Tank (无敌坦克), the game of the paper "Application of Artificial Intelligence in
//! Cell Phone Games Based on BREW Platform".
//!
//! Imports run one way, from the top of this list to the bottom:
//!
//! - `app` turns the handset's events into calls on `screens`.
//! - `screens` are the menus and play. They show the world through `draw`, and keep it in `save`.
//! - `autopilot` plays the world as a person would.
//! - `world` holds the rules, and gives each enemy the brain that `enemy_types` names for it.
//! - `ai` holds the paper's three algorithms, and the tactics built on them.
//! - `physics` moves tanks and shells among the walls.

#![allow(missing_docs, reason = "the lint counts what the hidden `internals` reaches")]

mod ai;
mod app;
mod audio;
mod autopilot;
mod clock;
mod context;
mod controls;
mod draw;
mod enemy_types;
mod geometry;
mod heading;
mod level;
mod options;
mod physics;
mod save;
mod screens;
mod text;
mod world;

aee_sdk::export!(app::App);

/// What this crate's tests drive directly. It may change in any version.
#[doc(hidden)]
pub mod internals {
    pub use crate::ai::corners::Bricks;
    pub use crate::ai::follower::PathFollower;
    pub use crate::ai::lock::{Lock, Target};
    pub use crate::ai::route::{PathRequest, Pathfinder};
    pub use crate::ai::scan::{Scanner, Senses, State};
    pub use crate::ai::tactics::Behaviour;
    pub use crate::ai::tuning;
    pub use crate::autopilot::Autopilot;
    pub use crate::clock::Ticks;
    pub use crate::controls::{Controls, Keypad, Steering, Throttle};
    pub use crate::enemy_types::{ENEMY_TYPES, EnemyType, enemy_kinds};
    pub use crate::geometry::{PIXEL, Vector};
    pub use crate::heading::{Heading, Turn};
    pub use crate::level::{Digest, LevelNumber, Series};
    pub use crate::physics::{Bomb, Crowd, Tank, TankId, Walls};
    pub use crate::save::file::{decode, encode};
    pub use crate::save::{Best, HighScore, Progress, Record, Run, Save, Settings, snapshot};
    pub use crate::world::{Cannon, Difficulty, Outcome, Pilot, Scoreboard, World};
}
