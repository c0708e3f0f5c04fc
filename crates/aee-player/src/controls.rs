//! From the user's raw keys and clicks to actions that begin and end once each.

use aee_sdk::{Key, Point, Size};

use crate::action::Action;
use crate::gamepad::{Gamepad, PadControl};
use crate::host_key::HostKey;

/// Tells one finger from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PointerId(pub i32);

impl PointerId {
    /// For a front that has no other pointer.
    pub const MOUSE: Self = Self(0);
}

/// One of the emulator's own buttons. A window has them under the handset, and a page in its toolbar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    /// Opens the menu, or closes it.
    Menu,
    /// Rewinds for as long as it is held.
    Rewind,
}

impl Button {
    pub(crate) fn action(self) -> Action {
        match self {
            Self::Menu => Action::Menu,
            Self::Rewind => Action::Rewind,
        }
    }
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
    /// The mouse moved here, with no button down.
    Hover(Point),
    /// The wheel was turned this many notches down.
    Scroll(i32),
    /// A button that the front shows itself went down.
    ButtonDown(Button),
    /// It came up.
    ButtonUp(Button),
    /// The gamepad is in this state now.
    Gamepad(Gamepad),
    /// The window had the keyboard, and another has it now.
    FocusLost,
    /// It has the keyboard again.
    FocusGained,
    /// The user has gone elsewhere. The applet is suspended as by a call, and time stops.
    Away,
    /// The user is back.
    Back,
    /// The window has this size now.
    Resized(Size),
}

/// What keeps an action going.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Holder {
    Key(HostKey),
    /// A thumb can hold two arrows at once.
    Pointer(PointerId, Key),
    Button(Button),
    Pad(PadControl),
}

/// An action lasts from its first holder's press to its last holder's release.
#[derive(Default)]
pub(crate) struct Controls {
    held: Vec<(Holder, Action)>,
}

impl Controls {
    pub(crate) fn is_held(&self, action: Action) -> bool {
        self.held.iter().any(|(_, held)| *held == action)
    }

    pub(crate) fn is_holding(&self, holder: &Holder) -> bool {
        self.held.iter().any(|(other, _)| other == holder)
    }

    pub(crate) fn keys_under(&self, pointer: PointerId) -> Vec<Key> {
        let is_under = |&key: &Key| self.is_holding(&Holder::Pointer(pointer, key));
        Key::ALL.iter().copied().filter(is_under).collect()
    }

    /// The latest first.
    pub(crate) fn holders(&self) -> Vec<Holder> {
        self.held.iter().rev().map(|(holder, _)| holder.clone()).collect()
    }

    /// Answers whether the action begins.
    pub(crate) fn press(&mut self, holder: Holder, action: Action) -> bool {
        if self.is_holding(&holder) {
            return false;
        }
        let was_held: bool = self.is_held(action);
        self.held.push((holder, action));
        !was_held
    }

    /// Answers the action that ends, if one does.
    pub(crate) fn release(&mut self, holder: &Holder) -> Option<Action> {
        let index: usize = self.held.iter().position(|(other, _)| other == holder)?;
        Some(self.held.remove(index).1).filter(|&action| !self.is_held(action))
    }
}
