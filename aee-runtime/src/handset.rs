//! The handset, as its caller drives it.

use std::time::Duration;

use aee_sdk::{ClassId, Key, Millis};

use crate::audio::Mixer;
use crate::graphics::Picture;
use crate::happening::{Happening, Refusal};
use crate::heartbeat::Heartbeat;
use crate::ledger::{self, Day};
use crate::notices::Notice;
use crate::package::{Package, PackageError};
use crate::pages::PagePool;
use crate::report::Report;
use crate::script::Input;
use crate::setup::Setup;
use crate::snapshot::{Snapshot, SnapshotError};
use crate::state::stack::MAX_ARGS_BYTES;
use crate::storage::{MemoryStorage, Storage};
use crate::system::System;

/// What an applet is to the handset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// An ordinary applet.
    Applet,
    /// The applet that lies under all others, from [`Handset::set_home`] until shutdown.
    Home,
    /// One of the handset's own screens: a call, a message, a low battery or a failure.
    Notice,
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
        self.system.stack.home = Some(class);
    }

    /// Starts an applet now, suspending the active one.
    ///
    /// # Errors
    /// If there is no such applet, its module is refused, or the arguments pass 4 KiB.
    pub fn start(&mut self, class: ClassId, args: &[String]) -> Result<(), PackageError> {
        let bytes: usize = args.iter().map(|arg| arg.len() + 1).sum();
        if bytes > MAX_ARGS_BYTES {
            return Err(PackageError(format!(
                "the start arguments take {bytes} bytes, and the limit is {MAX_ARGS_BYTES}"
            )));
        }
        self.system.installed_applet(class)?.check(self.system.setup.profile)?;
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
        self.system.files.storage.flush();
    }

    /// What came of the last start, input, step or shutdown, in order.
    pub fn happenings(&self) -> &[Happening] {
        &self.system.journal.happenings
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
        self.system.display.screen.shown()
    }

    /// The totals so far.
    pub fn report(&self) -> &Report {
        &self.system.journal.report
    }

    /// How it was switched on.
    pub fn setup(&self) -> &Setup {
        &self.system.setup
    }

    /// The applets that are open, bottom first. The last one is active.
    pub fn stack(&self) -> impl Iterator<Item = ClassId> {
        self.system.stack.open.iter().map(|applet| applet.class)
    }

    /// Whether a call is ringing or going on.
    pub fn is_in_call(&self) -> bool {
        self.system.is_in_call()
    }

    /// Whether the active applet is asking for text, so that a keyboard should type.
    pub fn wants_text(&self) -> bool {
        let stack = &self.system.stack;
        stack.active_position().is_some_and(|position| stack.open[position].wants_text)
    }

    /// What the applet of this class is to the handset.
    pub fn role_of(&self, class: ClassId) -> Role {
        match Notice::of(class) {
            Some(_) => Role::Notice,
            None if self.system.stack.home == Some(class) => Role::Home,
            None => Role::Applet,
        }
    }

    /// The packages whose modules are in memory.
    pub fn loaded(&self) -> impl Iterator<Item = &Package> {
        let System { registry, modules, .. } = &self.system;
        registry.packages().filter(|package| modules.find(package).is_some())
    }

    /// Whether the package's module has been loaded at any time since power-on.
    pub fn has_ever_loaded(&self, package: &Package) -> bool {
        self.system.modules.has_ever_loaded(package)
    }

    /// Where its files are kept.
    pub fn storage(&mut self) -> &mut dyn Storage {
        &mut *self.system.files.storage
    }

    /// Lets another thread see whether a native or static handler is stuck.
    pub fn heartbeat(&self) -> Heartbeat {
        self.system.heartbeat.clone()
    }
}

/// For AEE's own sessions and players.
#[doc(hidden)]
impl Handset {
    /// As [`Self::set_home`], for the maker's launcher. Its start argument is the class of the
    /// applet that has just closed, and a user event tells it that the packages have changed.
    pub fn set_launcher(&mut self, class: ClassId) {
        self.set_home(class);
        self.system.stack.has_launcher = true;
    }

    /// Replaces the packages. Those that are [loaded](Self::loaded) must be among the new ones.
    ///
    /// # Errors
    /// If two of them clash.
    pub fn set_packages(&mut self, packages: Vec<Package>) -> Result<(), PackageError> {
        self.system.set_packages(packages)
    }

    /// What the active applet is [waiting to hear of](crate::BuiltIn::order), if anything.
    pub fn order(&self) -> Option<Vec<u8>> {
        self.system.order()
    }

    /// Answers that now, which is an event.
    pub fn answer(&mut self, answer: &[u8]) {
        self.system.act(|system| system.answer(answer));
    }

    /// The packages that have an applet open.
    pub fn open_packages(&self) -> impl Iterator<Item = &Package> {
        let is_open = |class: ClassId| self.system.stack.position(class).is_some();
        self.system.registry.packages().filter(move |it| it.manifest().class_ids().any(is_open))
    }

    /// Counts a launch of a package that was restored, and so never launched.
    ///
    /// # Errors
    /// If its terms bar that.
    pub fn count_use(&mut self, package: &Package) -> Result<(), Refusal> {
        self.system.count_use(package)
    }

    /// The day by which terms are checked.
    pub fn today(&self) -> Day {
        ledger::today(&*self.system.files.storage, self.system.day())
    }

    /// Copies all that the handset holds, but for its setup, its packages and its files.
    ///
    /// # Errors
    /// If a module in memory is native, or static and not built in.
    pub fn snapshot(&mut self, pool: &mut PagePool) -> Result<Snapshot, SnapshotError> {
        self.system.snapshot(pool).map_err(SnapshotError)
    }

    /// Makes a handset that has its packages, and has run nothing, go on from a snapshot.
    ///
    /// # Errors
    /// If the snapshot cannot have been of such a handset.
    pub fn restored(mut self, snapshot: &Snapshot) -> Result<Self, SnapshotError> {
        self.system.restore(snapshot).map_err(SnapshotError)?;
        Ok(self)
    }

    /// Has whoever watches the other's [heartbeat](Self::heartbeat) watch this one's.
    pub fn share_heartbeat(&mut self, other: &Self) {
        self.system.heartbeat = other.heartbeat();
    }

    /// For carrying a run's verdicts and log over to a handset that was restored.
    pub fn report_mut(&mut self) -> &mut Report {
        &mut self.system.journal.report
    }

    /// A mixer that is as if it had obeyed every sound command, and played until now.
    pub fn mixer(&self) -> Mixer {
        self.system.sound.playback.clone().into_mixer(self.now())
    }

    /// Whether it is vibrating.
    pub fn is_vibrating(&self) -> bool {
        self.now() < self.system.sound.vibrates_until
    }

    /// The keys that are down.
    pub fn held_keys(&self) -> impl Iterator<Item = Key> {
        self.system.held_keys.iter().map(|held| held.key)
    }

    /// The title of the topmost applet that is not a notice, in the handset's language.
    pub fn title(&self) -> Option<String> {
        let class: ClassId = self.stack().filter(|class| Notice::of(*class).is_none()).last()?;
        Some(self.system.registry.title(class, &self.setup().language))
    }
}
