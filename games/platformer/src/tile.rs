//! What a map is made of. A tile's number is its place in `tiles.png`, from 1.

/// The side of a tile, in pixels.
pub const SIDE: i32 = 10;

pub const AIR: u8 = 0;
/// The first of 16. Add 1, 2, 4 and 8 for a bare top, right, bottom and left.
pub const GROUND: u8 = 1;
pub const DOOR: u8 = 17;
pub const LEDGE: u8 = 18;
pub const BRITTLE: u8 = 19;
pub const CRACKED: u8 = 20;
pub const BLINKER: u8 = 21;
pub const BLINKER_FADING: u8 = 22;
pub const BLINKER_GONE: u8 = 23;
pub const SPIKES: u8 = 24;
pub const ICICLES: u8 = 25;
pub const SPRING: u8 = 26;
pub const SPRUNG: u8 = 27;
pub const SPARK: u8 = 28;
pub const KEY: u8 = 29;
pub const LANTERN: u8 = 30;
pub const LANTERN_LIT: u8 = 31;
pub const TUFT: u8 = 32;
pub const FLOWER: u8 = 33;
pub const LIFT: [u8; 3] = [34, 35, 36];
pub const WAVE: u8 = 37;

/// Whether it blocks from every side.
pub fn is_wall(tile: u8) -> bool {
    (GROUND..=DOOR).contains(&tile)
}

/// Whether it can be stood on. Those that are not walls can be jumped through from below.
pub fn is_floor(tile: u8) -> bool {
    (GROUND..=BLINKER_FADING).contains(&tile)
}
