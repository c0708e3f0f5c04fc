//! A run as a value.

use aee_runtime::{MemoryStorage, Script};
use aee_sdk::Millis;

use crate::config::RunConfig;

/// All that decides a run. Running it gives the same frames and cycles every time.
#[derive(Clone)]
pub struct Replay {
    /// The handset and the applet.
    pub config: RunConfig,
    /// The stored files at the start.
    pub files: MemoryStorage,
    /// The inputs.
    pub script: Script,
    /// When the applets are stopped.
    pub end: Millis,
}

impl Replay {
    /// The same run, stopped at `end`.
    pub fn until(&self, end: Millis) -> Self {
        let steps = self.script.steps().iter().copied().filter(|(at, _)| *at <= end);
        let Self { config, files, .. } = self;
        Self { config: config.clone(), files: files.clone(), script: steps.collect(), end }
    }
}
