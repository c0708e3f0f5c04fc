//! Sandboxed modules: WebAssembly, run by the wasmi interpreter.

mod binary;
mod bridge;
mod imports;
mod instance;

pub use imports::{PROBE_IMPORT, Probe};
