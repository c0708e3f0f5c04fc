//! Sandboxed modules: WebAssembly, run by the wasmi interpreter.

mod binary;
mod bridge;
mod features;
mod imports;
mod instance;
mod scan;

pub use imports::{PROBE_IMPORT, Probe};
