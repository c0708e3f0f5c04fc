//! The parts of a handset, side by side. Each keeps its own state.

use std::time::Duration;

use aee_sdk::{Key, Millis};

use crate::heartbeat::Heartbeat;
use crate::ledger::Day;
use crate::services::display::Display;
use crate::services::files::FileSystem;
use crate::services::objects::Objects;
use crate::services::sound::Sound;
use crate::services::timers::Timers;
use crate::setup::Setup;
use crate::state::journal::Journal;
use crate::state::modules::Modules;
use crate::state::queue::{Queue, TaskId};
use crate::state::random::Random;
use crate::state::registry::Registry;
use crate::state::stack::AppletStack;
use crate::storage::Storage;

/// A key that is down.
pub(crate) struct HeldKey {
    pub key: Key,
    /// Its next repeat. Only the applet that saw the press hears more of a key, so this is
    /// dropped when that applet loses the keypad.
    pub repeat: Option<TaskId>,
}

pub(crate) struct System {
    pub setup: Setup,
    pub now: Millis,
    /// The second clock: when the CPU is next free. It never decides what happens.
    pub busy_until: Duration,
    pub queue: Queue,
    pub registry: Registry,
    pub modules: Modules,
    pub stack: AppletStack,
    pub journal: Journal,
    pub heartbeat: Heartbeat,
    pub display: Display,
    pub files: FileSystem,
    pub(super) timers: Timers,
    pub sound: Sound,
    pub(super) objects: Objects,
    pub(super) random: Random,
    pub held_keys: Vec<HeldKey>,
    /// A script or a test has asked that no bitmap or object can be made.
    pub(super) is_memory_tight: bool,
}

impl System {
    pub(crate) fn new(setup: Setup, storage: Box<dyn Storage>) -> Self {
        Self {
            now: Millis(0),
            busy_until: Duration::ZERO,
            queue: Queue::default(),
            registry: Registry::default(),
            modules: Modules::default(),
            stack: AppletStack::default(),
            journal: Journal::new(setup.profile.budget()),
            heartbeat: Heartbeat::default(),
            display: Display::new(setup.profile.screen()),
            files: FileSystem { storage, is_full: false },
            timers: Timers::default(),
            sound: Sound::default(),
            objects: Objects::default(),
            random: Random::after(setup.seed, 0),
            held_keys: Vec::new(),
            is_memory_tight: false,
            setup,
        }
    }

    /// By the handset's own clock.
    pub(crate) fn day(&self) -> Day {
        Day::of(self.setup.seconds_at(self.now))
    }

    /// A module unloads with the last of its applets and objects.
    pub(super) fn unload_unused_modules(&mut self) {
        self.modules.retain(|module| {
            self.stack.open.iter().any(|applet| applet.module == Some(module))
                || self.objects.any_in(module)
        });
    }
}
