//! The desktop front: a window, a speaker and a clock for the player.

mod captures;
mod desktop;
mod pads;
mod play;
mod settings;
mod speaker;
mod system;

pub use play::{replay, run};
pub use system::prepare_process;
