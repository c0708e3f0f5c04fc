//! What can end a module.

use aee_formats::text::printable;

/// Why a module was unloaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// One event reached the watchdog's limit.
    #[error("the watchdog stopped it, because its handler did not return in time")]
    Watchdog,
    /// It panicked, with this message and place.
    #[error("panic: {}", printable(.0))]
    Panic(String),
    /// It recursed too deeply, or kept too much on its stack.
    #[error("stack overflow")]
    StackOverflow,
    /// It could not go on within this many bytes.
    #[error("out of memory: the limit is {} KiB", .0 / 1024)]
    OutOfMemory(u64),
    /// It used an address outside its memory, itself or in this host call.
    #[error("bad pointer: {} reached out of bounds of its memory", .0.unwrap_or("its code"))]
    BadPointer(Option<&'static str>),
    /// The engine stopped it for another reason.
    #[error("trap: {}", printable(.0))]
    Trap(String),
    /// It broke a rule of the handset.
    #[error("{0}")]
    Misuse(String),
}
