//! Messages on standard error, in which names stay text.

use std::io::{self, Write};

/// Prints one line. With standard error closed there is nobody to tell.
pub fn report(label: &str, message: &str) {
    _ = writeln!(io::stderr(), "{label}: {}", printable(message));
}

/// Spells out the characters that would steer a terminal, break the line or reorder it.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for character in text.chars() {
        let is_layout: bool = matches!(
            character,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        );
        if character.is_control() || is_layout {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
