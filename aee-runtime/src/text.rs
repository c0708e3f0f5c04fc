//! Errors in files that people write, and text that must stay text.

use std::fmt;

use serde::de::DeserializeOwned;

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

impl TextError {
    #[doc(hidden)]
    pub const MAX_TOML_BYTES: usize = 64 * 1024;

    pub(crate) fn anywhere(cause: String) -> Self {
        Self { line: None, cause }
    }

    pub(crate) fn on_line(line: usize, cause: String) -> Self {
        Self { line: Some(line), cause }
    }

    /// Reads TOML whose `format` key must be `known`. A later format may have keys that this one
    /// lacks, and should be refused for what it is.
    #[doc(hidden)]
    pub fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, Self> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            format: Option<u32>,
        }
        match Self::parse_toml::<Versioned>(text)?.format.filter(|&format| format != known) {
            None => Self::parse_toml(text),
            Some(format) => Err(Self::anywhere(format!(
                "it has format {format}, and this aee reads format {known}"
            ))),
        }
    }

    fn parse_toml<T: DeserializeOwned>(text: &str) -> Result<T, Self> {
        if text.len() > Self::MAX_TOML_BYTES {
            return Err(Self::anywhere(format!(
                "it is over the limit of {} bytes",
                Self::MAX_TOML_BYTES
            )));
        }
        toml::from_str(text).map_err(|error| {
            let before: Option<&str> = error.span().and_then(|span| text.get(..span.start));
            let line: Option<usize> = before.map(|before| before.matches('\n').count() + 1);
            let source: &str = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
            let excerpt: String = source.trim().chars().take(60).collect();
            Self { line, cause: format!("{}, in `{excerpt}`", error.message().trim_end()) }
        })
    }
}

/// Spells out control characters, so that an applet's text cannot steer a terminal.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let mut shown: String = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
