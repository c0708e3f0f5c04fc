//! From the window's raw strokes to clean presses and releases.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::bindings::{Action, Bindings, HostKey};

/// Faster than any finger, so a character that comes again this soon is the host's auto-repeat.
const REPEAT_GAP: Duration = Duration::from_millis(60);

enum Stroke {
    Down(HostKey),
    Up(HostKey),
    Typed(char),
}

/// Polling the window would miss a tap that is over within one frame.
#[derive(Clone, Default)]
pub(super) struct Strokes(Rc<RefCell<Vec<Stroke>>>);

impl minifb::InputCallback for Strokes {
    fn add_char(&mut self, code: u32) {
        self.0.borrow_mut().extend(char::from_u32(code).map(Stroke::Typed));
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        self.0.borrow_mut().push(if is_down {
            Stroke::Down(key.into())
        } else {
            Stroke::Up(key.into())
        });
    }
}

/// What keeps an action going.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    Key(HostKey),
    Mouse,
    /// A key that the layout reports only by its character.
    Typing,
}

#[derive(Clone, Copy)]
pub(super) enum Change {
    Begin(Action),
    End(Action),
}

#[derive(Default)]
pub(super) struct Keyboard {
    pub strokes: Strokes,
    held: BTreeMap<Holder, Action>,
    last_typed: Option<(char, Instant)>,
    changes: Vec<Change>,
}

impl Keyboard {
    /// `clicked` is the key under the mouse while its button is down.
    pub(super) fn poll(
        &mut self,
        bindings: &Bindings,
        has_lost_focus: bool,
        clicked: Option<Action>,
    ) -> Vec<Change> {
        let mut strokes = self.strokes.0.take().into_iter().peekable();
        while let Some(stroke) = strokes.next() {
            match stroke {
                Stroke::Down(key) => {
                    // `*` comes as the 8 key and then its character, which says what was meant.
                    let typed: Option<Action> =
                        match strokes.next_if(|next| matches!(next, Stroke::Typed(_))) {
                            Some(Stroke::Typed(character)) => bindings.action(&character.into()),
                            _ => None,
                        };
                    self.hold(typed.or(bindings.action(&key)), Holder::Key(key));
                }
                Stroke::Up(key) => self.let_go(&Holder::Key(key)),
                Stroke::Typed(character) => self.tap(bindings, character),
            }
        }
        if has_lost_focus {
            // Their releases will go to another window.
            while let Some((_, action)) = self.held.pop_first() {
                self.end_unless_held(action);
            }
        }
        if self.held.get(&Holder::Mouse) != clicked.as_ref() {
            self.let_go(&Holder::Mouse);
            self.hold(clicked, Holder::Mouse);
        }
        std::mem::take(&mut self.changes)
    }

    pub(super) fn is_held(&self, action: Action) -> bool {
        self.held.values().any(|held| *held == action)
    }

    fn tap(&mut self, bindings: &Bindings, character: char) {
        let previous: Option<(char, Instant)> =
            self.last_typed.replace((character, Instant::now()));
        if !previous.is_some_and(|(last, at)| last == character && at.elapsed() < REPEAT_GAP) {
            self.hold(bindings.action(&character.into()), Holder::Typing);
            self.let_go(&Holder::Typing);
        }
    }

    /// The host's auto-repeat is more downs from a holder that already has its action.
    fn hold(&mut self, action: Option<Action>, holder: Holder) {
        let Some(action) = action.filter(|_| !self.held.contains_key(&holder)) else { return };
        if !self.is_held(action) {
            self.changes.push(Change::Begin(action));
        }
        self.held.insert(holder, action);
    }

    fn let_go(&mut self, holder: &Holder) {
        if let Some(action) = self.held.remove(holder) {
            self.end_unless_held(action);
        }
    }

    fn end_unless_held(&mut self, action: Action) {
        if !self.is_held(action) {
            self.changes.push(Change::End(action));
        }
    }
}
