//! Saving and loading states, and rewinding.

use std::time::Duration;

use aee_runtime::Storage;
use aee_sdk::Millis;
use aee_session::{NewerFiles, Observer, State};
use anyhow::{Context, Result};

use super::Player;
use crate::action::Action;
use crate::host::Slot;
use crate::menu::Page;
use crate::pacer::Pacer;

const NOT_LOADED: &str = "The state was not loaded";
const REWIND_SPEED: u32 = 2;
/// Going back takes work, so it is done no oftener than pictures are shown.
const SHORTEST_REWIND: Duration = Duration::from_millis(30);

impl<O: Observer> Player<O> {
    /// Loads the content of an `.aeestate` file, or asks first if it would replace newer files.
    /// After an error the game is as it was.
    pub fn open_state(&mut self, bytes: &[u8]) -> Result<()> {
        self.offer_state(State::from_bytes(bytes)?)
    }

    /// As [`Self::open_state`], for a state that has been read.
    pub fn offer_state(&mut self, state: State) -> Result<()> {
        self.session.storage().flush();
        let newer: Vec<String> = state.newer_files(&*self.host.storage(state.config())?);
        if newer.is_empty() {
            return self.load_state(&state, NewerFiles::Keep);
        }
        self.show(Page::NewerFiles(Box::new(state), newer));
        Ok(())
    }

    /// The name of the package whose slots are in use.
    pub(super) fn front_package(&self) -> String {
        let package = self.fresh_config().package();
        package.map(|package| package.manifest().name.clone()).unwrap_or_default()
    }

    pub(super) fn save_slot(&mut self, slot: &Slot) {
        match self.write_slot(slot) {
            Ok(()) => self.tell(Ok(format!("{slot} saved"))),
            Err(error) => self.show_trouble("The state was not saved", &error),
        }
        self.refill_menu();
    }

    fn write_slot(&mut self, slot: &Slot) -> Result<()> {
        let state: State = self.session.save_state(self.host.local_seconds())?;
        self.host.write_state(slot, &state.to_bytes()?)
    }

    pub(super) fn load_slot(&mut self, slot: &Slot) {
        let loaded: Result<()> = self.host.read_state(slot).and_then(|bytes| match bytes {
            Some(bytes) => self.open_state(&bytes).with_context(|| slot.to_string()),
            None => {
                self.toast(format!("{slot} is empty"));
                Ok(())
            }
        });
        loaded.unwrap_or_else(|error| self.show_trouble(NOT_LOADED, &error));
    }

    pub(super) fn export_slot(&mut self, slot: &Slot) {
        let news: Result<String> = self.host.read_state(slot).and_then(|bytes| {
            self.captures.keep("aeestate", &bytes.with_context(|| format!("{slot} is empty"))?)
        });
        self.tell(news);
    }

    /// Then leaves both the question and the slot's page.
    pub(super) fn delete_slot(&mut self, slot: &Slot) {
        match self.host.remove_state(slot) {
            Ok(()) => (0..2).for_each(|_| self.back()),
            Err(error) => self.show_trouble("The state was not deleted", &error),
        }
    }

    pub(super) fn resume_from(&mut self, state: &State, newer_files: NewerFiles) {
        let loaded: Result<()> = self.load_state(state, newer_files);
        loaded.unwrap_or_else(|error| self.show_trouble(NOT_LOADED, &error));
    }

    fn load_state(&mut self, state: &State, newer_files: NewerFiles) -> Result<()> {
        let storage: Box<dyn Storage> = self.host.storage(state.config())?;
        if state.config().setup.profile.screen() != self.session.config().setup.profile.screen() {
            self.stop_gif();
        }
        self.session.load_state(state, storage, newer_files)?;
        self.close_menu();
        self.after_jump();
        let news: &str = if self.session.is_keeping_newer_files() {
            "State loaded. Your newer files stay as they are"
        } else {
            "State loaded"
        };
        self.tell(Ok(news.into()));
        Ok(())
    }

    pub(super) fn is_rewinding(&self) -> bool {
        self.playback.takes_input && self.controls.is_held(Action::Rewind)
    }

    pub(super) fn rewind(&mut self, elapsed: Duration) {
        self.rewind_due += elapsed * REWIND_SPEED;
        if self.rewind_due >= SHORTEST_REWIND {
            let by = Millis(self.rewind_due.as_millis() as u64);
            self.rewind_due -= Duration::from_millis(by.0);
            let before: Millis = self.session.now();
            let has_moved: Result<bool> = self.session.rewind(by);
            self.after_going_back(before, has_moved);
        }
    }

    pub(super) fn step_back(&mut self) {
        let before: Millis = self.session.now();
        let has_moved: Result<bool> = self.session.step_back();
        self.after_going_back(before, has_moved);
    }

    fn after_going_back(&mut self, before: Millis, has_moved: Result<bool>) {
        match has_moved {
            Ok(true) => {
                self.captures.rewound.0 += before.0.saturating_sub(self.session.now().0);
                self.toast = None;
                self.after_jump();
            }
            Ok(false) => self.toast("This is as far back as it goes".into()),
            Err(error) => self.show_trouble("It cannot go back", &error),
        }
    }

    /// Takes up the clock, the sound and the screen of a handset that has been put in place.
    fn after_jump(&mut self) {
        self.pacer = Pacer::at(self.session.now(), self.session.busy_until());
        self.feedback.jump_to(self.session.handset());
        self.must_match_keys = true;
        self.needs_drawing = true;
        self.arrange(self.view.layout.window);
    }
}
