//! A TOML file whose first line, `signature = "…"`, signs the rest.
//!
//! What is signed is the file's kind, a line feed, and then each later line that is not blank,
//! trimmed at its end and followed by a line feed. So mail, an editor or git may change how its
//! lines end, and a licence can never pass for an index.

use aee_formats::versioned;
use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::key::{self, PublicKey, SecretKey};

/// One of the signed formats.
pub(crate) trait Signed: Serialize + DeserializeOwned {
    /// With its article, as errors name it.
    const KIND: &str;
    const FORMAT: u32;
    const MAX_BYTES: usize;

    fn signer(&self) -> PublicKey;
}

#[derive(Deserialize)]
struct FirstLine {
    signature: String,
}

fn message<T: Signed>(body: &str) -> String {
    let lines = body.lines().map(str::trim_end).filter(|line| !line.is_empty());
    [T::KIND].into_iter().chain(lines).flat_map(|line| [line, "\n"]).collect()
}

pub(crate) fn write<T: Signed>(value: &T, key: &SecretKey) -> Result<String> {
    ensure!(value.signer() == key.public(), "it belongs to another key");
    let body: String = toml::to_string(value)?;
    let text = format!("signature = \"{}\"\n{body}", key.sign(message::<T>(&body).as_bytes()));
    let (size, limit): (usize, usize) = (text.len(), T::MAX_BYTES);
    ensure!(size <= limit, "it would take {size} bytes, and {} holds {limit}", T::KIND);
    Ok(text)
}

/// This shows that the key which it names has signed it. Whose key that is, the caller must know.
pub(crate) fn read<T: Signed>(bytes: &[u8]) -> Result<T> {
    ensure!(bytes.len() <= T::MAX_BYTES, "it is over the limit of {} bytes", T::MAX_BYTES);
    let not_one = || format!("it is not {}", T::KIND);
    let text: &str = str::from_utf8(bytes).with_context(not_one)?;
    let text: &str = text.trim_start_matches('\u{FEFF}').trim_start();
    let first: &str = text.lines().next().unwrap_or_default();
    let signature: [u8; 64] = (versioned::parse(first, T::FORMAT).ok())
        .and_then(|FirstLine { signature }| key::decode(&signature))
        .with_context(|| not_one() + ": its first line is not a signature")?;
    // Only what was signed is read, so that a blank in a text of several lines cannot be changed.
    let message: String = message::<T>(&text[first.len()..]);
    let value: T = versioned::parse_within(&message[T::KIND.len()..], T::FORMAT, T::MAX_BYTES)?;
    let is_signed: bool = value.signer().has_signed(message.as_bytes(), &signature);
    ensure!(is_signed, "it has been changed since it was signed");
    Ok(value)
}
