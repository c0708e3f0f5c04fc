//! The saved game.
//!
//! The game works with [`Save`] and the world. What reaches the disk is the plain types of [`v2`],
//! which never change, so the game's own types can change without making an old save unreadable.
//!
//! A new field that need not be saved only takes a starting value in [`convert`]. To save
//! something new, add a version:
//!
//! 1. Write `v3.rs`, reusing the types that stay the same, with a `From<v2::Save> for v3::Save`
//!    that fills in what is new.
//! 2. Point [`convert`] and [`snapshot`] at it, and raise `VERSION` in [`mod@file`].
//! 3. In `file::decode`, add an arm for it, and make the older arms upgrade what they read. If
//!    the snapshot's layout has changed, they must convert the snapshot or drop it. Without one,
//!    the level starts from its beginning with the saved score and lives.
//! 4. Keep the tests of the older versions' fixtures, and add one of the new.

mod convert;
pub mod file;
mod progress;
mod settings;
pub mod snapshot;
mod store;
mod v1;
mod v2;

pub use file::Unreadable;
pub use progress::{Best, HIGH_SCORES, HighScore, Progress, Record, Run};
pub use settings::{Save, Settings};
pub use store::Store;
