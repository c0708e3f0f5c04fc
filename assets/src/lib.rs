//! The preloaded packages and the web player. They are kept built, because a fresh Rust install
//! cannot build WebAssembly. `cargo refresh` rebuilds them.

pub mod web;

/// A package that is embedded in `aee`.
pub struct Preloaded {
    /// The name in its manifest.
    pub name: &'static str,
    /// Its Cargo project, from the root of the source tree.
    pub project: &'static str,
    /// Its `.aee` file.
    pub bytes: &'static [u8],
}

/// Every preloaded package.
pub const PRELOADED: &[Preloaded] = &[
    Preloaded {
        name: "tank",
        project: "tank-applet",
        bytes: include_bytes!("../packages/tank.aee"),
    },
    Preloaded {
        name: "path-lab",
        project: "crates/path-lab",
        bytes: include_bytes!("../packages/path-lab.aee"),
    },
];

/// The preloaded package of this name.
pub fn find(name: &str) -> Option<&'static Preloaded> {
    PRELOADED.iter().find(|preloaded| preloaded.name == name)
}
