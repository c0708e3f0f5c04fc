//! Invincible Tank (无敌坦克), the game of the paper "Application of Artificial Intelligence in
//! Cell Phone Games Based on BREW Platform".
//!
//! `world` holds the rules and `ai` the paper's three algorithms. Neither touches the handset:
//! `app` turns its events into `screens`, which show the world through `draw`.

#![allow(missing_docs, reason = "the lint counts what the hidden `internals` reaches")]

mod ai;
mod app;
mod audio;
mod clock;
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
mod session;
mod text;
mod world;

aee_sdk::export!(app::App);

/// What this crate's tests drive directly. It may change in any version.
#[doc(hidden)]
pub mod internals {
    pub use crate::ai::corners::Bricks;
    pub use crate::ai::drive::Driver;
    pub use crate::ai::lock::{Lock, Target};
    pub use crate::ai::route::{Router, Trip};
    pub use crate::ai::scan::{Scanner, Senses, State};
    pub use crate::ai::tactics::Errand;
    pub use crate::ai::tuning;
    pub use crate::clock::Ticks;
    pub use crate::controls::{Controls, Keypad, Steering, Throttle};
    pub use crate::enemy_types::{ENEMY_TYPES, EnemyType, enemy_kinds};
    pub use crate::geometry::{PIXEL, Vector};
    pub use crate::heading::{Heading, Turn};
    pub use crate::level::LevelNumber;
    pub use crate::physics::{Tank, TankId, Walls};
    pub use crate::save::file::{decode, encode};
    pub use crate::save::{HighScore, Run, Save, Settings, snapshot};
    pub use crate::world::{Difficulty, Outcome, Pilot, World};
}
