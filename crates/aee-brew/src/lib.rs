//! BREW's ARM modules: their files, and the interfaces that they call.
//!
//! Only AEE's own crates use this one, so it may change between releases.

mod addresses;
pub mod bmp;
mod clock;
mod codes;
pub mod container;
mod controls;
mod crash;
mod disk;
mod drawing;
mod encoding;
mod events;
mod fault;
mod guest;
mod heap;
mod helpers;
mod interfaces;
mod machine;
pub mod mif;
mod module;
mod objects;
mod ownership;
mod paths;
mod printf;
mod program;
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
pub use program::Program;
pub use rasteriser::{Decoded, Glyph, Rasteriser, Texel};
