//! The `tank-level` command: makes, checks, plays and packs levels of Invincible Tank.

mod args;
mod check;
mod new;
mod output;
mod pack;
mod play;

use std::process::ExitCode;

use anyhow::Result;

use args::{Cli, Command};

fn main() -> ExitCode {
    let outcome: Result<ExitCode> = match aee::parse_command_line::<Cli>().command {
        Command::New { dir } => new::new(&dir).map(|()| ExitCode::SUCCESS),
        Command::Check { map, json } => check::check(&map, json),
        Command::Play { map, options } => Ok(play::play(map, *options)),
        Command::Pack(args) => pack::pack(&args).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error: anyhow::Error| {
        output::say(&format!("error: {error:#}"));
        ExitCode::from(output::BAD_INPUT)
    })
}
