//! The author's tools, which need an operating system: building projects, explaining a failed
//! run, and reading and writing files. Only AEE's own crates use this one, so it may change.

pub mod brew_files;
pub mod disk;
pub mod explain;
pub mod new_file;
pub mod profiler;
pub mod project;
pub mod recordings;
pub mod source_tree;
