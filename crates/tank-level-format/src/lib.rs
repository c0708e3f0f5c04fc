//! A level of Invincible Tank, and its compact binary form.
//!
//! Positions are whole pixels of the map, from its top left corner, with `y` growing downward.
//!
//! ```
//! use tank_level_format::{Level, Point};
//!
//! let level = Level { size: Point::new(256, 256), start: Point::new(40, 40), ..Level::default() };
//! assert_eq!(Level::from_bytes(&level.to_bytes())?, level);
//! # Ok::<(), tank_level_format::FormatError>(())
//! ```

#![no_std]

extern crate alloc;

mod bytes;
mod level;
pub mod limits;
pub mod pack;
mod packed;
mod point;

pub use bytes::{FormatError, Reader, VERSION};
pub use level::{
    Area, Corners, Enemy, EnemyKind, Heading, Level, Objective, Polygon, PolygonKind, PowerUp,
    PowerUpKind, Text, Theme,
};
pub use point::Point;
