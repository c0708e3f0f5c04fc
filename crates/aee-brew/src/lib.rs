//! Runs BREW's ARM modules, and gives them the interfaces that they call.
//!
//! Only AEE's own crates use this one, so it may change between releases.

mod addresses;
mod clock;
mod codes;
mod controls;
mod crash;
mod disk;
mod drawing;
mod events;
mod fault;
mod guest;
mod heap;
mod helpers;
mod interfaces;
mod machine;
mod module;
mod objects;
mod ownership;
mod paths;
mod printf;
mod rasteriser;
mod resources;
mod rgb;
mod state;
mod trace;
mod wakeups;

pub use crash::Crash;
pub use interfaces::interfaces;
pub use machine::{Interface, Slot};
pub use module::Module;
pub use rasteriser::{Glyph, Rasteriser};
