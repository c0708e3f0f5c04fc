//! Lengths of virtual time, as scripts and flags write them.

use aee_sdk::Millis;

use crate::text::{self, TextError};

/// The longest that can be written.
pub const MAX: Millis = Millis::seconds(1000 * 3600);

/// Reads a time such as `500ms`, `1.5s` or `10m`.
pub fn parse(time: &str) -> Result<Millis, TextError> {
    match humantime::parse_duration(&time.to_lowercase()).map(|time| time.as_millis()) {
        Ok(millis) if millis <= MAX.0.into() => Ok(Millis(millis as u64)),
        Ok(_) => Err(text::error(format!("`{time:.40}` is past the limit of 1000h"))),
        Err(_) => Err(text::error(format!("`{time:.40}` is not a time such as 500ms, 30s or 10m"))),
    }
}
