//! The player, driven as a front drives it, with no window, clock or disk.

mod captures;
mod front;
mod keys;
mod pacing;
mod pictures;
mod settings;
mod sound;
mod thumbs;
