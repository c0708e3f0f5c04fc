//! Carries a module's panics and `log` lines to the runtime.

#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(target_arch = "wasm32")]
mod sandboxed;

use alloc::format;
use alloc::string::String;
use std::panic::PanicHookInfo;

#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
#[cfg(target_arch = "wasm32")]
pub use sandboxed::*;

/// Applets' `trace!` lines are dropped before they are formatted, so they cost next to nothing.
const LOG_LEVEL: log::LevelFilter = log::LevelFilter::Debug;

fn describe(panic: &PanicHookInfo<'_>) -> String {
    let message: &str = panic.payload_as_str().unwrap_or("no message");
    match panic.location() {
        Some(place) => format!("{message} ({}:{})", place.file(), place.line()),
        None => message.into(),
    }
}
