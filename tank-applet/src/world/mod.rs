//! The rules of the game. Nothing here knows of the screen or the handset.

mod arrivals;
mod cannon;
mod combat;
mod difficulty;
mod effect;
mod enemy;
mod essentials;
pub mod pickup;
mod player;
pub mod rating;
mod setup;
mod state;
mod tick;
mod waves;
mod weapons;

pub use arrivals::SPAWN_WARNING;
pub use cannon::Cannon;
pub use difficulty::Difficulty;
pub use effect::{Cue, Effect, EffectKind};
pub use enemy::Enemy;
pub use player::{GUN, Player};
pub use rating::Scoreboard;
pub use state::{Outcome, Pilot, World};
pub use tick::Tick;
