//! Problems and notes, each about something that the author can find in Tiled.

use std::fmt::{self, Display, Write};

/// Text from a map is quoted up to this many characters.
const LONGEST_QUOTE: usize = 40;

/// A problem or a note. It displays as one line, without control characters: what it is about,
/// a colon, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark(String);

impl Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character: char| {
            if character.is_control() || changes_layout(character) {
                character.escape_default().fmt(formatter)
            } else {
                formatter.write_char(character)
            }
        })
    }
}

/// Whether it would break a line on a terminal, or reorder it.
fn changes_layout(character: char) -> bool {
    matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    )
}

/// What a remark is about: the map, a layer, an object or a place in a file.
#[derive(Clone, Debug)]
pub(crate) struct Subject(pub String);

impl Subject {
    pub fn map() -> Self {
        Self("the map".to_owned())
    }
}

impl Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Something of the level, with the object that it came from.
pub(crate) struct Named<T> {
    pub subject: Subject,
    pub value: T,
}

#[derive(Default)]
pub(crate) struct Remarks {
    pub problems: Vec<Remark>,
    pub notes: Vec<Remark>,
}

impl Remarks {
    pub fn problem(&mut self, subject: &Subject, cause: impl Display) {
        self.problems.push(Remark(format!("{subject}: {cause}")));
    }

    pub fn note(&mut self, subject: &Subject, cause: impl Display) {
        self.notes.push(Remark(format!("{subject}: {cause}")));
    }

    /// The value, or nothing once its error is recorded as a problem.
    pub fn unless_refused<T>(
        &mut self,
        subject: &Subject,
        result: Result<T, impl Display>,
    ) -> Option<T> {
        result.map_err(|cause| self.problem(subject, cause)).ok()
    }
}

pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(LONGEST_QUOTE).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}
