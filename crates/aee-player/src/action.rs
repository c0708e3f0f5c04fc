//! What a key or a button can be made to do.

use aee_sdk::Key;
use anyhow::{Context, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Key(Key),
    Menu,
    QuickSave,
    QuickLoad,
    Rewind,
    FastForward,
    Pause,
    Step,
    StepBack,
    Mute,
    Quieter,
    Louder,
    FullScreen,
    Bare,
    Graph,
    Call,
    Message,
    Battery,
    Gif,
    Screenshot,
}

/// The handset's keys, but for its digits, each with its label.
const KEYPAD: [(Key, &str); 12] = [
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Select, "SELECT"),
    (Key::Clr, "CLR"),
    (Key::Soft1, "Left soft key"),
    (Key::Soft2, "Right soft key"),
    (Key::Send, "SEND"),
    (Key::End, "END"),
    (Key::Star, "*"),
    (Key::Pound, "#"),
];

/// The emulator's own actions, each with its name in the settings and its label.
const COMMANDS: [(Action, &str, &str); 19] = [
    (Action::Menu, "menu", "Menu"),
    (Action::QuickSave, "quick_save", "Quick save"),
    (Action::QuickLoad, "quick_load", "Quick load"),
    (Action::Rewind, "rewind", "Rewind (hold)"),
    (Action::FastForward, "fast_forward", "Fast-forward (hold)"),
    (Action::Pause, "pause", "Pause"),
    (Action::Step, "step", "Step one event"),
    (Action::StepBack, "step_back", "Step back"),
    (Action::Mute, "mute", "Mute"),
    (Action::Quieter, "quieter", "Quieter"),
    (Action::Louder, "louder", "Louder"),
    (Action::FullScreen, "full_screen", "Full screen"),
    (Action::Bare, "bare", "Bare screen"),
    (Action::Graph, "graph", "Cycle graph"),
    (Action::Call, "call", "Call, hang up"),
    (Action::Message, "message", "Text message"),
    (Action::Battery, "battery", "Low battery"),
    (Action::Gif, "gif", "Record a GIF"),
    (Action::Screenshot, "screenshot", "Screenshot"),
];

/// What release 0.1 called the key that now opens the menu.
const OLD_MENU_NAME: &str = "help";

impl Action {
    /// In the order that the menu lists them: the digits, which few remap, come last.
    pub(crate) fn all() -> Vec<Self> {
        let digits = Key::ALL.iter().copied().filter(|key| key.digit().is_some());
        let keypad = KEYPAD.iter().map(|&(key, _)| Self::Key(key));
        keypad.chain(COMMANDS.iter().map(|row| row.0)).chain(digits.map(Self::Key)).collect()
    }

    /// What settings call it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            _ => COMMANDS.iter().find(|row| row.0 == self).map_or("", |row| row.1),
        }
    }

    pub(crate) fn label(self) -> &'static str {
        let label: Option<&str> = match self {
            Self::Key(key) => KEYPAD.iter().find(|row| row.0 == key).map(|row| row.1),
            _ => COMMANDS.iter().find(|row| row.0 == self).map(|row| row.2),
        };
        label.unwrap_or(self.name())
    }

    pub(crate) fn from_name(name: &str) -> Result<Self> {
        let all: Vec<Self> = Self::all();
        let found: Option<&Self> = all.iter().find(|one| one.name().eq_ignore_ascii_case(name));
        let old: Option<Self> = name.eq_ignore_ascii_case(OLD_MENU_NAME).then_some(Self::Menu);
        found.copied().or(old).with_context(|| {
            let known: Vec<&str> = all.iter().map(|action| action.name()).collect();
            format!("has `{}`, which is not one of {}", name.escape_debug(), known.join(" "))
        })
    }
}
