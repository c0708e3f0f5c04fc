//! The runtime, as a module and the engine that runs it see it.

#[cfg(feature = "host")]
use alloc::string::String;

use super::call::Call;

/// The service that some work counts towards.
#[cfg(feature = "host")]
#[derive(Clone, Copy)]
pub enum Work {
    Shell,
    Timers,
    Display,
    Files,
    Sound,
}

/// Serves a running module. Only an engine that meters its module uses more than [`Self::call`].
pub trait Host {
    /// Runs one host call. An answer below zero is an error code, negated.
    fn call(&mut self, call: Call, words: &[i32], input: &[u8], output: &mut [u8]) -> i64;

    /// The cycles left before the watchdog. Host calls spend them too.
    #[cfg(feature = "host")]
    fn fuel(&self) -> u64 {
        0
    }

    /// Tells the host what is left, once the module's own code has run.
    #[cfg(feature = "host")]
    fn set_fuel(&mut self, _remaining: u64) {}

    /// Counts more bytes against the module's memory, or answers that they do not fit.
    #[cfg(feature = "host")]
    fn take_memory(&mut self, _bytes: u64) -> bool {
        false
    }

    /// Whether a host call has found the module at fault, so that it must not go on.
    #[cfg(feature = "host")]
    fn has_faulted(&self) -> bool {
        false
    }

    /// How many events came before the one being handled.
    #[cfg(feature = "host")]
    fn event_number(&self) -> u64 {
        0
    }

    /// Pays for work that an engine does in a service's place, or answers that the fuel is gone.
    #[cfg(feature = "host")]
    fn charge(&mut self, _: Work, _cycles: u64) -> bool {
        true
    }

    /// Tells the user, once, of something that the module cannot have.
    #[cfg(feature = "host")]
    fn warn(&mut self, _text: String) {}

    /// Enters calls of one of the engine's own functions in the trace.
    #[cfg(feature = "host")]
    fn note_calls(&mut self, _name: String, _count: u32, _cycles: u64) {}

    /// The speed of the CPU.
    #[cfg(feature = "host")]
    fn cycles_a_milli(&self) -> u64 {
        0
    }

    /// The size of the module's folder.
    #[cfg(feature = "host")]
    fn storage_bytes(&self) -> u64 {
        0
    }
}

/// Stands in for the host in a sandboxed module, whose calls go straight to its imports.
#[cfg(guest)]
pub struct Imports;

#[cfg(guest)]
impl Host for Imports {
    fn call(&mut self, _: Call, _: &[i32], _: &[u8], _: &mut [u8]) -> i64 {
        -(crate::Error::Unsupported as i64)
    }
}
