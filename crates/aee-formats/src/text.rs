//! Errors in files that people write, and text that must stay text.

use std::fmt;
use std::path::Path;

/// What is wrong in a profile, manifest or script, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TextError {
    line: Option<usize>,
    cause: String,
}

impl fmt::Display for TextError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        formatter.write_str(&printable(&self.cause))
    }
}

// These are not methods, because the runtime exports the type and would promise them too.

/// An error in the text as a whole.
pub fn error(cause: String) -> TextError {
    TextError { line: None, cause }
}

/// An error on a line, counted from 1.
pub fn error_on_line(line: usize, cause: String) -> TextError {
    TextError { line: Some(line), cause }
}

/// Spells out the characters that could steer a terminal, start a line or reorder one.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || moves_text(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// Unicode's line and paragraph separators, and its `Bidi_Control` characters.
fn moves_text(character: char) -> bool {
    matches!(u32::from(character), 0x61C | 0x200E | 0x200F | 0x2028..=0x202E | 0x2066..=0x2069)
}

/// A path as a message shows it.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
