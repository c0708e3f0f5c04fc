//! The sizes that the game and the checker agree on, in pixels of the map.
//!
//! Every level within them fits the `basic` handset's memory and event budget.

/// From a tank's centre to its edge.
pub const TANK_RADIUS: i16 = 8;
/// How much further than that enemies' routes keep from walls.
pub const ROUTE_MARGIN: i16 = 5;
/// From the base's centre to its edge.
pub const BASE_RADIUS: i16 = 8;
/// The least width and height of a level.
pub const SMALLEST_SIDE: i16 = 64;
/// The greatest width and height of a level.
pub const LARGEST_SIDE: i16 = 1024;
/// How far a polygon or the exit may stick out past the level's edge.
pub const OVERHANG: i16 = 256;
/// Corners of all polygons together.
pub const MOST_CORNERS: usize = 300;
/// Enemies, late arrivals included.
pub const MOST_ENEMIES: usize = 32;
/// Power-ups lying on the map.
pub const MOST_POWER_UPS: usize = 16;
/// Stops on one patrol route.
pub const MOST_PATROL_STOPS: usize = 16;
/// The latest that an enemy may arrive.
pub const LONGEST_DELAY_SECONDS: u16 = 600;
/// Characters in a level's name.
pub const LONGEST_NAME: usize = 32;
/// Characters in a level's briefing.
pub const LONGEST_BRIEFING: usize = 240;
/// The size of a compiled level, which the other limits keep it under.
pub const MOST_BYTES: usize = 8 * 1024;
