//! Where levels come from: packs, files and the stress arena.

mod arena;
mod mission;
mod number;
mod pack;

pub use arena::{MOST_HUNTERS, arena};
pub use mission::Mission;
pub use number::LevelNumber;
pub use pack::{Digest, Pack, PackError, Series};
