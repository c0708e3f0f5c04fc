//! The game's tests, in one binary so that they link once.

// Helpers. The workspace's budget tests use `saves` too.
mod phones;
#[path = "../common/saves.rs"]
mod saves;
mod worlds;

// The rules and the AI, with no handset.
mod campaign;
mod enemies;
mod enemy_types;
mod lock;
mod route;
mod rules;
mod save_format;
mod scan;

// The game as a player meets it: on a handset, through the keypad.
mod drawing;
mod keypad;
mod menus;
mod saving;
mod settings;
mod startup;
