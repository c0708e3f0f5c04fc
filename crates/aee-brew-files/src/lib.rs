//! The files of BREW modules. They are apart from `aee-brew`, which runs those modules, so that an
//! applet's tests need not build that.
//!
//! Only AEE's own crates use this one, so it may change between releases.

pub mod bmp;
pub mod container;
mod decoded;
mod encoding;
pub mod mif;
mod program;

pub use decoded::{Decoded, Texel};
pub use encoding::Encoding;
pub use program::Program;
