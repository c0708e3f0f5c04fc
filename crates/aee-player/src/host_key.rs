//! The names of the computer's keys.

use std::fmt;

use anyhow::{Context, Result};

/// The keys that are not one character, an F key or a NumPad digit.
const NAMED_KEYS: &str = "Up Down Left Right Enter Space Backspace Escape Tab Home End Insert \
    Delete PageUp PageDown Pause Menu Minus Equal Comma Period Slash Backslash Semicolon \
    Apostrophe Backquote LeftBracket RightBracket LeftShift RightShift LeftCtrl RightCtrl LeftAlt \
    RightAlt NumPadEnter NumPadDot NumPadSlash NumPadAsterisk NumPadMinus NumPadPlus";

/// A key of the computer, by its name or by the character that it types.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HostKey(String);

impl From<char> for HostKey {
    fn from(character: char) -> Self {
        match character {
            ' ' => Self::named("Space"),
            '\t' => Self::named("Tab"),
            '\n' | '\r' => Self::named("Enter"),
            _ => Self(character.to_uppercase().collect()),
        }
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

impl HostKey {
    /// The key with exactly this name, such as `W`, `F1` or `NumPad5`. A front may make up names
    /// for other keys, which then do only what their characters do.
    pub fn named(name: &str) -> Self {
        Self(name.into())
    }

    /// A name as a user wrote it.
    pub(crate) fn parse(name: &str) -> Result<Self> {
        if let Ok(character) = name.parse::<char>() {
            return Ok(character.into());
        }
        let function_keys = (1..=15).map(|number| format!("F{number}"));
        let digits = (0..=9).map(|digit| format!("NumPad{digit}"));
        let mut known = NAMED_KEYS.split(' ').map(String::from).chain(function_keys).chain(digits);
        known.find(|known| known.eq_ignore_ascii_case(name)).map(Self).with_context(|| {
            format!(
                "`{}` is not a key; give one character, F1 to F15, NumPad0 to NumPad9, or one of \
                 {NAMED_KEYS}",
                name.escape_debug()
            )
        })
    }

    pub(crate) fn is_on_number_pad(&self) -> bool {
        self.0.starts_with("NumPad")
    }

    /// No key types a control character, a combining mark or an emoji by itself.
    pub(crate) fn can_be_sent(&self) -> bool {
        let is_on_keyboards = |character: char| -> bool {
            !character.is_control() && !matches!(u32::from(character), 0x300..0x370 | 0x1_0000..)
        };
        self.0.chars().all(is_on_keyboards)
    }
}
