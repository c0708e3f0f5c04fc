//! The keypad as a game's frame wants to see it.

use alloc::vec::Vec;

use crate::Key;

/// Which keys are down, and which have gone down since the last frame.
///
/// ```
/// # use aee_sdk::{HeldKeys, Key};
/// let mut keys = HeldKeys::default();
/// keys.press(Key::Left);
/// keys.press(Key::Select);
/// keys.release(Key::Select);
/// assert_eq!(keys.down(), [Key::Left]);
/// assert_eq!(keys.take_presses(), [Key::Left, Key::Select]);
/// assert!(keys.is_down(Key::Left) && keys.take_presses().is_empty());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeldKeys {
    down: Vec<Key>,
    presses: Vec<Key>,
}

impl HeldKeys {
    /// Notes an [`Event::KeyPress`](crate::Event::KeyPress).
    pub fn press(&mut self, key: Key) {
        for keys in [&mut self.down, &mut self.presses] {
            keys.retain(|&other| other != key);
            keys.push(key);
        }
    }

    /// Notes an [`Event::KeyRelease`](crate::Event::KeyRelease).
    pub fn release(&mut self, key: Key) {
        self.down.retain(|&other| other != key);
    }

    /// Whether the key is down now.
    pub fn is_down(&self, key: Key) -> bool {
        self.down.contains(&key)
    }

    /// The keys that are down, in the order that they went down.
    pub fn down(&self) -> &[Key] {
        &self.down
    }

    /// The keys that have gone down since the last call, even if they are up again.
    pub fn take_presses(&mut self) -> Vec<Key> {
        core::mem::take(&mut self.presses)
    }
}
