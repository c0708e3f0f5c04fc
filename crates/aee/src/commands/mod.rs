//! One module for each command, or family of commands.

mod export;
mod files;
pub mod game;
mod monkey;
mod new;
mod packages;
mod replay;
pub mod run;

use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::terminal;
use crate::verdict::Verdict;

pub fn execute(command: Option<Command>) -> Result<Verdict> {
    let Some(command) = command else { return run::default() };
    match command {
        Command::Run(args) => return run::run(&args),
        Command::Replay(args) => return replay::replay(&args),
        Command::Monkey(args) => return monkey::monkey(&args),
        Command::New(args) => new::new(&args)?,
        Command::Pack { dir, output } => packages::pack(&dir, output)?,
        Command::Export(args) => export::export(&args)?,
        Command::Install { file, data } => packages::install(&file, &data)?,
        Command::Uninstall { name, purge, data } => packages::uninstall(&name, purge, &data)?,
        Command::List { data } => packages::list(&data)?,
        Command::Files { action, data } => files::files(action, &data)?,
        Command::Completions { shell } => {
            let mut script: Vec<u8> = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "aee", &mut script);
            terminal::print_verbatim(&String::from_utf8(script)?);
        }
    }
    Ok(Verdict::Fine)
}
