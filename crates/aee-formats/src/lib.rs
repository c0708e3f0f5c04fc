//! What AEE's file formats are made of. Only AEE's own crates use this one, so it may change.

pub mod archive;
pub mod text;
pub mod time;
pub mod versioned;
