//! Packs of levels: the campaign among the game's own resources, and others in add-ons.

use std::fmt;

use aee_sdk::{Error, Names, Shell};
use tank_level_format::limits::MOST_BYTES;
use tank_level_format::pack::{self, Index};
use tank_level_format::{FormatError, Reader, Text};
use xxhash_rust::xxh32::xxh32;

use super::number::LevelNumber;
use crate::text;

const SURVIVAL_MAP: &str = "survival.level";

#[derive(Debug, thiserror::Error)]
pub enum PackError {
    #[error("there is no pack {0:?}; those installed are {1:?}")]
    Missing(String, Vec<String>),
    #[error("cannot read {1} of {0}: {2}")]
    Read(Series, String, Error),
    #[error("cannot load {1} of {0}: {2}")]
    Format(Series, String, FormatError),
}

impl PackError {
    pub fn is_of_add_on(&self) -> bool {
        matches!(self, Self::Read(Series::AddOn(_), ..) | Self::Format(Series::AddOn(_), ..))
    }
}

/// Something with records and high scores of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Series {
    #[default]
    Campaign,
    Survival,
    AddOn(String),
}

impl Series {
    /// The installed pack of this name, in any letter case.
    pub fn named(shell: &mut Shell, name: &str) -> Result<Self, PackError> {
        // Asking for it as spelt costs far less than going through a long list.
        if shell.add_on_resource_at(name, pack::INDEX, 0, &mut []).is_ok() {
            return Ok(Self::AddOn(name.into()));
        }
        let installed: Names = shell.add_ons();
        match installed.iter().find(|other| other.eq_ignore_ascii_case(name)) {
            Some(name) => Ok(Self::AddOn(name.into())),
            None => {
                Err(PackError::Missing(name.into(), installed.iter().map(String::from).collect()))
            }
        }
    }

    /// What the names of its saves begin with. A pack's own name may fill a whole file name.
    pub fn save_prefix(&self) -> String {
        match self {
            Self::Campaign => "save-".into(),
            Self::Survival => "survival-".into(),
            Self::AddOn(name) => {
                format!("pack-{:08x}-", xxh32(name.to_ascii_lowercase().as_bytes(), 0))
            }
        }
    }

    fn read<Read>(
        &self,
        shell: &mut Shell,
        name: &str,
        most_bytes: usize,
        parse: impl FnOnce(&[u8]) -> Result<Read, FormatError>,
    ) -> Result<Read, PackError> {
        // One byte too many is enough to have a large resource refused.
        let mut bytes: Vec<u8> = vec![0; most_bytes + 1];
        let length: Result<u32, Error> = match self {
            Self::AddOn(add_on) => shell.add_on_resource_at(add_on, name, 0, &mut bytes),
            Self::Campaign | Self::Survival => shell.resource_at(name, 0, &mut bytes),
        };
        let length: u32 =
            length.map_err(|cause| PackError::Read(self.clone(), name.into(), cause))?;
        bytes.truncate(length as usize);
        parse(&bytes).map_err(|cause| PackError::Format(self.clone(), name.into(), cause))
    }
}

impl fmt::Display for Series {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Campaign | Self::Survival => formatter.write_str("the game"),
            Self::AddOn(name) => write!(formatter, "the pack {name}"),
        }
    }
}

/// Changes whenever a level is edited.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digest(pub u32);

impl Digest {
    pub fn of(compiled: &[u8]) -> Self {
        Self(xxh32(compiled, 0))
    }
}

/// A series, with what its index says. Survival is a pack of one map.
pub struct Pack {
    pub series: Series,
    pub title: Text,
    pub last: LevelNumber,
}

impl Default for Pack {
    fn default() -> Self {
        Self { series: Series::Survival, title: text::SURVIVAL.into(), last: LevelNumber::FIRST }
    }
}

impl Pack {
    pub fn open(shell: &mut Shell, series: Series) -> Result<Self, PackError> {
        if series == Series::Survival {
            return Ok(Self::default());
        }
        let index: Index =
            series.read(shell, pack::INDEX, pack::MOST_INDEX_BYTES, Index::from_bytes)?;
        Ok(Self { series, title: index.title, last: index.levels.into() })
    }

    pub fn after(&self, level: LevelNumber) -> Option<LevelNumber> {
        (level < self.last).then(|| level.next())
    }

    pub fn read(
        &self,
        shell: &mut Shell,
        level: LevelNumber,
    ) -> Result<(Reader, Digest), PackError> {
        let parse = |bytes: &[u8]| Ok((Reader::new(bytes)?, Digest::of(bytes)));
        self.series.read(shell, &self.resource_of(level), MOST_BYTES, parse)
    }

    /// The error for a level whose [`Reader`] has failed.
    pub fn fault(&self, level: LevelNumber, cause: FormatError) -> PackError {
        PackError::Format(self.series.clone(), self.resource_of(level), cause)
    }

    fn resource_of(&self, level: LevelNumber) -> String {
        match self.series {
            Series::Survival => SURVIVAL_MAP.into(),
            _ => pack::level_name(level.into()),
        }
    }
}
