//! The one command of a game from `aee export --desktop`.

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result};
use clap::Parser;
use tempfile::NamedTempFile;

use super::run;
use crate::args::{Data, RunArgs, RunOptions, Target};
use crate::standalone::{self, Start};
use crate::terminal;
use crate::verdict::Verdict;

/// A game, in the AEE handset emulator. With no options, it opens the window.
#[derive(Parser)]
#[command(
    version,
    args_override_self = true,
    mut_arg("data_dir", |arg| arg.help(
        "Where saves and settings are kept [default: the game's own data folder; headless, none]"
    )),
    mut_arg("watch", |arg| arg.hide(true)),
    mut_arg("sandbox", |arg| arg.hide(true)),
    mut_arg("no_monitor", |arg| arg.hide(true))
)]
struct GameCli {
    #[command(flatten)]
    data: Data,
    #[command(flatten)]
    options: RunOptions,
}

/// The player's flags come after the author's, and so win.
pub fn play() -> Result<Verdict> {
    let Start { name, flags, device_file } = &standalone::load()?.start;
    let device: Option<NamedTempFile> = device_file.as_deref().map(unpack).transpose()?;
    let mut given = std::env::args_os();
    let mut words: Vec<OsString> = vec![given.next().unwrap_or_default()];
    words.extend(flags.iter().map(OsString::from));
    words.extend(device.iter().flat_map(|file| ["--device".into(), file.path().into()]));
    words.extend(given);
    let GameCli { data, options } = terminal::parse_words(&words);
    run::run(&RunArgs { target: Target { applet: name.into(), data }, options })
}

fn unpack(device: &str) -> Result<NamedTempFile> {
    NamedTempFile::new()
        .and_then(|mut file| file.write_all(device.as_bytes()).map(|()| file))
        .context("the game's handset could not be written to the temporary folder")
}
