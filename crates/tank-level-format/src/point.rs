//! Positions on the map.

use serde::{Deserialize, Serialize};

/// A position in pixels of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    /// From the left edge.
    pub x: i16,
    /// From the top edge.
    pub y: i16,
}

impl Point {
    /// The point `x` across and `y` down.
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }
}
