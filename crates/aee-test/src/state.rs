//! A phone at one moment.

use std::path::Path;

use aee_tools::disk::{self, At};

use crate::or_panic;

/// A whole handset, from [`Phone::save_state`](crate::Phone::save_state) or an `.aeestate` file.
#[derive(Clone)]
pub struct State(pub(crate) aee_session::State);

impl State {
    /// Reads an `.aeestate` file, such as one that a player sent.
    ///
    /// # Panics
    /// If it cannot be read.
    #[track_caller]
    pub fn read(path: impl AsRef<Path>) -> Self {
        let path: &Path = path.as_ref();
        let bytes: Vec<u8> = or_panic(disk::read(path, aee_session::State::MAX_BYTES));
        Self(or_panic(aee_session::State::from_bytes(&bytes).at(path)))
    }

    /// Writes an `.aeestate` file, which `aee run` opens.
    ///
    /// # Panics
    /// If it cannot be written.
    #[track_caller]
    pub fn write(&self, path: impl AsRef<Path>) {
        or_panic(disk::write(path.as_ref(), &or_panic(self.0.to_bytes())));
    }
}
