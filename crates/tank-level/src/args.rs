//! The command line.

use std::path::PathBuf;

use aee::RunOptions;
use clap::{Args, Parser, Subcommand};

/// The package that plays the levels.
pub const GAME: &str = "tank";

/// Make, check, play and pack Tiled maps as levels of Invincible Tank.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  tank-level new caves\n  tank-level play caves/sample.tmx --watch\n  \
    tank-level pack caves/sample.tmx --name caves\n\n\
    A rectangle, polygon or ellipse with no class is a wall. Add a point of class player and one\n\
    of class guard, and you have a level. docs/levels.md has the rest.\n\n\
    Exit codes: 0 fine; 1 the game failed; 2 bad usage, or a map with problems."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a Tiled project, with the game's classes and sprites and a sample map
    #[command(after_help = "Example:\n  tank-level new caves")]
    New {
        /// The folder to make. No file in it is overwritten
        dir: PathBuf,
    },
    /// List a map's problems, each by object. Exits with 2 if there are any
    #[command(
        after_help = "Examples:\n  tank-level check farm.tmx\n  tank-level check farm.tmx --json"
    )]
    Check {
        /// A map saved by Tiled
        #[arg(value_name = "FILE.tmx")]
        map: PathBuf,
        /// Print the walls, as drawn and in map pixels, and the problems as JSON
        #[arg(long)]
        json: bool,
    },
    /// Play a map in the emulator with your own settings, leaving your saved game alone
    #[command(
        after_help = "Examples:\n  tank-level play farm.tmx --watch\n  \
        tank-level play farm.tmx --headless --arg autopilot --for 2m --screenshot end.png",
        mut_arg("watch", |arg| arg.help("Start again whenever the map, or a file that it uses, is saved"))
    )]
    Play {
        /// A map saved by Tiled
        #[arg(value_name = "FILE.tmx")]
        map: PathBuf,
        #[command(flatten)]
        options: Box<RunOptions>,
    },
    /// Make maps into a level pack, for `aee install`, `aee run` and `aee export`
    #[command(after_help = "Example:\n  \
        tank-level pack first.tmx second.tmx --name caves --title \"The Caves\" -o caves.aee")]
    Pack(PackArgs),
}

#[derive(Args)]
pub struct PackArgs {
    /// The levels, in the order that they are played
    #[arg(value_name = "MAP.tmx", required = true)]
    pub maps: Vec<PathBuf>,
    /// What commands call the pack: letters, digits, `-` and `_`. Spaces become `-`
    #[arg(long)]
    pub name: String,
    /// What the game's menu calls it [default: the name, as you wrote it]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// The same in Chinese [default: the title]
    #[arg(long, value_name = "TEXT")]
    pub title_zh: Option<String>,
    /// The package to write [default: NAME.aee]
    #[arg(short, long, value_name = "FILE.aee")]
    pub output: Option<PathBuf>,
}
