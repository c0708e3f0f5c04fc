//! The save on disk: four letters, a version byte, a checksum of the rest, and the rest.
//!
//! Saves are named `save-1.dat`, `save-2.dat` and so on, and the highest is the one in use. One
//! that cannot be read is set aside by moving on to the next number, which needs no free space.

use aee_sdk::{Error, Files, log};
use xxhash_rust::xxh32::xxh32;

use crate::save::Save;

const SIGNATURE: &[u8; 4] = b"TSAV";
/// Raise it when anything in [`Save`] or in a world's snapshot changes, and keep reading the old.
const VERSION: u8 = 1;
/// Several times the largest save.
const MOST_BYTES: usize = 16 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is damaged")]
    Damaged,
    #[error("has format {0}, and this game reads format {VERSION}")]
    Newer(u8),
}

pub struct Store {
    number: u64,
}

impl Store {
    pub fn open(files: &mut Files) -> Result<(Self, Result<Save, Unreadable>), Error> {
        let number_of = |name: &String| -> Option<u32> {
            name.to_ascii_lowercase().strip_prefix("save-")?.strip_suffix(".dat")?.parse().ok()
        };
        let names: Vec<String> = files.list()?;
        let Some((number, name)) =
            names.iter().filter_map(|name| Some((number_of(name)?, name))).max()
        else {
            return Ok((Self { number: 1 }, Ok(Save::default())));
        };
        let mut bytes: Vec<u8> = vec![0; MOST_BYTES];
        let length: u32 = files.read_at(name, 0, &mut bytes)?;
        bytes.truncate(length as usize);
        let save: Result<Save, Unreadable> =
            decode(&bytes).inspect_err(|cause| log::warn!("{name} {cause}, so it is set aside"));
        Ok((Self { number: u64::from(number) + u64::from(save.is_err()) }, save))
    }

    pub fn write(&self, files: &mut Files, save: &Save) -> Result<(), Error> {
        files.write(&format!("save-{}.dat", self.number), &encode(save)?)
    }
}

pub fn encode(save: &Save) -> Result<Vec<u8>, Error> {
    let mut body: Vec<u8> = postcard::to_allocvec(save).map_err(|_| Error::BadParameter)?;
    body.extend_from_slice(&save.snapshot);
    Ok([SIGNATURE, &[VERSION][..], &xxh32(&body, 0).to_le_bytes(), &body].concat())
}

fn decode(bytes: &[u8]) -> Result<Save, Unreadable> {
    let (checksum, body): (&[u8; 4], &[u8]) = match bytes.strip_prefix(SIGNATURE) {
        Some([VERSION, rest @ ..]) => rest.split_first_chunk().ok_or(Unreadable::Damaged)?,
        Some(&[version, ..]) if version > VERSION => return Err(Unreadable::Newer(version)),
        _ => return Err(Unreadable::Damaged),
    };
    if u32::from_le_bytes(*checksum) != xxh32(body, 0) {
        return Err(Unreadable::Damaged);
    }
    let (mut save, snapshot): (Save, &[u8]) =
        postcard::take_from_bytes(body).map_err(|_| Unreadable::Damaged)?;
    save.snapshot = snapshot.to_vec();
    Ok(save)
}
