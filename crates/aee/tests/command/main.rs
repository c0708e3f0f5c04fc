//! The `aee` command, run as users run it.

mod authoring;
mod compatibility;
mod data_folder;
mod headless;
mod replay;
mod sandpit;
#[cfg(target_os = "linux")]
mod window;
