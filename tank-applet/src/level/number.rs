//! A level's place in its pack.

use std::fmt;

/// Counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LevelNumber(u32);

impl LevelNumber {
    pub const FIRST: Self = Self(1);

    /// From the first level to this one.
    pub fn and_earlier(self) -> impl Iterator<Item = Self> {
        (Self::FIRST.0..=self.0).map(Self)
    }

    pub fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }

    pub fn index(self) -> usize {
        self.0 as usize - 1
    }
}

impl From<u32> for LevelNumber {
    fn from(number: u32) -> Self {
        Self(number.max(Self::FIRST.0))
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
