//! Names X11's keys as `settings.toml` does.

use aee_player::HostKey;
use xkeysym::Keysym;

/// Each row of letters on a US keyboard, and the code of its first key.
const LETTER_ROWS: [(u32, &str); 3] = [(24, "QWERTYUIOP"), (38, "ASDFGHJKL"), (52, "ZXCVBNM")];

const NAMES: [(Keysym, &str); 40] = [
    (Keysym::Up, "Up"),
    (Keysym::Down, "Down"),
    (Keysym::Left, "Left"),
    (Keysym::Right, "Right"),
    (Keysym::Return, "Enter"),
    (Keysym::BackSpace, "Backspace"),
    (Keysym::Escape, "Escape"),
    (Keysym::Tab, "Tab"),
    (Keysym::Home, "Home"),
    (Keysym::End, "End"),
    (Keysym::Insert, "Insert"),
    (Keysym::Delete, "Delete"),
    (Keysym::Page_Up, "PageUp"),
    (Keysym::Page_Down, "PageDown"),
    (Keysym::Pause, "Pause"),
    (Keysym::Menu, "Menu"),
    (Keysym::minus, "Minus"),
    (Keysym::equal, "Equal"),
    (Keysym::comma, "Comma"),
    (Keysym::period, "Period"),
    (Keysym::slash, "Slash"),
    (Keysym::backslash, "Backslash"),
    (Keysym::semicolon, "Semicolon"),
    (Keysym::apostrophe, "Apostrophe"),
    (Keysym::grave, "Backquote"),
    (Keysym::bracketleft, "LeftBracket"),
    (Keysym::bracketright, "RightBracket"),
    (Keysym::Shift_L, "LeftShift"),
    (Keysym::Shift_R, "RightShift"),
    (Keysym::Control_L, "LeftCtrl"),
    (Keysym::Control_R, "RightCtrl"),
    (Keysym::Alt_L, "LeftAlt"),
    (Keysym::Alt_R, "RightAlt"),
    (Keysym::ISO_Level3_Shift, "RightAlt"),
    (Keysym::KP_Enter, "NumPadEnter"),
    (Keysym::KP_Delete, "NumPadDot"),
    (Keysym::KP_Divide, "NumPadSlash"),
    (Keysym::KP_Multiply, "NumPadAsterisk"),
    (Keysym::KP_Subtract, "NumPadMinus"),
    (Keysym::KP_Add, "NumPadPlus"),
];

/// What the number pad's keys mean without Num Lock, from 0 to 9.
const NUMBER_PAD: [Keysym; 10] = [
    Keysym::KP_Insert,
    Keysym::KP_End,
    Keysym::KP_Down,
    Keysym::KP_Page_Down,
    Keysym::KP_Left,
    Keysym::KP_Begin,
    Keysym::KP_Right,
    Keysym::KP_Home,
    Keysym::KP_Up,
    Keysym::KP_Page_Up,
];

/// The codes of F13 to F15, to which most layouts give other meanings.
const EXTRA_FUNCTION_KEYS: std::ops::RangeInclusive<u32> = 191..=193;

/// A key goes by its label, so that the user can find it. One with a digit is that digit, even
/// where it needs Shift, as on AZERTY. A letter of another alphabet goes by its place instead.
pub(super) fn name_of(code: u32, plain: Keysym, shifted: Keysym) -> HostKey {
    let pad_digit: Option<usize> = NUMBER_PAD.iter().position(|&symbol| symbol == plain);
    let label: Option<char> = plain.key_char();
    let digit: Option<char> =
        [label, shifted.key_char()].into_iter().flatten().find(char::is_ascii_digit);
    if let Some(digit) = pad_digit {
        HostKey::named(&format!("NumPad{digit}"))
    } else if let Some(digit) = digit.filter(|_| !plain.is_keypad_key()) {
        digit.into()
    } else if let Some((_, name)) = NAMES.iter().find(|(symbol, _)| *symbol == plain) {
        HostKey::named(name)
    } else if plain.is_function_key() {
        HostKey::named(&format!("F{}", plain.raw() - Keysym::F1.raw() + 1))
    } else if EXTRA_FUNCTION_KEYS.contains(&code) {
        HostKey::named(&format!("F{}", code - EXTRA_FUNCTION_KEYS.start() + 13))
    } else {
        let letter: Option<char> = label.filter(char::is_ascii).or(letter_at(code)).or(label);
        letter.map_or(HostKey::named(&format!("Code{code}")), HostKey::from)
    }
}

fn letter_at(code: u32) -> Option<char> {
    LETTER_ROWS.iter().find_map(|(first, row)| row.chars().nth(code.checked_sub(*first)? as usize))
}
