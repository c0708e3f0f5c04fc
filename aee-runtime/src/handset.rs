//! The handset, as its caller drives it.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use aee_sdk::{ClassId, Event, Millis};
use serde::{Deserialize, Serialize};

use crate::system::System;
use crate::{
    Happening, Input, MemoryStorage, Package, PackageError, Picture, Profile, Report, Storage,
};

/// Everything that is fixed when a handset is switched on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    /// Decides every random number.
    pub seed: u64,
    /// The user's language, such as `en` or `zh`.
    pub language: String,
    /// The local date and time at power-on, in seconds from the start of 1970.
    pub clock_seconds: i64,
    /// The hardware.
    pub profile: Profile,
}

impl Setup {
    /// An English handset. The seed also picks its date, in 2005.
    pub fn new(profile: Profile, seed: u64) -> Self {
        const NOON_ON_NEW_YEAR_2005: i64 = 1_104_580_800;
        const SECONDS_TO_PICK_FROM: u64 = 364 * 24 * 3600;
        let offset: u64 = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) % SECONDS_TO_PICK_FROM;
        Self {
            seed,
            language: "en".into(),
            clock_seconds: NOON_ON_NEW_YEAR_2005 + offset as i64,
            profile,
        }
    }
}

/// Lets another thread see which unmetered handler is running, since no watchdog can stop one.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Pulse(Arc<Mutex<Option<Handler>>>);

/// A call of a native or static applet's handler.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handler {
    /// The applet's name.
    pub applet: Arc<str>,
    /// The event.
    pub event: Event,
    /// How many events came before it.
    pub event_number: u64,
}

impl Pulse {
    /// The handler that is running now.
    pub fn handler(&self) -> Option<Handler> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn set(&self, handler: Option<Handler>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = handler;
    }
}

/// A handset with no window, clock, disk or speaker of its own. Nothing happens between calls.
pub struct Handset {
    system: System,
}

impl Handset {
    /// A handset whose files are kept in memory.
    pub fn new(setup: Setup) -> Self {
        Self::with_storage(setup, Box::new(MemoryStorage::default()))
    }

    /// A handset whose files are kept in `storage`.
    pub fn with_storage(setup: Setup, storage: Box<dyn Storage>) -> Self {
        Self { system: System::new(setup, storage) }
    }

    /// Registers a package's applets and classes. Its module loads on first use.
    ///
    /// # Errors
    /// If its name or one of its class IDs is taken.
    pub fn add(&mut self, package: Package) -> Result<(), PackageError> {
        self.system.registry.add(package)
    }

    /// Names the applet that lies under all others. It starts when the last of them has closed.
    pub fn set_home(&mut self, class: ClassId) {
        self.system.home = Some(class);
    }

    /// Starts an applet now, suspending the active one.
    ///
    /// # Errors
    /// If there is no such applet, its module is refused, or the arguments pass 4 KiB.
    pub fn start(&mut self, class: ClassId, args: &[String]) -> Result<(), PackageError> {
        let bytes: usize = args.iter().map(|arg| arg.len() + 1).sum();
        if bytes > System::MAX_ARGS_BYTES {
            return Err(PackageError(format!(
                "the start arguments take {bytes} bytes, and the limit is {}",
                System::MAX_ARGS_BYTES
            )));
        }
        self.system.registry.applet(class)?.check(self.system.setup.profile)?;
        self.system.act(|system| system.launch(class, args.to_vec()));
        Ok(())
    }

    /// Applies an input now.
    pub fn input(&mut self, input: Input) {
        self.system.act(|system| system.input(input));
    }

    /// Runs the next event if it is due by `until`, and answers whether one was. If none is, the
    /// clock moves on to `until`.
    pub fn step(&mut self, until: Millis) -> bool {
        self.system.step(until)
    }

    /// Runs every event that is due by `until`, and moves the clock there.
    pub fn run_until(&mut self, until: Millis) {
        while self.step(until) {}
    }

    /// Stops every applet, so that each can save.
    pub fn shut_down(&mut self) {
        self.system.act(System::shut_down);
    }

    /// What came of the last start, input, step or shutdown, in order.
    pub fn happenings(&self) -> &[Happening] {
        &self.system.happenings
    }

    /// The virtual time since power-on.
    pub fn now(&self) -> Millis {
        self.system.now
    }

    /// When the next event is due, if one is waiting.
    pub fn next_due(&self) -> Option<Millis> {
        self.system.queue.next_due()
    }

    /// When the CPU finishes the events so far. It is past [`Self::now`] while they run late.
    pub fn busy_until(&self) -> Duration {
        self.system.busy_until
    }

    /// The last frame shown.
    pub fn screen(&self) -> &Picture {
        &self.system.shown
    }

    /// The totals so far.
    pub fn report(&self) -> &Report {
        &self.system.report
    }

    /// How it was switched on.
    pub fn setup(&self) -> &Setup {
        &self.system.setup
    }

    /// The applets that are open, bottom first. The last one is active.
    pub fn stack(&self) -> impl Iterator<Item = ClassId> {
        self.system.stack.iter().map(|slot| slot.class)
    }

    /// Whether a call is ringing or going on.
    pub fn is_in_call(&self) -> bool {
        self.system.is_in_call()
    }

    /// The packages whose modules are in memory.
    pub fn loaded(&self) -> impl Iterator<Item = &Package> {
        self.system.registry.loaded()
    }

    /// The packages whose modules have been loaded at any time.
    #[doc(hidden)]
    pub fn used(&self) -> impl Iterator<Item = &Package> {
        self.system.registry.used()
    }

    /// Where its files are kept.
    pub fn storage(&mut self) -> &mut dyn Storage {
        &mut *self.system.storage
    }

    /// A view of its unmetered handlers, for another thread.
    #[doc(hidden)]
    pub fn pulse(&self) -> Pulse {
        self.system.pulse.clone()
    }
}
