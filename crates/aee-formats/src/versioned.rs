//! TOML files with a `format` key.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::text::{self, TextError};

/// The most that one may take.
pub const MAX_BYTES: usize = 64 * 1024;

#[derive(Deserialize)]
struct Versioned {
    format: Option<u32>,
}

/// Reads TOML whose `format`, if it has one, is from 1 to `known`.
pub fn parse<T: DeserializeOwned>(source: &str, known: u32) -> Result<T, TextError> {
    parse_within(source, known, MAX_BYTES)
}

/// As [`parse`], for a format with a limit of its own.
pub fn parse_within<T: DeserializeOwned>(
    source: &str,
    known: u32,
    limit: usize,
) -> Result<T, TextError> {
    deserialize(source, table(source, limit)?, known)
}

/// As [`parse`], with the outermost keys and table names in any letter case.
pub fn parse_in_any_case<T: DeserializeOwned>(source: &str, known: u32) -> Result<T, TextError> {
    let mut root: Spanned<DeTable<'_>> = table(source, MAX_BYTES)?;
    for (mut key, value) in std::mem::take(root.get_mut()) {
        let start: usize = key.span().start;
        *key.get_mut() = key.get_ref().to_lowercase().into();
        if root.get_mut().insert(key, value).is_some() {
            return Err(error_at(source, start, "this is set twice"));
        }
    }
    deserialize(source, root, known)
}

fn table(source: &str, limit: usize) -> Result<Spanned<DeTable<'_>>, TextError> {
    if source.len() > limit {
        return Err(text::error(format!("it is over the limit of {limit} bytes")));
    }
    DeTable::parse(source).map_err(|error| located(source, &error))
}

/// `format` is looked at first: a later format may have keys that this one lacks, and should be
/// refused for what it is.
fn deserialize<T: DeserializeOwned>(
    source: &str,
    root: Spanned<DeTable<'_>>,
    known: u32,
) -> Result<T, TextError> {
    let locate = |error: toml::de::Error| -> TextError { located(source, &error) };
    let Versioned { format } =
        Versioned::deserialize(Deserializer::from(root.clone())).map_err(locate)?;
    match format.filter(|format| !(1..=known).contains(format)) {
        None => T::deserialize(Deserializer::from(root)).map_err(locate),
        Some(format) => {
            Err(text::error(format!("it has format {format}, and this aee reads format {known}")))
        }
    }
}

fn located(source: &str, error: &toml::de::Error) -> TextError {
    let message: &str = error.message().trim_end();
    match error.span() {
        Some(span) => error_at(source, span.start, message),
        None => text::error(message.into()),
    }
}

fn error_at(source: &str, offset: usize, message: &str) -> TextError {
    let index: usize = source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let line: &str = source.lines().nth(index).unwrap_or_default();
    text::error_on_line(index + 1, format!("{message}, in `{:.60}`", line.trim()))
}
