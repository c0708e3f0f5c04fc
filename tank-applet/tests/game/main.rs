//! The game's tests, in one binary so that they link once.

// Helpers. The workspace's budget tests use those in `common` too.
#[path = "../common/campaign.rs"]
mod campaign;
mod phones;
mod players;
#[path = "../common/saves.rs"]
mod saves;
mod worlds;

// The rules and the AI, with no handset.
mod enemies;
mod enemy_types;
mod gunnery;
mod levels;
mod lock;
mod route;
mod rules;
mod save_format;
mod scan;
mod skill;
mod specialists;
mod wits;

// The game as a player meets it: on a handset, through the keypad.
mod crowd;
mod drawing;
mod keypad;
mod menus;
mod packs;
mod saving;
mod settings;
mod startup;
mod survival;
