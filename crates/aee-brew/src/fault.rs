//! What ends a module.

use aee_arm::BadAddress;

/// Why the module's code cannot go on.
pub(crate) enum Fault {
    Watchdog,
    /// A service has found the module at fault, and knows the cause.
    Host,
    /// It gave a call an address outside its memory.
    Pointer(u32),
    /// What it did, as a clause.
    Misuse(String),
    /// It would not start, and this is all there is to say.
    Refusal(String),
}

impl From<BadAddress> for Fault {
    fn from(BadAddress(address): BadAddress) -> Self {
        Self::Pointer(address)
    }
}

pub(crate) type Outcome<T> = Result<T, Fault>;

/// What a call leaves in r0.
pub(crate) type Answer = Outcome<u32>;
