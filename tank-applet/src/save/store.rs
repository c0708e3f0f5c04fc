//! Which file holds the save.
//!
//! Saves are named `save-1.dat`, `save-2.dat` and so on, and the highest is the one in use. One
//! that cannot be read is set aside by moving on to the next number, which needs no free space.

use aee_sdk::{Error, Files, log};

use super::file::{Unreadable, decode, encode};
use super::progress::Save;

/// Several times the largest save.
const MOST_BYTES: usize = 16 * 1024;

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
