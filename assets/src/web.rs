//! The player that exported pages carry.

/// Its Cargo project, from the root of the source tree.
pub const PROJECT: &str = "crates/aee-web";

/// Its WebAssembly, as a gzip file.
pub const MODULE: &[u8] = include_bytes!("../web/player.wasm.gz");

/// The script that wasm-bindgen wrote for it.
pub const BINDINGS: &str = include_str!("../web/player.js");

/// A digest of the sources that it was built from.
pub const SOURCE_DIGEST: &str = include_str!("../web/source-digest");
