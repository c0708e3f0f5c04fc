//! The preloaded packages. They are kept built, because a fresh Rust install cannot build
//! WebAssembly. `cargo refresh` rebuilds them.
#![doc(hidden)]

pub struct Preloaded {
    pub name: &'static str,
    /// Its Cargo project, from the root of the source tree.
    pub project: &'static str,
    pub bytes: &'static [u8],
}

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
