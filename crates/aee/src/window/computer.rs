//! The user's computer, as the player sees it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use aee_player::{Choice, Host, Listing, Slot};
use aee_runtime::{MemoryStorage, Storage};
use aee_session::{RunConfig, State};
use aee_tools::disk::{self, At};
use anyhow::{Context, Result};

use super::{folders, settings};
use crate::clock;
use crate::data::DataFolder;
use crate::library::Library;

#[derive(Clone)]
pub(super) struct Computer {
    /// Where the settings and the states are.
    folder: Option<DataFolder>,
    /// A run that has none of the user's files has none.
    pub library: Rc<RefCell<Option<Library>>>,
}

impl Computer {
    /// With this data folder, or else with the user's own.
    pub(super) fn new(folder: Option<&DataFolder>) -> Self {
        let folder: Option<DataFolder> = folder.cloned().or_else(|| DataFolder::open(None).ok());
        Self { folder, library: Rc::default() }
    }

    pub(super) fn folder(&self) -> Result<&DataFolder> {
        self.folder.as_ref().context("there is no data folder")
    }

    /// A playtest must not write over the states of the user's own game.
    fn state_path(&self, slot: &Slot) -> Result<PathBuf> {
        let states: &str =
            if self.library.borrow().is_some() { "states" } else { "playtest-states" };
        Ok(self.folder()?.root().join(states).join(slot.path()))
    }
}

impl Host for Computer {
    fn local_seconds(&self) -> i64 {
        clock::local_seconds()
    }

    fn keep_choices(&mut self, choices: &[Choice]) -> Result<()> {
        settings::keep(self.folder()?, choices)
    }

    fn storage(&self, config: &RunConfig) -> Result<Box<dyn Storage>> {
        Ok(match &*self.library.borrow() {
            Some(library) => library.storage(config),
            None => Box::new(MemoryStorage::default()),
        })
    }

    fn read_state(&self, slot: &Slot) -> Result<Option<Vec<u8>>> {
        let path: PathBuf = self.state_path(slot)?;
        path.is_file().then(|| disk::read(&path, State::MAX_BYTES)).transpose()
    }

    fn write_state(&mut self, slot: &Slot, bytes: &[u8]) -> Result<()> {
        let path: PathBuf = self.state_path(slot)?;
        self.folder()?.replace(&path, bytes).at(&path)
    }

    fn remove_state(&mut self, slot: &Slot) -> Result<()> {
        let path: PathBuf = self.state_path(slot)?;
        std::fs::remove_file(&path).at(&path)
    }

    fn list(&self, folder: Option<&Path>) -> Result<Listing> {
        folders::list(folder)
    }
}
