//! The preloaded packages, the built-in catalogue's and the web player. They are kept built,
//! because a fresh Rust install cannot build WebAssembly. `cargo refresh` rebuilds them.

pub mod web;

/// A package that is embedded in `aee`.
pub struct Preloaded {
    /// The name in its manifest.
    pub name: &'static str,
    /// The folder of its sources, from the root of the source tree.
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
    Preloaded {
        name: "snake",
        project: "examples/snake",
        bytes: include_bytes!("../packages/snake.aee"),
    },
    Preloaded {
        name: "racer",
        project: "games/racer",
        bytes: include_bytes!("../packages/racer.aee"),
    },
    Preloaded {
        name: "platformer",
        project: "games/platformer",
        bytes: include_bytes!("../packages/platformer.aee"),
    },
];

/// The Cargo projects that the built-in catalogue offers, besides the preloaded ones.
pub const EXTRAS: &[Preloaded] = &[
    Preloaded {
        name: "notes",
        project: "examples/notes",
        bytes: include_bytes!("../packages/notes.aee"),
    },
    Preloaded {
        name: "word-count",
        project: "examples/word-count",
        bytes: include_bytes!("../packages/word-count.aee"),
    },
];

/// The level pack that it offers, which is made from Tiled maps.
pub const LEVEL_PACK: Preloaded = Preloaded {
    name: "island-hop",
    project: "assets/island-hop",
    bytes: include_bytes!("../packages/island-hop.aee"),
};

/// Every embedded package that is built from a Cargo project.
pub fn projects() -> impl Iterator<Item = &'static Preloaded> {
    PRELOADED.iter().chain(EXTRAS)
}

/// The preloaded packages' names alone, for the web player, which must not carry their bytes.
pub const NAMES: [&str; PRELOADED.len()] = {
    let mut names: [&str; PRELOADED.len()] = [""; _];
    let mut index: usize = 0;
    while index < names.len() {
        names[index] = PRELOADED[index].name;
        index += 1;
    }
    names
};

/// The preloaded package of this name.
pub fn find(name: &str) -> Option<&'static Preloaded> {
    PRELOADED.iter().find(|preloaded| preloaded.name == name)
}
