//! Sandboxed modules: WebAssembly, run by the wasmi interpreter.

mod binary;
mod bridge;
mod expose;
mod features;
mod imports;
mod instance;
mod saving;
mod scan;

pub use imports::{PROBE_IMPORT, Probe};
