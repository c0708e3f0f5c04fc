//! The player, driven as a front drives it, with no window, clock or disk.

mod captures;
mod front;
mod host;
mod keys;
mod menu;
mod pacing;
mod pictures;
mod remapping;
mod settings;
mod sound;
mod states;
mod thumbs;
