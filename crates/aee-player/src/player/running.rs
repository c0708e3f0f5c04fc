//! Running the handset.

use std::time::Duration;

use aee_runtime::{Handset, Happening, Input, Package, Storage};
use aee_sdk::{Key, Millis};
use aee_session::{Observer, RunConfig};
use anyhow::Result;

use super::{Player, Presence};
use crate::action::Action;

pub(super) const FAST_FORWARD: u32 = 8;

impl<O: Observer> Player<O> {
    /// Runs this much of virtual time at once, without its sound.
    pub fn skip(&mut self, time: Millis) {
        let until: Millis = self.session.now() + time;
        while let Some(due) = self.next_due().filter(|&due| due <= until && !self.is_over()) {
            self.pacer.skip_to(due);
            self.run_instant(due);
        }
        if !self.is_over() {
            self.pacer.skip_to(until);
            self.run_instant(until);
        }
    }

    /// Makes these the installed packages, while the game goes on. One that is in use stays as it
    /// is, and the answer is then false.
    pub fn change_packages(&mut self, packages: &[Package]) -> Result<bool> {
        let config = RunConfig { packages: packages.into(), ..self.session.config().clone() };
        self.session.storage().flush();
        let storage: Box<dyn Storage> = self.host.storage(&config)?;
        self.needs_drawing = true;
        self.session.change_packages(packages, storage)
    }

    /// Changes the user's files while the game goes on, as adding a licence does.
    pub fn change_files<T>(&mut self, change: impl FnOnce(&mut dyn Storage) -> T) -> T {
        self.session.change_files(change)
    }

    pub(super) fn is_paused_by_focus(&self) -> bool {
        self.has_lost_focus && self.settings.pauses_unfocused && self.playback.takes_input
    }

    pub(super) fn is_covered(&self) -> bool {
        self.menu.is_some() || self.build_error.is_some()
    }

    pub(super) fn speed(&self) -> u32 {
        let is_absent: bool = self.presence != Presence::Here || self.is_paused_by_focus();
        if self.is_paused || self.is_covered() || is_absent || self.is_rewinding() {
            0
        } else if self.controls.is_held(Action::FastForward) {
            FAST_FORWARD
        } else {
            1
        }
    }

    pub(super) fn next_due(&self) -> Option<Millis> {
        self.session.next_due().into_iter().chain(self.playback.end).min()
    }

    pub(super) fn keep_up(&mut self) {
        self.match_keys();
        while let Some(due) = self.next_due().filter(|&due| self.pacer.wait_for(due).is_zero()) {
            if self.is_over() || self.session.is_over() || !self.quota.take() {
                break;
            }
            self.run_instant(due);
        }
        let reached: Millis = self.pacer.catch_up(self.next_due());
        if self.next_due().is_none_or(|due| reached < due) {
            self.session.run_until(reached);
        }
    }

    pub(super) fn step(&mut self) {
        self.match_keys();
        if let Some(due) = self.next_due() {
            self.pacer.skip_to(due);
            self.run_instant(due);
        }
    }

    /// Runs all that is due by then, so that input comes after a whole instant, as in a replay.
    fn run_instant(&mut self, due: Millis) {
        let start: Duration = self.session.busy_until().max(Duration::from_millis(due.0));
        while self.session.step(due) {
            self.take_happenings();
        }
        self.pacer.has_run(due, self.session.busy_until().saturating_sub(start));
    }

    pub(super) fn send(&mut self, input: Input) {
        if self.playback.takes_input && !self.is_rewinding() {
            self.session.input(input);
            self.take_happenings();
        }
    }

    /// Tells the handset that the user has just pressed this key, or let it go.
    pub(super) fn send_key(&mut self, key: Key) {
        let is_held: bool = self.controls.is_held(Action::Key(key));
        if !self.must_match_keys {
            self.send(if is_held { Input::Press(key) } else { Input::Release(key) });
        } else if !self.is_rewinding() {
            self.match_keys();
        }
    }

    /// It waits until the run goes on, since each key would be one more event to step back over.
    fn match_keys(&mut self) {
        if !std::mem::take(&mut self.must_match_keys) {
            return;
        }
        let held: Vec<Key> = self.session.handset().held_keys().collect();
        for &key in Key::ALL {
            if held.contains(&key) != self.controls.is_held(Action::Key(key)) {
                self.send_key(key);
            }
        }
    }

    fn take_happenings(&mut self) {
        let handset: &Handset = self.session.handset();
        for happening in handset.happenings() {
            self.needs_drawing = true;
            self.feedback.add(happening, handset.now());
            if let Happening::Frame(_) = happening {
                self.captures.add_frame(self.session.now(), handset.screen());
            }
        }
    }
}
