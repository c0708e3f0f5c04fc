//! The `aee` command, run as users run it.

mod add_ons;
#[cfg(target_os = "linux")]
mod archives;
mod authoring;
mod c_projects;
mod compatibility;
mod data_folder;
mod desktop;
mod export;
mod games;
mod headless;
mod menu;
mod open_with;
mod outputs;
mod profile;
mod replay;
mod sandpit;
mod saves;
#[cfg(target_os = "linux")]
mod sound;
mod standbys;
mod states;
mod window;
#[cfg(target_os = "linux")]
mod wine;
