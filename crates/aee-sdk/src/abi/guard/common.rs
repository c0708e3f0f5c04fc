//! What panics and log lines have in common in every kind of module.

use alloc::format;
use alloc::string::String;
use std::panic::PanicHookInfo;

/// Applets' `trace!` lines are dropped before they are formatted, so they cost next to nothing.
pub(super) const LOG_LEVEL: log::LevelFilter = log::LevelFilter::Debug;

pub(super) fn describe(panic: &PanicHookInfo<'_>) -> String {
    let message: &str = panic.payload_as_str().unwrap_or("no message");
    match panic.location() {
        Some(place) => format!("{message} ({}:{})", place.file(), place.line()),
        None => message.into(),
    }
}
