//! The `aee` command: the emulator's window, headless runs and the author's tools.
//!
//! It is a library only so that `tank-level` can open the same window.
#![doc(hidden)]

mod args;
mod commands;
mod data;
mod monitor;
mod output;
mod target;
mod terminal;
mod watch;
mod window;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use args::{Cli, Command};

/// How a command went, when its input was sound.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Fine,
    Failed,
}

/// Runs a command line, whose first word is the program's name. Call it once, while the process has one thread.
pub fn main(words: impl IntoIterator<Item = OsString>) -> ExitCode {
    window::prepare_process();
    terminal::start_logging();
    match execute(Cli::parse_from(words).command) {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            log::error!("{error:#}");
            ExitCode::from(2)
        }
    }
}

fn execute(command: Option<Command>) -> Result<Verdict> {
    let Some(command) = command else { return commands::run::default() };
    match command {
        Command::Run(run) => return commands::run::run(&run),
        Command::Replay(replay) => return commands::replay::replay(&replay),
        Command::Monkey(monkey) => return commands::monkey::monkey(&monkey),
        Command::New(new) => commands::new::new(&new)?,
        Command::Pack { dir, output } => commands::packages::pack(&dir, output)?,
        Command::Install { file, data } => commands::packages::install(&file, &data)?,
        Command::Uninstall { name, purge, data } => {
            commands::packages::uninstall(&name, purge, &data)?
        }
        Command::List { data } => commands::packages::list(&data)?,
        Command::Files { action, data } => commands::files::files(action, &data)?,
        Command::Completions { shell } => {
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "aee", &mut script);
            terminal::print(&String::from_utf8(script)?);
        }
    }
    Ok(Verdict::Fine)
}
