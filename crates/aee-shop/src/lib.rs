//! The Shop: browses catalogues, and has the front download, update and remove what they offer.
//!
//! It holds only what is on its screen, and [orders](order) the rest as it is wanted. Only AEE's
//! own crates use this one, so it may change between releases.

pub mod answer;
mod keys;
mod list;
pub mod order;
mod paint;
mod shop;
mod view;
mod wire;
mod words;

pub use shop::Shop;

/// Its icon in the launcher, as a PNG.
pub const ICON: &[u8] = include_bytes!("../icon.png");
