//! A save as bytes: four letters, a version byte, a checksum of the body, and the body.

use aee_sdk::Error;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh32::xxh32;

use super::convert::Storable;
use super::settings::Save;
use super::{v1, v2};

const SIGNATURE: &[u8; 4] = b"TSAV";
/// The version that is written. Every earlier one is still read.
const VERSION: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is damaged")]
    Damaged,
    #[error("has format {0}, and this game reads format {VERSION}")]
    Newer(u8),
}

pub fn encode(save: &Save) -> Result<Vec<u8>, Error> {
    let mut body: Vec<u8> =
        postcard::to_allocvec(&save.store()).map_err(|_| Error::BadParameter)?;
    body.extend_from_slice(&save.progress.snapshot);
    Ok([SIGNATURE, &[VERSION][..], &xxh32(&body, 0).to_le_bytes(), &body].concat())
}

pub fn decode(bytes: &[u8]) -> Result<Save, Unreadable> {
    match bytes.strip_prefix(SIGNATURE) {
        Some([1, rest @ ..]) => {
            let (save, _): (v1::Save, &[u8]) = read_body(rest)?;
            Ok(Save::restore(save.into()))
        }
        Some([2, rest @ ..]) => {
            let (save, snapshot): (v2::Save, &[u8]) = read_body(rest)?;
            let mut save = Save::restore(save);
            save.progress.snapshot = snapshot.to_vec();
            Ok(save)
        }
        Some(&[version, ..]) if version > VERSION => Err(Unreadable::Newer(version)),
        _ => Err(Unreadable::Damaged),
    }
}

/// Answers the body, and the bytes that follow it.
fn read_body<Body: DeserializeOwned>(bytes: &[u8]) -> Result<(Body, &[u8]), Unreadable> {
    match bytes.split_first_chunk() {
        Some((&checksum, body)) if u32::from_le_bytes(checksum) == xxh32(body, 0) => {
            postcard::take_from_bytes(body).map_err(|_| Unreadable::Damaged)
        }
        _ => Err(Unreadable::Damaged),
    }
}
