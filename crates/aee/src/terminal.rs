//! Results to standard output, everything else to standard error, and Ctrl-C.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use aee_formats::text::printable;
use aee_runtime::LogLine;
use clap::Parser;
use log::{Level, Record};

/// The target of applets' lines, for `RUST_LOG`.
const APPLET: &str = "applet";

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Reads the process's arguments, or ends it with a usage error in which they stay text.
pub fn parse_command_line<Cli: Parser>() -> Cli {
    parse_words(&std::env::args_os().collect::<Vec<OsString>>())
}

/// As [`parse_command_line`], for these words.
pub fn parse_words<Cli: Parser>(words: &[OsString]) -> Cli {
    Cli::try_parse_from(words).unwrap_or_else(|error| {
        let words = words.iter().map(|word| printable(&word.to_string_lossy()));
        Cli::try_parse_from(words).err().unwrap_or(error).exit()
    })
}

/// A name in a message has had its own line breaks spelled out by now.
fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<String>>().join("\n")
}

pub fn start_logging() {
    let write = |out: &mut env_logger::fmt::Formatter, record: &Record<'_>| -> io::Result<()> {
        let prefix: &str = match record.level() {
            _ if record.target() == APPLET => "",
            Level::Error => "error: ",
            Level::Warn => "warning: ",
            _ => "",
        };
        writeln!(out, "{prefix}{}", printable_lines(&record.args().to_string()))
    };
    let filter: env_logger::Env<'_> =
        env_logger::Env::default().default_filter_or("aee=info,applet=info");
    aee_sdk::abi::install_logger(Some(Box::new(
        env_logger::Builder::from_env(filter).format(write).build(),
    )));
}

pub fn show_log_line(line: &LogLine) {
    let seconds: f64 = line.at.0 as f64 / 1000.0;
    let LogLine { level, applet, text, .. } = line;
    log::log!(target: APPLET, *level, "[{seconds:8.3} {level:5} {applet}] {}", printable(text));
}

/// Prints a result.
pub fn print(text: &str) {
    print_verbatim(&printable_lines(text));
}

/// Prints text that is all our own. A reader that has gone, as `head` does, is no error.
pub fn print_verbatim(text: &str) {
    writeln!(io::stdout(), "{}", text.trim_end()).ok();
}

/// Such as `1 day` or `3 days`.
pub fn counted(count: usize, unit: &str) -> String {
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}

/// The answer to a question of yes or no, if there is someone to ask.
pub fn ask(question: &str) -> Option<bool> {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return None;
    }
    write!(io::stderr(), "{} [y/N] ", printable(question)).ok()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).ok()?;
    Some(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()))
}

/// From now on the first Ctrl-C only asks the run to stop, so that applets can save.
pub fn catch_interrupts() {
    let handler = || {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    };
    if let Err(error) = ctrlc::set_handler(handler) {
        log::debug!("Ctrl-C will not stop applets cleanly: {error}");
    }
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}
