//! Key events for the active applet: press, keystroke, repeats, release, and typed characters.

use aee_sdk::{Event, Key, KeyFlags, Millis};

use super::parts::System;
use crate::state::queue::Task;
use crate::state::stack::OpenApplet;

const FIRST_REPEAT: Millis = Millis(1500);
const NEXT_REPEAT: Millis = Millis(100);

impl System {
    /// Sends EVT_KEY for a key that is down, and arranges its repeat.
    pub(super) fn keystroke(&mut self, key: Key, flags: KeyFlags) {
        let Some(position) = self.stack.active_position() else { return };
        let delay: Millis =
            if flags.contains(KeyFlags::REPEAT) { NEXT_REPEAT } else { FIRST_REPEAT };
        for held in self.held_keys.iter_mut().filter(|held| held.key == key) {
            held.repeat = Some(self.queue.push(self.now, delay, Task::Repeat(key)));
        }
        let handled: bool = self.deliver(position, Event::Key(key, flags));
        self.stack.open[position].is_closing |= key == Key::Clr && !handled;
    }

    /// An applet that does not take a character has forgotten that it asked, and gets keys again.
    pub(super) fn type_character(&mut self, character: char) {
        let Some(position) = self.stack.active_position() else { return };
        let OpenApplet { wants_text, module, .. } = self.stack.open[position];
        if wants_text {
            let handled: bool = self.deliver(position, Event::Char(character));
            self.stack.open[position].wants_text &= handled;
        } else if let Some(module) = module {
            let text: &str = "a character was typed while the applet was not asking for text";
            self.journal.warn(self.now, self.modules[module].package.name(), text.into());
        }
    }

    pub(super) fn release_key(&mut self, key: Key) {
        if let Some(position) = self.stack.active_position() {
            self.send_releases(position, |held| held == key);
        }
        self.held_keys.retain(|held| held.key != key);
    }

    /// Tells the active applet that its keys are up, before it loses the keypad.
    pub(super) fn take_keypad_from(&mut self, position: usize) {
        self.send_releases(position, |_| true);
    }

    fn send_releases(&mut self, position: usize, is_chosen: impl Fn(Key) -> bool) {
        for index in 0..self.held_keys.len() {
            let key: Key = self.held_keys[index].key;
            if let Some(repeat) = self.held_keys[index].repeat.take_if(|_| is_chosen(key)) {
                self.queue.cancel(repeat);
                self.deliver(position, Event::KeyRelease(key));
            }
        }
    }
}
