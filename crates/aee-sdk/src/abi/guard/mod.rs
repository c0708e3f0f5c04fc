//! Carries a module's panics and `log` lines to the runtime.

mod common;
#[cfg(not(guest))]
mod native;
#[cfg(guest)]
mod sandboxed;

#[cfg(not(guest))]
pub use native::{guarded, install_logger, prepare_module};
#[cfg(guest)]
pub use sandboxed::prepare_module;
