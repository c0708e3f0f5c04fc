//! The Shop and its counter, on a whole handset, with catalogues in memory.

#[cfg(feature = "wasm-target")]
mod budget;
mod built_in;
mod flows;
#[allow(dead_code, reason = "the catalogue's own tests use the rest")]
#[path = "../catalogue/kit.rs"]
mod kit;
mod random;
mod screens;
mod time_travel;
mod trip;
mod world;
