//! The campaign, which is compiled from `assets/levels`, and the stress arena.

mod arena;
mod mission;
mod number;

pub use arena::{MOST_HUNTERS, arena};
pub use mission::Mission;
pub use number::LevelNumber;
