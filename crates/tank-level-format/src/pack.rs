//! Level packs. A pack is a set of resources: an [`Index`], and the compiled levels that it counts.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::bytes::{FormatError, PACK_VERSION};
use crate::level::{Level, Text};
use crate::limits::LONGEST_NAME;

/// The name of the resource that holds the [`Index`].
pub const INDEX: &str = "pack.index";
/// Levels in one pack.
pub const MOST_LEVELS: u32 = 99;
/// The size of an index, which the other limits keep it under.
pub const MOST_INDEX_BYTES: usize = 272;

const SIGNATURE: &[u8; 4] = b"TPAK";

/// What a pack says about itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Index {
    /// What the menus call it.
    pub title: Text,
    /// How many levels it has.
    pub levels: u32,
}

impl Index {
    /// The binary form: four letters, a version byte, then the fields in `postcard`'s encoding.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(&(SIGNATURE, PACK_VERSION, self)).expect("plain data always encodes")
    }

    /// Reads the binary form. The result has 1 to [`MOST_LEVELS`] levels, and a title of at most
    /// [`LONGEST_NAME`] characters.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let index: Self = match bytes.strip_prefix(SIGNATURE) {
            Some([PACK_VERSION, body @ ..]) => match postcard::take_from_bytes(body) {
                Ok((index, [])) => index,
                _ => return Err(FormatError::DamagedPack),
            },
            Some(&[version, ..]) => return Err(FormatError::PackVersion(version)),
            _ => return Err(FormatError::NotAPack),
        };
        if !(1..=MOST_LEVELS).contains(&index.levels) {
            Err(FormatError::InvalidPack("number of levels"))
        } else if !index.title.fits(LONGEST_NAME) {
            Err(FormatError::InvalidPack("title"))
        } else {
            Ok(index)
        }
    }
}

/// The name of the resource that holds a level. The first is number 1.
pub fn level_name(number: u32) -> String {
    format!("{number}.level")
}

/// A pack of these levels, as its resources' names and bytes. The caller keeps to the limits.
pub fn resources(title: Text, levels: &[Level]) -> Vec<(String, Vec<u8>)> {
    let index = Index { title, levels: levels.len() as u32 };
    let levels = (1..).zip(levels).map(|(number, level)| (level_name(number), level.to_bytes()));
    [(INDEX.into(), index.to_bytes())].into_iter().chain(levels).collect()
}
