//! From the user's raw keys and clicks to actions that begin and end once each.

use std::collections::BTreeMap;

use aee_sdk::{Point, Size};

use crate::bindings::Action;
use crate::host_key::HostKey;

/// Something that the user did to the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserInput {
    /// A key went down, or is repeating.
    KeyDown {
        /// The key itself.
        key: HostKey,
        /// The character that it typed, which comes first: Shift and 8 mean `*`.
        typed: Option<char>,
    },
    /// A key came up.
    KeyUp(HostKey),
    /// The mouse's button went down here, or the mouse was dragged here.
    PointerDown(Point),
    /// The mouse's button came up.
    PointerUp,
    /// Releases will go to another window from now on.
    FocusLost,
    /// The window has this size now.
    Resized(Size),
}

/// What keeps an action going.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holder {
    Key(HostKey),
    Pointer,
}

/// An action lasts from its first holder's press to its last holder's release.
#[derive(Default)]
pub(crate) struct Controls {
    held: BTreeMap<Holder, Action>,
}

impl Controls {
    pub(crate) fn is_held(&self, action: Action) -> bool {
        self.held.values().any(|held| *held == action)
    }

    pub(crate) fn action_of(&self, holder: &Holder) -> Option<Action> {
        self.held.get(holder).copied()
    }

    pub(crate) fn holders(&self) -> Vec<Holder> {
        self.held.keys().cloned().collect()
    }

    /// Answers whether the action begins. Auto-repeat is more presses from the same holder.
    pub(crate) fn press(&mut self, holder: Holder, action: Action) -> bool {
        let was_held: bool = self.is_held(action);
        let is_repeat: bool = self.held.contains_key(&holder);
        self.held.entry(holder).or_insert(action);
        !was_held && !is_repeat
    }

    /// Answers the action that ends, if one does.
    pub(crate) fn release(&mut self, holder: &Holder) -> Option<Action> {
        self.held.remove(holder).filter(|&action| !self.is_held(action))
    }
}
