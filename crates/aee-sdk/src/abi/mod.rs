//! The boundary between a module and the runtime. Applets never need it.
//!
//! The binary contract that it implements is stable. These Rust items are shared with
//! `aee-runtime` and with [`export!`](crate::export), and are not for other use.
#![doc(hidden)]

mod call;
#[allow(unsafe_code)] // Objects cross the boundary as addresses.
mod entry;
mod exported;
#[cfg(feature = "std")]
mod guard;
#[cfg(feature = "host")]
pub mod handlers;
mod host;
#[allow(unsafe_code)] // The host crosses the boundary as an address.
mod native;
#[allow(unsafe_code)] // Sandboxed modules call their imports.
pub(crate) mod raw;
mod table;
#[cfg(feature = "host")]
pub mod values;

pub use call::{Call, DisplayCall, MAX_WORDS, ShellCall, Signature};
pub use entry::{ENTRY_NAME, VERSION, enter, operation};
pub use exported::{Exported, applet, class};
#[cfg(all(feature = "std", not(guest)))]
pub use guard::install_logger;
pub use host::Host;
#[cfg(guest)]
pub use host::Imports;
#[cfg(feature = "host")]
pub use host::Work;
pub use native::{NativeCall, NativeEntry, NativeHost};

pub use crate::shell::{host_of, shell_on};
