//! What each key of the computer's keyboard does.

use aee_sdk::Key;
use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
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

/// The keys that are not one character, an F key or a NumPad digit.
const NAMED_KEYS: &str = "Up Down Left Right Enter Space Backspace Escape Tab Home End Insert Delete PageUp PageDown Pause Menu \
    Minus Equal Comma Period Slash Backslash Semicolon Apostrophe Backquote LeftBracket RightBracket \
    LeftShift RightShift LeftCtrl RightCtrl LeftAlt RightAlt \
    NumPadEnter NumPadDot NumPadSlash NumPadAsterisk NumPadMinus NumPadPlus";

/// A key of the computer, by its name or by the character that it types.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HostKey(String);

impl From<minifb::Key> for HostKey {
    fn from(key: minifb::Key) -> Self {
        Self(format!("{key:?}").trim_start_matches("Key").into())
    }
}

impl From<char> for HostKey {
    fn from(character: char) -> Self {
        Self(character.to_uppercase().collect())
    }
}

impl HostKey {
    fn parse(name: &str) -> Result<Self> {
        if let Ok(character) = name.parse::<char>() {
            return Ok(character.into());
        }
        let numbered = (1..=15)
            .map(|number| format!("F{number}"))
            .chain((0..=9).map(|digit| format!("NumPad{digit}")));
        let found: Option<String> = NAMED_KEYS
            .split(' ')
            .map(String::from)
            .chain(numbered)
            .find(|known| known.eq_ignore_ascii_case(name));
        found.map(Self).with_context(|| format!("`{name}` is not a key; give one character, F1 to F15, NumPad0 to NumPad9, or one of {NAMED_KEYS}"))
    }
}

pub(super) struct Bindings(Vec<(HostKey, Action)>);

impl Default for Bindings {
    fn default() -> Self {
        let keypad = KEYPAD.into_iter().map(|(key, names)| (Action::Key(key), names));
        let commands = COMMANDS.into_iter().map(|(action, _, _, names)| (action, names));
        let named = keypad.chain(commands).flat_map(|(action, names)| {
            names.iter().map(move |name| (HostKey((*name).into()), action))
        });
        let digits = Key::ALL.iter().filter(|key| key.digit().is_some()).flat_map(|&key| {
            [key.name().into(), format!("NumPad{}", key.name())]
                .map(|name| (HostKey(name), Action::Key(key)))
        });
        Self(named.chain(digits).collect())
    }
}

impl Bindings {
    /// The given keys replace the action's own, and stop doing whatever they did.
    pub(super) fn rebind(&mut self, name: &str, host_keys: &[String]) -> Result<()> {
        let command = COMMANDS
            .iter()
            .find(|(_, known, ..)| known.eq_ignore_ascii_case(name))
            .map(|(action, ..)| *action);
        let action: Action =
            Key::from_name(name).map(Action::Key).or(command).with_context(|| {
                let known: Vec<&str> = Key::ALL
                    .iter()
                    .map(|key| key.name())
                    .chain(COMMANDS.map(|(_, name, ..)| name))
                    .collect();
                format!("[keys] has `{name}`, which is not one of {}", known.join(" "))
            })?;
        ensure!(host_keys.len() <= 8, "[keys] gives `{name}` more than 8 keys");
        let host_keys: Vec<HostKey> = host_keys
            .iter()
            .map(|key| HostKey::parse(key))
            .collect::<Result<_>>()
            .with_context(|| format!("[keys] {name}"))?;
        self.0.retain(|(host_key, bound)| *bound != action && !host_keys.contains(host_key));
        self.0.extend(host_keys.into_iter().map(|host_key| (host_key, action)));
        Ok(())
    }

    pub(super) fn action(&self, host_key: &HostKey) -> Option<Action> {
        self.0.iter().find(|(bound, _)| bound == host_key).map(|(_, action)| *action)
    }

    pub(super) fn keys_of(&self, action: Action) -> String {
        let names: Vec<&str> = self
            .0
            .iter()
            .filter(|(_, bound)| *bound == action)
            .map(|(key, _)| key.0.as_str())
            .collect();
        names.join(", ")
    }

    /// Rows of what happens and its keys: the handset's, then the emulator's.
    pub(super) fn help(&self) -> [Vec<(String, String)>; 2] {
        let row = |key: Key| -> (String, String) {
            (key.name().to_uppercase(), self.keys_of(Action::Key(key)))
        };
        let mut keypad: Vec<(String, String)> = KEYPAD.map(|(key, _)| row(key)).into();
        let digits = Key::ALL.iter().copied().filter(|key| key.digit().is_some());
        let usual: Self = Self::default();
        keypad.push(("0 to 9".into(), "Digits, NumPad".into()));
        keypad.extend(
            digits
                .filter(|&key| self.keys_of(Action::Key(key)) != usual.keys_of(Action::Key(key)))
                .map(row),
        );
        [keypad, COMMANDS.map(|(action, _, help, _)| (help.into(), self.keys_of(action))).into()]
    }
}
