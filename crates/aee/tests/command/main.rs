//! The `aee` command, run as users run it.

mod authoring;
mod compatibility;
mod data_folder;
mod desktop;
mod export;
mod headless;
mod outputs;
mod replay;
mod sandpit;
mod saves;
#[cfg(target_os = "linux")]
mod sound;
mod window;
#[cfg(target_os = "linux")]
mod wine;
