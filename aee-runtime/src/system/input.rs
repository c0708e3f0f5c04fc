//! The keypad, and interruptions from outside.

use aee_sdk::{ClassId, Event, Key, KeyFlags, Millis};

use super::queue::{Task, Ticket};
use super::{System, notices};
use crate::Input;

const FIRST_REPEAT: Millis = Millis(1500);
const NEXT_REPEAT: Millis = Millis(100);

/// A key that is down.
pub(super) struct HeldKey {
    key: Key,
    /// Its next repeat. Only the applet that saw the press hears more of a key, so this is
    /// dropped when that applet loses the keypad.
    repeat: Option<Ticket>,
}

impl System {
    pub(crate) fn input(&mut self, input: Input) {
        match input {
            Input::Press(key) => self.press(key),
            Input::Release(key) => self.release(key),
            Input::Tap(key) => {
                self.press(key);
                self.settle();
                self.release(key);
            }
            Input::Call => self.launch(notices::CALL, Vec::new()),
            Input::Hangup => self.close(|class| class == notices::CALL),
            Input::Message => self.launch(notices::MESSAGE, Vec::new()),
            Input::LowBattery => self.launch(notices::BATTERY, Vec::new()),
            Input::StorageFull | Input::StorageFree => {
                self.is_storage_full = input == Input::StorageFull
            }
            Input::MemoryTight | Input::MemoryFree => {
                self.is_memory_tight = input == Input::MemoryTight
            }
        }
    }

    pub(crate) fn is_in_call(&self) -> bool {
        self.active == Some(notices::CALL)
    }

    fn active_index(&self) -> Option<usize> {
        self.position(self.active?)
    }

    fn press(&mut self, key: Key) {
        if self.held_keys.iter().any(|held| held.key == key) {
            return;
        }
        self.held_keys.push(HeldKey { key, repeat: None });
        match (self.active_index(), self.home) {
            (Some(_), _) if key == Key::End => self.end(),
            (Some(index), _) => {
                self.deliver(index, Event::KeyPress(key));
                self.keystroke(key, KeyFlags::empty());
            }
            (None, Some(home)) => self.launch(home, Vec::new()),
            (None, None) => {}
        }
    }

    /// END hangs up a call and no more, so that answering the phone never loses a game.
    fn end(&mut self) {
        if self.is_in_call() {
            return self.input(Input::Hangup);
        }
        let home: Option<ClassId> = self.home;
        self.queue.cancel_launches();
        self.close(|class| Some(class) != home);
    }

    /// Sends EVT_KEY for a key that is down, and arranges its repeat.
    pub(super) fn keystroke(&mut self, key: Key, flags: KeyFlags) {
        let Some(index) = self.active_index() else { return };
        let delay: Millis =
            if flags.contains(KeyFlags::REPEAT) { NEXT_REPEAT } else { FIRST_REPEAT };
        for held in self.held_keys.iter_mut().filter(|held| held.key == key) {
            held.repeat = Some(self.queue.push(self.now, delay, Task::Repeat(key)));
        }
        let handled: bool = self.deliver(index, Event::Key(key, flags));
        self.stack[index].is_closing |= key == Key::Clr && !handled;
    }

    fn release(&mut self, key: Key) {
        if let Some(index) = self.active_index() {
            self.let_go(index, |held| held == key);
        }
        self.held_keys.retain(|held| held.key != key);
    }

    /// Tells the active applet that its keys are up, before it loses the keypad.
    pub(super) fn release_keys(&mut self, index: usize) {
        self.let_go(index, |_| true);
    }

    fn let_go(&mut self, index: usize, is_chosen: impl Fn(Key) -> bool) {
        for position in 0..self.held_keys.len() {
            let key: Key = self.held_keys[position].key;
            if let Some(ticket) = self.held_keys[position].repeat.take_if(|_| is_chosen(key)) {
                self.queue.cancel(ticket);
                self.deliver(index, Event::KeyRelease(key));
            }
        }
    }
}
