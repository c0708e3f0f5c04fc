//! TOML files with a `format` key.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::text::{self, TextError};

/// The most that one may take.
pub const MAX_BYTES: usize = 64 * 1024;

#[derive(Deserialize)]
struct Versioned {
    format: Option<u32>,
}

/// Reads TOML whose `format`, if it has one, must be `known`. That key is looked at first: a later
/// format may have keys that this one lacks, and should be refused for what it is.
pub fn parse<T: DeserializeOwned>(source: &str, known: u32) -> Result<T, TextError> {
    match parse_toml::<Versioned>(source)?.format.filter(|&format| format != known) {
        None => parse_toml(source),
        Some(format) => {
            Err(text::error(format!("it has format {format}, and this aee reads format {known}")))
        }
    }
}

fn parse_toml<T: DeserializeOwned>(source: &str) -> Result<T, TextError> {
    if source.len() > MAX_BYTES {
        return Err(text::error(format!("it is over the limit of {MAX_BYTES} bytes")));
    }
    toml::from_str(source).map_err(|error| {
        let message: &str = error.message().trim_end();
        let Some(before) = error.span().and_then(|span| source.get(..span.start)) else {
            return text::error(message.into());
        };
        let index: usize = before.matches('\n').count();
        let line: &str = source.lines().nth(index).unwrap_or_default();
        text::error_on_line(index + 1, format!("{message}, in `{:.60}`", line.trim()))
    })
}
