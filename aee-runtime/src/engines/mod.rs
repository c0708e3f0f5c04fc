//! The engines, one to a file or folder. Each implements the two traits of [`crate::module`], and gives
//! [`Package`](crate::Package) a constructor.

#[cfg(feature = "brew")]
mod brew;
mod built_in;
#[allow(unsafe_code)] // Objects cross the module boundary as addresses.
mod linked;
#[cfg(not(target_family = "wasm"))]
#[allow(unsafe_code)] // Calls code across the module boundary.
mod native;
#[cfg(not(feature = "brew"))]
mod no_brew;
#[allow(unsafe_code)] // Lends the host to the engine's callbacks.
mod sandbox;

pub use built_in::BuiltIn;
pub use sandbox::{PROBE_IMPORT, Probe};
