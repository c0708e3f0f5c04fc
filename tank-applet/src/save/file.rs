//! A save as bytes: four letters, a version byte, a checksum of the body, and the body.

use aee_sdk::Error;
use xxhash_rust::xxh32::xxh32;

use super::progress::Save;
use super::v1;

const SIGNATURE: &[u8; 4] = b"TSAV";
/// The version that is written. Every earlier one is still read.
const VERSION: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is damaged")]
    Damaged,
    #[error("has format {0}, and this game reads format {VERSION}")]
    Newer(u8),
}

pub fn encode(save: &Save) -> Result<Vec<u8>, Error> {
    let mut body: Vec<u8> =
        postcard::to_allocvec(&v1::Save::from(save)).map_err(|_| Error::BadParameter)?;
    body.extend_from_slice(&save.snapshot);
    Ok([SIGNATURE, &[VERSION][..], &xxh32(&body, 0).to_le_bytes(), &body].concat())
}

pub fn decode(bytes: &[u8]) -> Result<Save, Unreadable> {
    match bytes.strip_prefix(SIGNATURE) {
        Some([1, rest @ ..]) => {
            let (save, snapshot): (v1::Save, &[u8]) =
                postcard::take_from_bytes(checked_body(rest)?).map_err(|_| Unreadable::Damaged)?;
            Ok(Save { snapshot: snapshot.to_vec(), ..save.into() })
        }
        Some(&[version, ..]) if version > VERSION => Err(Unreadable::Newer(version)),
        _ => Err(Unreadable::Damaged),
    }
}

fn checked_body(bytes: &[u8]) -> Result<&[u8], Unreadable> {
    match bytes.split_first_chunk() {
        Some((&checksum, body)) if u32::from_le_bytes(checksum) == xxh32(body, 0) => Ok(body),
        _ => Err(Unreadable::Damaged),
    }
}
