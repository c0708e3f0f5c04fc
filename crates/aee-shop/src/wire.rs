//! The stored form of orders, answers and the Shop itself: a version byte, and then postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Recordings and states hold these bytes, so a change to any of the types needs a new version.
const VERSION: u8 = 1;
/// The largest page, with its icons, takes under half of this.
const MAX_BYTES: usize = 128 << 10;

pub(crate) fn write(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![VERSION]).unwrap_or_default()
}

pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let body: &[u8] = bytes.strip_prefix(&[VERSION]).filter(|_| bytes.len() <= MAX_BYTES)?;
    let (value, rest): (T, &[u8]) = postcard::take_from_bytes(body).ok()?;
    rest.is_empty().then_some(value)
}

/// For a `Vec<u8>`, which serde would otherwise read a byte at a time.
pub(crate) mod in_bulk {
    use serde::{Deserialize, Deserializer, Serializer};

    pub(crate) fn serialize<S: Serializer>(bytes: &[u8], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytes)
    }

    pub(crate) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<u8>, D::Error> {
        <&[u8]>::deserialize(from).map(Vec::from)
    }
}
