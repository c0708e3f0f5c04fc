//! A game from `aee export --desktop`: a copy of `aee` that carries packages of its own, in place
//! of the preloaded ones.

mod executable;

use std::path::Path;
use std::sync::OnceLock;

use aee_formats::archive::{self, Files};
use aee_runtime::Package;
use aee_tools::disk::At;
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

const START: &str = "start.json";
const PACKAGES: &str = "packages/";
const MAX_BYTES: usize = 256 << 20;

static CARRIED: OnceLock<Game> = OnceLock::new();

/// The program that reads this is the one that wrote it, so it has no versions.
pub struct Game {
    pub start: Start,
    pub packages: Vec<Package>,
}

#[derive(Serialize, Deserialize)]
pub struct Start {
    /// What is run: an applet, an add-on or the launcher.
    pub name: String,
    /// Flags of `aee run`.
    pub flags: Vec<String>,
    /// The text of the `--device` file, if one was named.
    pub device_file: Option<String>,
}

/// Whether this program is a game, even a damaged one.
pub fn is_game() -> bool {
    executable::has_payload()
}

/// Reads this program's game.
pub fn load() -> Result<&'static Game> {
    let program = std::env::current_exe().context("the game cannot find its own file")?;
    let game: Game = executable::read_payload(&program)
        .and_then(|bytes| Game::from_bytes(&bytes))
        .at(&program)?;
    Ok(CARRIED.get_or_init(|| game))
}

/// The game that [`load`] read.
pub fn carried() -> Option<&'static Game> {
    CARRIED.get()
}

impl Game {
    pub fn write(&self, path: &Path) -> Result<()> {
        executable::write(path, self.to_bytes().at(path)?)
    }

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut files = Files::from([(START.into(), serde_json::to_vec(&self.start)?)]);
        for package in &self.packages {
            files.insert(format!("{PACKAGES}{}", package.manifest().name), package.to_bytes()?);
        }
        let size: usize = files.values().map(Vec::len).sum();
        ensure!(size <= MAX_BYTES, "its packages take {size} bytes, and the limit is {MAX_BYTES}");
        Ok(archive::zip(files.into_iter())?)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        // What is packed already grows a little when it is packed again.
        let files: Files =
            archive::unzip(bytes, "a game", 2 * MAX_BYTES).map_err(anyhow::Error::msg)?;
        let packages = files.iter().filter(|(path, _)| path.starts_with(PACKAGES));
        Ok(Self {
            start: serde_json::from_slice(files.get(START).context(START)?)?,
            packages: packages
                .map(|(_, bytes)| Package::from_bytes(bytes))
                .collect::<Result<_, _>>()?,
        })
    }
}
