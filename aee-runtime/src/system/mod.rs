//! The event loop, and the state that the services work on.

mod dispatch;
mod input;
mod notices;
pub(crate) mod queue;
mod registry;
mod stack;

use std::time::Duration;

use aee_sdk::{ClassId, Color, Event, KeyFlags, Millis};

use input::HeldKey;
use queue::{Queue, Task};
use registry::Registry;
pub(crate) use stack::Slot;

use crate::{Happening, Picture, Pulse, Report, Setup, Storage};

pub(crate) struct System {
    pub setup: Setup,
    pub now: Millis,
    /// The second clock: when the CPU is next free. It never decides what happens.
    pub busy_until: Duration,
    pub queue: Queue,
    pub registry: Registry,
    pub stack: Vec<Slot>,
    /// The applet that has the screen, the keypad and the speaker.
    pub active: Option<ClassId>,
    pub home: Option<ClassId>,
    held_keys: Vec<HeldKey>,
    pub back_buffer: Picture,
    pub shown: Picture,
    pub random: rand_pcg::Pcg32,
    pub storage: Box<dyn Storage>,
    pub is_storage_full: bool,
    pub is_memory_tight: bool,
    pub report: Report,
    pub pulse: Pulse,
    pub happenings: Vec<Happening>,
}

impl System {
    pub(crate) fn new(setup: Setup, storage: Box<dyn Storage>) -> Self {
        let screen: Picture = Picture::new(setup.profile.screen(), Color::BLACK);
        Self {
            now: Millis(0),
            busy_until: Duration::ZERO,
            queue: Queue::default(),
            registry: Registry::new(notices::package()),
            stack: Vec::new(),
            active: None,
            home: None,
            held_keys: Vec::new(),
            back_buffer: screen.clone(),
            shown: screen,
            random: rand_pcg::Pcg32::new(setup.seed, 0),
            storage,
            is_storage_full: false,
            is_memory_tight: false,
            report: Report::default(),
            pulse: Pulse::default(),
            happenings: Vec::new(),
            setup,
        }
    }

    /// Does one thing, and all that follows from it at once.
    pub(crate) fn act(&mut self, action: impl FnOnce(&mut Self)) {
        self.happenings.clear();
        action(self);
        self.settle();
    }

    pub(crate) fn step(&mut self, until: Millis) -> bool {
        let Some((due, task)) = self.queue.pop_due(until) else {
            self.happenings.clear();
            self.now = self.now.max(until);
            return false;
        };
        self.now = due;
        self.act(|system| system.run(task));
        true
    }

    fn run(&mut self, task: Task) {
        match task {
            Task::Deliver(class, event) => {
                if let Some(index) = self.position(class) {
                    let slot: &mut Slot = &mut self.stack[index];
                    slot.belongings.wakeups.retain(|(wakeup, _)| *wakeup != event);
                    slot.belongings.posted -= usize::from(matches!(event, Event::User(_)));
                    self.deliver(index, event);
                }
            }
            Task::Repeat(key) => self.keystroke(key, KeyFlags::REPEAT),
            Task::Launch(class, args) => self.launch(class, args),
        }
    }

    pub(crate) fn count(&mut self, happening: &Happening) {
        self.report.add(happening, self.setup.profile.budget());
    }

    pub(crate) fn announce(&mut self, happening: Happening) {
        self.count(&happening);
        self.happenings.push(happening);
    }
}
