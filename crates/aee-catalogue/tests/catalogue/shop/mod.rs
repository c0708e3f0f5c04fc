//! The Shop and its counter, on a whole handset, with catalogues in memory.

#[cfg(feature = "wasm-target")]
mod budget;
mod built_in;
mod flows;
mod random;
mod screens;
mod time_travel;
mod trip;
mod world;
