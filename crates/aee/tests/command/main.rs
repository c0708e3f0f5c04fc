//! The `aee` command, run as users run it.

mod add_ons;
#[cfg(target_os = "linux")]
mod archives;
mod authoring;
mod brew_files;
mod brew_kit;
mod c_projects;
mod catalogues;
mod compatibility;
mod data_folder;
mod desktop;
mod export;
mod games;
mod headless;
mod licences;
mod menu;
mod open_with;
mod outputs;
mod profile;
mod publish;
mod publisher;
mod replay;
mod sandpit;
mod saves;
mod server;
mod shop;
#[cfg(target_os = "linux")]
mod sound;
mod standbys;
mod states;
mod transfers;
mod window;
#[cfg(target_os = "linux")]
mod wine;
