//! What each key of the computer's keyboard does.

use aee_sdk::Key;
use anyhow::{Context, Result};

use crate::host_key::HostKey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Key(Key),
    Help,
    Bare,
    Call,
    Message,
    Battery,
    Pause,
    Step,
    FastForward,
    Mute,
    Quieter,
    Louder,
    Gif,
    Screenshot,
}

/// The emulator's own actions: each one's name in the settings, its help, and its keys.
const COMMANDS: [(Action, &str, &str, &[&str]); 13] = [
    (Action::Help, "help", "This help", &["F1"]),
    (Action::Bare, "bare", "Bare screen", &["F2"]),
    (Action::Call, "call", "Call, hang up", &["F3"]),
    (Action::Message, "message", "Text message", &["F4"]),
    (Action::Battery, "battery", "Low battery", &["F5"]),
    (Action::Pause, "pause", "Pause", &["F6", "P"]),
    (Action::Step, "step", "Single step", &["F7"]),
    (Action::FastForward, "fast_forward", "Fast-forward", &["Tab"]),
    (Action::Mute, "mute", "Mute", &["F8", "M"]),
    (Action::Quieter, "quieter", "Quieter", &["F9"]),
    (Action::Louder, "louder", "Louder", &["F10"]),
    (Action::Gif, "gif", "Record a GIF", &["F11"]),
    (Action::Screenshot, "screenshot", "Screenshot", &["F12"]),
];

const KEYPAD: [(Key, &[&str]); 12] = [
    (Key::Up, &["Up", "W"]),
    (Key::Down, &["Down", "S"]),
    (Key::Left, &["Left", "A"]),
    (Key::Right, &["Right", "D"]),
    (Key::Select, &["Enter", "Space", "NumPadEnter"]),
    (Key::Clr, &["Backspace"]),
    (Key::Soft1, &["Q", "PageUp"]),
    (Key::Soft2, &["E", "PageDown"]),
    (Key::Send, &["Home"]),
    (Key::End, &["Escape", "End"]),
    (Key::Star, &["*", "Minus", "NumPadAsterisk"]),
    (Key::Pound, &["#", "Equal", "NumPadSlash"]),
];

impl Action {
    /// The action that settings call by this name.
    pub(crate) fn from_name(name: &str) -> Result<Self> {
        let command = COMMANDS.iter().find(|(_, known, ..)| known.eq_ignore_ascii_case(name));
        let found: Option<Self> = Key::from_name(name).map(Self::Key);
        found.or(command.map(|(action, ..)| *action)).with_context(|| {
            let keys = Key::ALL.iter().map(|key| key.name());
            let known: Vec<&str> = keys.chain(COMMANDS.map(|(_, name, ..)| name)).collect();
            format!("[keys] has `{}`, which is not one of {}", name.escape_debug(), known.join(" "))
        })
    }
}

pub(crate) struct Bindings(Vec<(HostKey, Action)>);

impl Default for Bindings {
    fn default() -> Self {
        let keypad = KEYPAD.into_iter().map(|(key, names)| (Action::Key(key), names));
        let commands = COMMANDS.into_iter().map(|(action, _, _, names)| (action, names));
        let named = keypad.chain(commands).flat_map(|(action, names)| {
            names.iter().map(move |name| (HostKey::named(name), action))
        });
        let digits = Key::ALL.iter().filter(|key| key.digit().is_some()).flat_map(|&key| {
            [key.name().into(), format!("NumPad{}", key.name())]
                .map(|name| (HostKey::named(&name), Action::Key(key)))
        });
        Self(named.chain(digits).collect())
    }
}

impl Bindings {
    /// The given keys replace the action's own, and stop doing whatever they did.
    pub(crate) fn rebind(&mut self, action: Action, host_keys: Vec<HostKey>) {
        self.0.retain(|(host_key, bound)| *bound != action && !host_keys.contains(host_key));
        self.0.extend(host_keys.into_iter().map(|host_key| (host_key, action)));
    }

    pub(crate) fn action(&self, host_key: &HostKey) -> Option<Action> {
        self.0.iter().find(|(bound, _)| bound == host_key).map(|(_, action)| *action)
    }

    pub(crate) fn keys_of(&self, action: Action) -> String {
        let bound = self.0.iter().filter(|(_, bound)| *bound == action);
        bound.map(|(key, _)| key.to_string()).collect::<Vec<String>>().join(", ")
    }

    /// Rows of what happens and its keys: the handset's, then the emulator's.
    pub(crate) fn help(&self) -> [Vec<(String, String)>; 2] {
        let row = |key: Key| -> (String, String) {
            (key.name().to_uppercase(), self.keys_of(Action::Key(key)))
        };
        let mut keypad: Vec<(String, String)> = KEYPAD.map(|(key, _)| row(key)).into();
        let digits = Key::ALL.iter().copied().filter(|key| key.digit().is_some());
        let usual = Self::default();
        keypad.push(("0 to 9".into(), "Digits, NumPad".into()));
        keypad.extend(
            digits
                .filter(|&key| self.keys_of(Action::Key(key)) != usual.keys_of(Action::Key(key)))
                .map(row),
        );
        [keypad, COMMANDS.map(|(action, _, help, _)| (help.into(), self.keys_of(action))).into()]
    }
}
