//! What the `aee` command and `aee-test` share. It is not for other use.
#![doc(hidden)]

pub mod disk;
pub mod explain;
pub mod preloaded;
mod profiler;
pub mod project;
pub mod recording;
pub mod session;
