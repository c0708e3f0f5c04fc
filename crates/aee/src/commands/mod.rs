//! One module for each command, or family of commands.

mod catalogue;
mod export;
mod files;
pub mod game;
mod install;
mod licence;
mod monkey;
mod new;
mod packages;
mod publish;
mod replay;
pub mod run;

use aee_catalogue::LicenceFile;
use aee_tools::disk;
use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::verdict::Verdict;
use crate::{console, terminal};

pub fn execute(command: Option<Command>, has_no_terminal: bool) -> Result<Verdict> {
    let Some(command) = command else { return run::default() };
    match command {
        Command::Run(args)
            if disk::has_extension(&args.target.applet, &[LicenceFile::EXTENSION]) =>
        {
            let news: String = licence::add(&args.target.applet, &args.target.data)?;
            terminal::print(&news);
            if has_no_terminal {
                console::show_in_box(&news, false);
            }
        }
        Command::Run(args) => return run::run(&args),
        Command::Replay(args) => return replay::replay(&args),
        Command::Monkey(args) => return monkey::monkey(&args),
        Command::Publish(args) => return publish::publish(&args),
        Command::New(args) => new::new(&args)?,
        Command::Pack { dir, output } => packages::pack(&dir, output)?,
        Command::Export(args) => export::export(&args)?,
        Command::Catalogue { action, data } => catalogue::catalogue(action, &data)?,
        Command::Licence { action, data } => licence::licence(action, &data)?,
        Command::Install { file, from, consent, data } => {
            install::install(&file, from.as_deref(), &consent, &data)?;
        }
        Command::Update { consent, data } => install::update(&consent, &data)?,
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
