//! Keys as minifb reports them on Windows and macOS: by their place, and then by their character.

use std::cell::RefCell;
use std::rc::Rc;

use aee_player::{HostKey, UserInput};

/// Polling the window would miss a tap that is over within one frame.
#[derive(Clone, Default)]
pub(super) struct InputQueue(Rc<RefCell<Vec<UserInput>>>);

impl InputQueue {
    pub(super) fn push(&self, input: UserInput) {
        self.0.borrow_mut().push(input);
    }

    pub(super) fn push_key(&self, name: &str, is_down: bool) {
        let key = HostKey::named(name);
        self.push(if is_down {
            UserInput::KeyDown { key, typed: None }
        } else {
            UserInput::KeyUp(key)
        });
    }

    pub(super) fn take(&self) -> Vec<UserInput> {
        self.0.take()
    }
}

impl minifb::InputCallback for InputQueue {
    fn add_char(&mut self, code: u32) {
        if let Some(UserInput::KeyDown { typed, .. }) = self.0.borrow_mut().last_mut() {
            *typed = char::from_u32(code).filter(|character| !character.is_control());
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.push_key(format!("{key:?}").trim_start_matches("Key"), is_down);
    }
}
