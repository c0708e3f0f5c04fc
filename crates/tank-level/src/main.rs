//! The `tank-level` command: checks and plays Tiled maps as levels of Invincible Tank.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use aee::RunOptions;
use aee_formats::text::printable_path;
use aee_runtime::{Folder, MemoryStorage, Storage};
use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use tank_level_compiler::{Compilation, Remark, compile};
use tank_level_format::limits::MOST_CORNERS;
use tank_level_format::{Level, Polygon};

const BAD_INPUT: u8 = 2;
const GAME: &str = "tank";
/// What the level is called among the game's files.
const LEVEL_FILE: &str = "custom.level";

/// Check and play Tiled maps as levels of Invincible Tank.
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:\n  tank-level check farm.tmx\n  tank-level play farm.tmx\n\n\
    A rectangle, polygon or ellipse with no class is a wall. Add a point of class player and one\n\
    of class guard, and you have a level. docs/levels.md has the rest.\n\n\
    Exit codes: 0 fine; 1 the game failed; 2 bad usage, or a map with problems."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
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
    /// Play a map in the emulator, leaving your saved game alone
    #[command(after_help = "Examples:\n  tank-level play farm.tmx --device basic\n  \
        tank-level play farm.tmx --headless --arg autopilot --for 2m --screenshot end.png")]
    Play {
        /// A map saved by Tiled
        #[arg(value_name = "FILE.tmx")]
        map: PathBuf,
        #[command(flatten)]
        options: Box<RunOptions>,
    },
}

fn main() -> ExitCode {
    let outcome: Result<ExitCode> = match aee::parse_command_line::<Cli>().command {
        Command::Check { map, json } => check(&map, json),
        Command::Play { map, options } => play(&map, *options),
    };
    outcome.unwrap_or_else(|error: anyhow::Error| {
        _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(BAD_INPUT)
    })
}

fn check(map: &Path, json: bool) -> Result<ExitCode> {
    let compilation: Compilation = compile_aloud(map);
    if json {
        let problems: Vec<String> = compilation.problems.iter().map(Remark::to_string).collect();
        print(&serde_json::json!({"walls": compilation.walls, "problems": problems}).to_string())?;
    } else if let Some(level) = &compilation.level {
        print(&format!("{}: {}", printable_path(map), summary(level)))?;
    }
    Ok(ExitCode::from(if compilation.level.is_some() { 0 } else { BAD_INPUT }))
}

fn play(map: &Path, options: RunOptions) -> Result<ExitCode> {
    let Some(level) = compile_aloud(map).level else { return Ok(ExitCode::from(BAD_INPUT)) };
    let mut files = MemoryStorage::default();
    files.write(&Folder::Private(GAME.into()), &LEVEL_FILE.parse()?, &level.to_bytes())?;
    Ok(aee::playtest(GAME, &[format!("file={LEVEL_FILE}")], files, options))
}

/// Compiles a map, with its notes and problems on standard error.
fn compile_aloud(map: &Path) -> Compilation {
    let compilation: Compilation = compile(map);
    for (label, remarks) in [("note: ", &compilation.notes), ("", &compilation.problems)] {
        for remark in remarks {
            let line: String = format!("{}: {label}{remark}\n", printable_path(map));
            _ = io::stderr().write_all(line.as_bytes());
        }
    }
    compilation
}

fn summary(level: &Level) -> String {
    let corners: usize = level.polygons.iter().map(|polygon: &Polygon| polygon.corners.len()).sum();
    format!(
        "no problems. {}x{} pixels; objective: {}; enemies: {}; corners: {corners} of {MOST_CORNERS}",
        level.size.x,
        level.size.y,
        format!("{:?}", level.objective).to_lowercase(),
        level.enemies.len(),
    )
}

/// A reader that has stopped listening is no error.
fn print(line: &str) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}
