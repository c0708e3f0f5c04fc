//! From the user's raw keys and clicks to actions that begin and end once each.

use std::collections::BTreeMap;

use aee_sdk::{Key, Point, Size};

use crate::bindings::Action;
use crate::gamepad::Gamepad;
use crate::host_key::HostKey;

/// Tells one finger from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PointerId(pub i32);

impl PointerId {
    /// For a front that has no other pointer.
    pub const MOUSE: Self = Self(0);
}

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
    /// A finger or the mouse's button went down here, or was dragged here.
    PointerDown(PointerId, Point),
    /// It came up.
    PointerUp(PointerId),
    /// The gamepad is in this state now.
    Gamepad(Gamepad),
    /// Releases will go to another window from now on.
    FocusLost,
    /// The user has gone elsewhere. The applet is suspended as by a call, and time stops.
    Away,
    /// The user is back.
    Back,
    /// The window has this size now.
    Resized(Size),
}

/// What keeps an action going.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Holder {
    Key(HostKey),
    Grip(Grip, Key),
}

/// What can hold several of the handset's keys at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grip {
    Pointer(PointerId),
    Gamepad,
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

    pub(crate) fn keys_in(&self, grip: Grip) -> Vec<Key> {
        let is_in_grip = |&key: &Key| self.held.contains_key(&Holder::Grip(grip, key));
        Key::ALL.iter().copied().filter(is_in_grip).collect()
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
