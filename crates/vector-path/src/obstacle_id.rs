//! How a scene and its errors name an obstacle.

use core::fmt;

/// Names an obstacle. IDs count up from 0 in the order of adding and are never reused, so two
/// scenes that were given the same obstacles agree on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObstacleId(pub(crate) u32);

impl ObstacleId {
    /// How many obstacles were added before this one.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for ObstacleId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "obstacle {}", self.0)
    }
}
