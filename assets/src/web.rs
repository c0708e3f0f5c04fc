//! The player that exported pages carry.

/// Its Cargo project, from the root of the source tree.
pub const PROJECT: &str = "crates/aee-web";

/// One build of it.
pub struct Player {
    /// Its WebAssembly, as a gzip file.
    pub module: &'static [u8],
    /// The script that wasm-bindgen wrote for it.
    pub bindings: &'static str,
}

/// The smaller build, which runs no BREW module.
pub const PLAIN: Player = Player {
    module: include_bytes!("../web/player.wasm.gz"),
    bindings: include_str!("../web/player.js"),
};

/// The build that runs BREW modules too.
pub const WITH_BREW: Player = Player {
    module: include_bytes!("../web/player-brew.wasm.gz"),
    bindings: include_str!("../web/player-brew.js"),
};

/// A digest of the sources that it was built from.
pub const SOURCE_DIGEST: &str = include_str!("../web/source-digest");
