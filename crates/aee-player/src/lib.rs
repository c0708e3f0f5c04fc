//! A handset as a person meets it: its skin, the menu, the key map, pacing, sound, states and captures.
//!
//! A front owns a window, a clock and a speaker, and calls [`Player::frame`] with the time that has
//! passed and what the user did. The player touches none of those itself, so every front gets the
//! same features, and tests need no display. Only AEE's own crates use this one, so it may change.

mod action;
mod bindings;
mod captures;
mod controls;
mod direction;
mod feedback;
mod gamepad;
mod gif;
mod host;
mod host_key;
mod language;
mod menu;
mod pacer;
mod player;
mod settings;
mod surface;
mod view;

pub use captures::{CaptureFile, CaptureStore};
pub use controls::{Button, PointerId, UserInput};
pub use gamepad::Gamepad;
pub use gif::Gif;
pub use host::{Entry, EntryKind, Host, Listing, Request, Slot};
pub use host_key::HostKey;
pub use language::language_tag;
pub use player::{Frame, Playback, Player};
pub use settings::{Choice, Settings};
pub use surface::Surface;
pub use view::{Canvas, window_size};
