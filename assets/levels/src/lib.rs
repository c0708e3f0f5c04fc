//! The levels of Invincible Tank.
#![no_std]

/// Each map of this folder in the compiled form, in the order of their file names.
pub const CAMPAIGN: &[&[u8]] = include!(concat!(env!("OUT_DIR"), "/campaign.rs"));
