//! The boundary between a module and the runtime. Applets never need it.
//!
//! The binary contract that it implements is stable. These Rust items are shared with
//! `aee-runtime` and with [`export!`](crate::export), and are not for other use.
#![doc(hidden)]

#[allow(unsafe_code)] // Sandboxed modules call their imports.
mod calls;
#[allow(unsafe_code)] // Objects and the host cross the boundary as addresses.
mod entry;
#[cfg(feature = "std")]
mod guard;

use alloc::boxed::Box;

pub(crate) use calls::raw;
pub use calls::{Call, Signature};
pub use entry::*;
#[cfg(all(feature = "std", not(target_arch = "wasm32")))]
pub use guard::install_logger;

use crate::class::Served;
use crate::{Applet, Class, Shell};

/// The version of the binary contract. Adding a call does not change it.
pub const VERSION: u32 = 1;

/// The most integer arguments that a call has.
pub const MAX_WORDS: usize = 8;

/// The runtime, as a module sees it.
pub trait Host {
    /// Runs one host call. An answer below zero is an error code, negated.
    fn call(&mut self, call: Call, words: &[i32], input: &[u8], output: &mut [u8]) -> i64;
}

/// Wraps a host for one event.
pub fn shell(host: &mut dyn Host) -> Shell<'_> {
    Shell { host }
}

/// The host behind a shell.
pub fn host<'a>(shell: &'a mut Shell<'_>) -> &'a mut dyn Host {
    shell.host
}

/// An object that a module has made.
pub enum Exported {
    Applet(Box<dyn Applet>),
    Class(Box<dyn Served>),
}

/// Makes an applet, for [`export!`](crate::export).
pub fn applet<A: Applet + Default + 'static>() -> Exported {
    Exported::Applet(Box::new(A::default()))
}

/// Makes an object of a class, for [`export!`](crate::export).
pub fn class<C: Class + Default + 'static>() -> Exported {
    Exported::Class(Box::new(C::default()))
}
