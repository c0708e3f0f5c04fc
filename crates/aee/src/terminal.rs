//! Results to standard output, everything else to standard error, and Ctrl-C.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use aee_formats::text::printable;
use aee_runtime::LogLine;
use log::{Level, Record};

/// The target of applets' lines, for `RUST_LOG`.
const APPLET: &str = "applet";

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn start_logging() {
    let write = |out: &mut env_logger::fmt::Formatter, record: &Record<'_>| -> io::Result<()> {
        let prefix: &str = match record.level() {
            _ if record.target() == APPLET => "",
            Level::Error => "error: ",
            Level::Warn => "warning: ",
            _ => "",
        };
        let lines: Vec<String> = record.args().to_string().lines().map(printable).collect();
        writeln!(out, "{prefix}{}", lines.join("\n"))
    };
    let filter: env_logger::Env<'_> =
        env_logger::Env::default().default_filter_or("aee=info,applet=info");
    aee_sdk::abi::install_logger(Some(Box::new(
        env_logger::Builder::from_env(filter).format(write).build(),
    )));
}

pub fn show_log_line(line: &LogLine) {
    let seconds: f64 = line.at.0 as f64 / 1000.0;
    log::log!(target: APPLET, line.level, "[{seconds:8.3} {:5} {}] {}", line.level, line.applet, printable(&line.text));
}

/// Prints a result. A reader that has gone, as `head` does, is no error.
pub fn print(text: &str) {
    writeln!(io::stdout(), "{}", text.trim_end()).ok();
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
