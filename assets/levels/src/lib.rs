//! The levels of Invincible Tank.
#![no_std]

/// The names and bytes of the resources that this crate adds to the game's package. They are for
/// tests that link the game in, and so have no build to take them from.
pub const RESOURCES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/resources.rs"));
