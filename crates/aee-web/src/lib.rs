//! A handset in a web page. Only AEE's own crates use this one, so it may change.
//!
//! `aee export` and `aee publish` write a [`Bundle`] into a page, beside this crate built as WebAssembly and the
//! script in `page`. The script only talks to the browser; all that the handset does is done here.

mod bundle;
#[cfg(target_family = "wasm")]
mod front;
pub mod page;

pub use bundle::{Bundle, Launch, Storefront};
