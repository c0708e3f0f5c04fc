//! Another tool's work in progress, such as a level, for a preloaded applet to play.

use std::path::PathBuf;

use aee_runtime::{MemoryStorage, Storage};
use anyhow::Result;

/// What [`playtest`](crate::playtest()) plays. With `--watch`, it is asked again at each save.
pub trait Playtest: Sync {
    /// The files on disk that it is made from. Some may not exist.
    fn sources(&self) -> Vec<PathBuf>;

    /// The files that the applet starts with. `own` are the user's, to copy from.
    fn files(&self, own: &dyn Storage) -> Result<MemoryStorage>;
}
