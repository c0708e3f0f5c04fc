//! BREW's ARM modules: their files, and the interfaces that they call.
//!
//! Only AEE's own crates use this one, so it may change between releases.

pub mod container;
mod encoding;
pub mod mif;
mod program;

pub use program::Program;
