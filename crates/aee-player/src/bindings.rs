//! What each key of the computer's keyboard, and each button of a gamepad, does.

use aee_sdk::Key;

use crate::action::Action;
use crate::host_key::HostKey;

/// Something whose keys can be remapped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Device {
    Keyboard,
    Pad,
}

impl Device {
    /// Its table in the settings.
    pub(crate) fn table(self) -> &'static str {
        match self {
            Self::Keyboard => "keys",
            Self::Pad => "pad",
        }
    }
}

/// The usual keys of an action, and its usual buttons.
fn usual(action: Action, is_on_page: bool) -> [&'static str; 2] {
    match action {
        Action::Key(Key::Up) => ["Up W", "Up"],
        Action::Key(Key::Down) => ["Down S", "Down"],
        Action::Key(Key::Left) => ["Left A", "Left"],
        Action::Key(Key::Right) => ["Right D", "Right"],
        Action::Key(Key::Select) => ["Enter Space NumPadEnter", "A RT"],
        Action::Key(Key::Clr) => ["Backspace", "B"],
        Action::Key(Key::Soft1) => ["Q PageUp", "LB"],
        Action::Key(Key::Soft2) => ["E PageDown", "RB"],
        Action::Key(Key::Send) => ["Home", "RightStick"],
        Action::Key(Key::End) => ["Escape End", "Back"],
        Action::Key(Key::Star) => ["* Minus NumPadAsterisk", "X"],
        Action::Key(Key::Pound) => ["# Equal NumPadSlash", "Y"],
        Action::Key(_) => ["", ""],
        // A browser keeps Tab, F5, F11 and F12, and a page has no graph.
        Action::FastForward if is_on_page => ["F", ""],
        Action::Battery if is_on_page => ["B", ""],
        Action::Gif if is_on_page => ["G", ""],
        Action::Screenshot if is_on_page => ["X", ""],
        Action::Graph if is_on_page => ["", ""],
        Action::Menu => ["F1", "Start"],
        Action::QuickSave => ["K", ""],
        Action::QuickLoad => ["L", ""],
        Action::Rewind => ["R", "LT"],
        Action::FastForward => ["Tab", ""],
        Action::Pause => ["F6 P", ""],
        Action::Step => ["F7 Period", ""],
        Action::StepBack => ["Comma", ""],
        Action::Mute => ["F8 M", ""],
        Action::Quieter => ["F9", ""],
        Action::Louder => ["F10", ""],
        Action::FullScreen => ["V", ""],
        Action::Bare => ["F2", ""],
        Action::Graph => ["C", ""],
        Action::Call => ["F3", ""],
        Action::Message => ["F4", ""],
        Action::Battery => ["F5", ""],
        Action::Gif => ["F11", ""],
        Action::Screenshot => ["F12", ""],
    }
}

pub(crate) struct Bindings(Vec<(HostKey, Action)>);

impl Bindings {
    pub(crate) fn usual(device: Device, is_on_page: bool) -> Self {
        let mut bound: Vec<(HostKey, Action)> = Vec::new();
        for action in Action::all() {
            let is_digit: bool = matches!(action, Action::Key(key) if key.digit().is_some());
            let names: String = match device {
                Device::Keyboard if is_digit => format!("{0} NumPad{0}", action.name()),
                _ => usual(action, is_on_page)[device as usize].into(),
            };
            bound.extend(names.split_terminator(' ').map(|name| (HostKey::named(name), action)));
        }
        Self(bound)
    }

    /// The given keys replace the action's own, and stop doing whatever they did.
    pub(crate) fn rebind(&mut self, action: Action, host_keys: Vec<HostKey>) {
        self.0.retain(|(host_key, bound)| *bound != action && !host_keys.contains(host_key));
        self.0.extend(host_keys.into_iter().map(|host_key| (host_key, action)));
    }

    pub(crate) fn action(&self, host_key: &HostKey) -> Option<Action> {
        self.0.iter().find(|(bound, _)| bound == host_key).map(|(_, action)| *action)
    }

    /// What a press goes by: its character if that is bound, or else its key. The number pad goes by
    /// its keys, since the same characters are elsewhere too.
    pub(crate) fn meant(&self, key: &HostKey, typed: Option<char>) -> HostKey {
        let is_own: bool = key.is_on_number_pad() && self.action(key).is_some();
        let character: Option<HostKey> = typed.filter(|_| !is_own).map(HostKey::from);
        character.filter(|character| self.action(character).is_some()).unwrap_or(key.clone())
    }

    pub(crate) fn keys_of(&self, action: Action) -> Vec<String> {
        let bound = self.0.iter().filter(|(_, bound)| *bound == action);
        bound.map(|(key, _)| key.to_string()).collect()
    }
}
