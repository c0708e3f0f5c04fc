//! The binary form: four letters, a version byte, then the level in `postcard`'s encoding.

use alloc::vec::Vec;
use core::ops::RangeInclusive;

use serde::de::DeserializeOwned;

use crate::level::{Area, Enemy, Heading, Level, Objective, Polygon, PowerUp, Text};
use crate::limits::{
    LARGEST_SIDE, LONGEST_BRIEFING, LONGEST_DELAY_SECONDS, LONGEST_NAME, MOST_BYTES, MOST_CORNERS,
    MOST_ENEMIES, MOST_PATROL_STOPS, MOST_POWER_UPS, OVERHANG, SMALLEST_SIDE,
};
use crate::point::Point;

const SIGNATURE: &[u8; 4] = b"TANK";
/// The version of the binary form that this crate reads and writes.
pub const VERSION: u8 = 1;
/// Likewise for a pack's index.
pub(crate) const PACK_VERSION: u8 = 1;

/// Why some bytes are no level, or no pack's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// They do not start as a level does.
    #[error("not a compiled level")]
    NotALevel,
    /// They are in another version of the form.
    #[error("a level of version {0}, and this game reads version {VERSION}")]
    Version(u8),
    /// They are cut short, run on, or hold something unknown.
    #[error("the level is damaged")]
    Damaged,
    /// The named part breaks a rule of [`Level`] or one of the [`limits`](crate::limits).
    #[error("the level has a bad {0}")]
    Invalid(&'static str),
    /// They do not start as a pack's index does.
    #[error("not a level pack")]
    NotAPack,
    /// They are an index in another version of the form.
    #[error("a pack of version {0}, and this game reads version {PACK_VERSION}")]
    PackVersion(u8),
    /// The index is cut short, or runs on.
    #[error("the pack's index is damaged")]
    DamagedPack,
    /// The named part of the index is past its limit.
    #[error("the pack has a bad {0}")]
    InvalidPack(&'static str),
}

/// Does what [`Level::from_bytes`] does, a part at a time. The largest level would take a handset
/// more than one event to read.
#[derive(Clone, Debug)]
pub struct Reader {
    bytes: Vec<u8>,
    /// How many of the bytes have been read, and how many of the parts.
    place: usize,
    parts: u8,
    level: Level,
}

impl Reader {
    /// Checks only the start of the bytes, and their length.
    pub fn new(bytes: &[u8]) -> Result<Self, FormatError> {
        let (&version, body): (&u8, &[u8]) = bytes
            .strip_prefix(SIGNATURE)
            .and_then(<[u8]>::split_first)
            .ok_or(FormatError::NotALevel)?;
        if version != VERSION {
            return Err(FormatError::Version(version));
        }
        require(bytes.len() <= MOST_BYTES, "length")?;
        Ok(Self { bytes: body.to_vec(), place: 0, parts: 0, level: Level::default() })
    }

    /// How many bytes are still to read.
    pub fn bytes_left(&self) -> usize {
        self.bytes.len() - self.place
    }

    /// Reads the words, then the terrain, then the rest. The third call answers the level.
    pub fn advance(&mut self) -> Result<Option<Level>, FormatError> {
        self.parts = self.parts.saturating_add(1);
        match self.parts {
            1 => (self.level.size, self.level.name, self.level.briefing) = self.take()?,
            2 => (self.level.theme, self.level.objective, self.level.polygons) = self.take()?,
            _ => {
                let (start, start_heading, enemies, power_ups, base, exit) = self.take()?;
                let earlier: Level = core::mem::take(&mut self.level);
                let level =
                    Level { start, start_heading, enemies, power_ups, base, exit, ..earlier };
                if self.bytes_left() > 0 {
                    return Err(FormatError::Damaged);
                }
                return level.validate().map(|()| Some(level));
            }
        }
        Ok(None)
    }

    fn take<Fields: DeserializeOwned>(&mut self) -> Result<Fields, FormatError> {
        let (fields, rest): (Fields, &[u8]) = postcard::take_from_bytes(&self.bytes[self.place..])
            .map_err(|_| FormatError::Damaged)?;
        self.place = self.bytes.len() - rest.len();
        Ok(fields)
    }
}

impl Level {
    /// The binary form.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(&(SIGNATURE, VERSION, self)).expect("plain data always encodes")
    }

    /// Reads the binary form. The result is within the [`limits`](crate::limits), and keeps every
    /// promise that the fields' descriptions make.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let mut reader = Reader::new(bytes)?;
        loop {
            if let Some(level) = reader.advance()? {
                return Ok(level);
            }
        }
    }

    fn validate(&self) -> Result<(), FormatError> {
        let sides: RangeInclusive<i16> = SMALLEST_SIDE..=LARGEST_SIDE;
        require(sides.contains(&self.size.x) && sides.contains(&self.size.y), "size")?;
        require(self.name.fits(LONGEST_NAME), "name")?;
        require(self.briefing.fits(LONGEST_BRIEFING), "briefing")?;
        require(self.holds(self.start, 0) && self.start_heading.is_an_hour(), "start")?;

        let corners: usize =
            self.polygons.iter().map(|polygon: &Polygon| polygon.corners.len()).sum();
        require(corners <= MOST_CORNERS, "number of corners")?;
        require(self.enemies.len() <= MOST_ENEMIES, "number of enemies")?;
        require(self.power_ups.len() <= MOST_POWER_UPS, "number of power-ups")?;
        require(self.polygons.iter().all(|each: &Polygon| self.allows_polygon(each)), "polygon")?;
        require(self.enemies.iter().all(|each: &Enemy| self.allows_enemy(each)), "enemy")?;
        let on_the_map = |power_up: &PowerUp| self.holds(power_up.position, 0);
        require(self.power_ups.iter().all(on_the_map), "power-up")?;

        let defends: bool = self.objective == Objective::Defend;
        let reaches: bool = self.objective == Objective::Reach;
        require(self.base.map_or(!defends, |base: Point| self.holds(base, 0)), "base")?;
        require(self.exit.map_or(!reaches, |exit: Area| self.allows_exit(exit)), "exit")
    }

    fn holds(&self, point: Point, margin: i16) -> bool {
        (-margin..=self.size.x + margin).contains(&point.x)
            && (-margin..=self.size.y + margin).contains(&point.y)
    }

    fn allows_polygon(&self, polygon: &Polygon) -> bool {
        polygon.corners.iter().all(|&corner: &Point| self.holds(corner, OVERHANG))
            && is_convex_and_clockwise(&polygon.corners)
    }

    fn allows_enemy(&self, enemy: &Enemy) -> bool {
        self.holds(enemy.position, 0)
            && enemy.heading.is_an_hour()
            && enemy.delay_seconds <= LONGEST_DELAY_SECONDS
            && enemy.patrol.len() <= MOST_PATROL_STOPS
            && enemy.patrol.iter().all(|&stop: &Point| self.holds(stop, 0))
    }

    fn allows_exit(&self, Area { min, max }: Area) -> bool {
        self.holds(min, OVERHANG) && self.holds(max, OVERHANG) && min.x < max.x && min.y < max.y
    }
}

impl Heading {
    fn is_an_hour(self) -> bool {
        self.0 < 12
    }
}

impl Text {
    pub(crate) fn fits(&self, characters: usize) -> bool {
        let fits = |text: &str| text.len() <= characters || text.chars().count() <= characters;
        fits(&self.english) && fits(&self.chinese)
    }
}

fn require(holds: bool, part: &'static str) -> Result<(), FormatError> {
    if holds { Ok(()) } else { Err(FormatError::Invalid(part)) }
}

/// Every corner turns right, and the outline goes round only once.
fn is_convex_and_clockwise(corners: &[Point]) -> bool {
    let [mut before, mut corner]: [Point; 2] = match corners.last_chunk() {
        Some(&last_two) => last_two,
        None => return false,
    };
    let step = |from: Point, to: Point| (i32::from(to.x - from.x), i32::from(to.y - from.y));
    let mut tops: usize = 0;
    for &after in corners {
        let inward: (i32, i32) = step(before, corner);
        let outward: (i32, i32) = step(corner, after);
        if inward.0 * outward.1 <= inward.1 * outward.0 {
            return false;
        }
        tops += usize::from(inward.1 < 0 && outward.1 >= 0);
        before = corner;
        corner = after;
    }
    tops == 1
}
