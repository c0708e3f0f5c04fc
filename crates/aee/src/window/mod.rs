//! The desktop front: a window, a speaker and a clock for the player.

mod builds;
mod captures;
mod computer;
mod desktop;
mod folders;
mod pads;
mod play;
mod settings;
mod settings_text;
mod speaker;
mod system;

pub use play::{replay, run};
pub use system::prepare_process;
