//! What moves the handset: a task that falls due, or an input from outside.

use aee_sdk::{ClassId, Event, Key, KeyFlags, Millis};

use super::parts::{HeldKey, System};
use crate::notices::Notice;
use crate::script::{Input, typable};
use crate::state::queue::Task;

impl System {
    /// Does one thing, and all that follows from it at once.
    pub(crate) fn act(&mut self, action: impl FnOnce(&mut Self)) {
        self.journal.happenings.clear();
        action(self);
        self.settle();
        self.sound.follow(&self.journal.happenings, self.now);
    }

    pub(crate) fn step(&mut self, until: Millis) -> bool {
        let Some((due, task)) = self.queue.pop_due(until) else {
            self.journal.happenings.clear();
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
                if let Some(position) = self.stack.position(class) {
                    self.timers.mark_done(class, event);
                    self.deliver(position, event);
                }
            }
            Task::Repeat(key) => self.keystroke(key, KeyFlags::REPEAT),
            Task::Launch(class, args) => self.launch(class, args),
        }
    }

    pub(crate) fn input(&mut self, input: Input) {
        match input {
            Input::Press(key) => self.press_key(key),
            Input::Release(key) => self.release_key(key),
            Input::Tap(key) => {
                self.press_key(key);
                self.settle();
                self.release_key(key);
            }
            Input::Char(character) => self.type_character(typable(character)),
            Input::Call => self.launch(Notice::Call.class(), Vec::new()),
            Input::Hangup => self.stack.close(|class| class == Notice::Call.class()),
            Input::Message => self.launch(Notice::Message.class(), Vec::new()),
            Input::LowBattery => self.launch(Notice::Battery.class(), Vec::new()),
            Input::StorageFull => self.files.is_full = true,
            Input::StorageFree => self.files.is_full = false,
            Input::MemoryTight => self.is_memory_tight = true,
            Input::MemoryFree => self.is_memory_tight = false,
        }
    }

    pub(crate) fn is_in_call(&self) -> bool {
        self.stack.active == Some(Notice::Call.class())
    }

    fn press_key(&mut self, key: Key) {
        if self.held_keys.iter().any(|held| held.key == key) {
            return;
        }
        self.held_keys.push(HeldKey { key, repeat: None });
        match (self.stack.active_position(), self.stack.home) {
            (Some(_), _) if key == Key::End => self.press_end(),
            (Some(position), _) => {
                self.deliver(position, Event::KeyPress(key));
                self.keystroke(key, KeyFlags::empty());
            }
            (None, Some(home)) => self.launch(home, Vec::new()),
            (None, None) => {}
        }
    }

    /// END hangs up a call and no more, so that answering the phone never loses a game.
    fn press_end(&mut self) {
        if self.is_in_call() {
            return self.input(Input::Hangup);
        }
        let home: Option<ClassId> = self.stack.home;
        self.queue.cancel_launches();
        self.stack.close(|class| Some(class) != home);
    }
}
