//! The saved game.
//!
//! The game works with [`Save`] and the world. What reaches the disk is the plain types of [`v1`],
//! which never change, so the game's own types can change without making an old save unreadable.
//!
//! A new field that need not be saved only takes a starting value in [`convert`]. To save
//! something new, add a version 2:
//!
//! 1. Write `v2.rs`, reusing the types of `v1` that stay the same, with a
//!    `From<v1::Save> for v2::Save` that fills in what is new.
//! 2. Point [`convert`] and [`snapshot`] at `v2`, and raise `VERSION` in [`mod@file`].
//! 3. In `file::decode`, add an arm for version 2, and make that of version 1 upgrade what it
//!    reads. If the snapshot's layout has changed, that arm must convert the snapshot or drop it.
//!    Without one, the level starts from its beginning with the saved score and lives.
//! 4. Keep the test of version 1's fixture, and add a fixture of version 2.

mod convert;
pub mod file;
mod progress;
pub mod snapshot;
mod store;
mod v1;

pub use file::Unreadable;
pub use progress::{HIGH_SCORES, HighScore, MOST_STARS, Run, Save, Settings, stars};
pub use store::Store;
