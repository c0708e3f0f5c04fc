//! Which file holds a series' save.
//!
//! The campaign's are `save-1.dat`, `save-2.dat` and so on, and the highest is the one in use. One
//! that cannot be read is set aside by moving on to the next number, which needs no free space.

use aee_sdk::{Error, Files, Names, log};

use super::file::{Unreadable, decode, encode};
use super::settings::Save;
use crate::level::Series;

/// More than the largest save.
const MOST_BYTES: usize = 16 * 1024;

pub struct Store {
    prefix: String,
    number: u64,
}

impl Store {
    pub fn open(
        files: &mut Files,
        series: &Series,
    ) -> Result<(Self, Result<Save, Unreadable>), Error> {
        let prefix: String = series.save_prefix();
        let number_of = |name: &str| -> Option<u32> {
            let (start, rest): (&str, &str) = name.split_at_checked(prefix.len())?;
            let rest: String =
                start.eq_ignore_ascii_case(&prefix).then(|| rest.to_ascii_lowercase())?;
            rest.strip_suffix(".dat")?.parse().ok()
        };
        let names: Names = files.names()?;
        let Some((number, name)) =
            names.iter().filter_map(|name| Some((number_of(name)?, name))).max()
        else {
            return Ok((Self { prefix, number: 1 }, Ok(Save::default())));
        };
        let mut bytes: Vec<u8> = vec![0; MOST_BYTES];
        let length: u32 = files.read_at(name, 0, &mut bytes)?;
        bytes.truncate(length as usize);
        let save: Result<Save, Unreadable> =
            decode(&bytes).inspect_err(|cause| log::warn!("{name} {cause}, so it is set aside"));
        Ok((Self { prefix, number: u64::from(number) + u64::from(save.is_err()) }, save))
    }

    pub fn write(&self, files: &mut Files, save: &Save) -> Result<(), Error> {
        files.write(&format!("{}{}.dat", self.prefix, self.number), &encode(save)?)
    }
}
