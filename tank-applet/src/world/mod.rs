//! The rules of the game. Nothing here knows of the screen or the handset.

mod autopilot;
mod combat;
mod difficulty;
mod effect;
mod enemy;
pub mod pickup;
mod player;
mod setup;
mod state;
mod tick;

pub use difficulty::Difficulty;
pub use effect::{Cue, Effect, EffectKind};
pub use enemy::Enemy;
pub use player::Player;
pub use state::{Outcome, Pilot, Scoreboard, World};
pub use tick::SPAWN_WARNING;
