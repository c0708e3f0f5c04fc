//! The `aee` command: the emulator's window, headless runs and the author's tools.
//!
//! It is also a library, so that other tools can [`playtest()`] in the same window. Only AEE's own
//! crates use it that way, so these items may change.

mod arcade;
mod args;
mod clock;
mod commands;
mod console;
mod data;
mod depot;
mod headless;
mod key_file;
mod library;
mod licensing;
mod monitor;
mod monkey;
mod output;
mod paths;
mod playtest;
mod resources;
mod resumption;
mod run_builder;
mod source;
mod standalone;
mod terminal;
mod verdict;
mod watch;
mod web_page;
mod window;

use std::process::ExitCode;

use anyhow::Result;

use args::Cli;
use verdict::Verdict;

pub use args::RunOptions;
pub use playtest::Playtest;
pub use terminal::parse_command_line;

/// Runs this process's command line. Call it while the process has one thread.
pub fn main() -> ExitCode {
    prepare_process();
    if standalone::is_game() {
        let only_plays: bool = !std::env::args_os().any(|word| word == "--headless");
        return carry_out(only_plays, |_| commands::game::play());
    }
    let cli: Cli = terminal::parse_words(&Cli::spell_out(std::env::args_os().collect()));
    carry_out(cli.only_plays(), |has_no_terminal| commands::execute(cli.command, has_no_terminal))
}

/// A player who did not come from a terminal is shown none, but still sees an error.
fn carry_out(only_plays: bool, command: impl FnOnce(bool) -> Result<Verdict>) -> ExitCode {
    let has_no_terminal: bool = only_plays && console::close_if_own();
    let result: Result<Verdict> = command(has_no_terminal);
    if has_no_terminal && let Err(error) = &result {
        console::show_in_box(&format!("{error:#}"), true);
    }
    verdict::exit_code(result)
}

/// Runs a preloaded applet as `aee run` would, with the user's settings, but on the files of `work`
/// in place of their own. `args` come before the start arguments in `options`.
///
/// Call it once, while the process has one thread.
pub fn playtest(
    applet: &str,
    args: &[String],
    work: impl Playtest + 'static,
    mut options: RunOptions,
) -> ExitCode {
    prepare_process();
    options.handset.args.splice(0..0, args.iter().cloned());
    verdict::exit_code(commands::run::playtest(applet, Box::new(work), &options))
}

fn prepare_process() {
    window::prepare_process();
    terminal::start_logging();
}
