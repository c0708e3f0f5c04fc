//! The campaign's levels, by number.

use std::fmt;

use tank_campaign::CAMPAIGN;
use tank_level_format::{FormatError, Level};

/// A level of the campaign, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelNumber(u32);

impl LevelNumber {
    pub const FIRST: Self = Self(1);
    pub const LAST: Self = Self(CAMPAIGN.len() as u32);

    pub fn new(number: u32) -> Option<Self> {
        (Self::FIRST.0..=Self::LAST.0).contains(&number).then_some(Self(number))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (Self::FIRST.0..=Self::LAST.0).map(Self)
    }

    pub fn next(self) -> Option<Self> {
        Self::new(self.0 + 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize - 1
    }

    pub fn load(self) -> Result<Level, FormatError> {
        Level::from_bytes(CAMPAIGN[self.index()])
    }

    /// Changes whenever the level is edited.
    pub fn digest(self) -> u32 {
        xxhash_rust::xxh32::xxh32(CAMPAIGN[self.index()], 0)
    }
}

/// The nearest level, since a save may come from a longer campaign.
impl From<u32> for LevelNumber {
    fn from(number: u32) -> Self {
        Self(number.clamp(Self::FIRST.0, Self::LAST.0))
    }
}

impl From<LevelNumber> for u32 {
    fn from(number: LevelNumber) -> Self {
        number.0
    }
}

impl fmt::Display for LevelNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
