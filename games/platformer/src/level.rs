//! Reads a level: a line with its name, a line with a hint, and then its map.
//!
//! In the map, `.` is air, `#` ground, `@` the start, `B` the beacon and `~` ground at the height
//! where a flood begins. [`Level::place`] has the other marks.

use aee_sdk::Point;

use crate::actor::{Actor, Kind};
use crate::map::Map;
use crate::tile;

pub const LEVELS: usize = 9;
/// Every level has this many.
pub const SPARKS: usize = 20;

/// Each look has three levels, and its own palette and tune.
pub fn look_of(level: usize) -> usize {
    level / 3
}

#[derive(Clone, Default)]
pub struct Level {
    pub name: String,
    pub hint: String,
    pub map: Map,
    pub start: Point,
    pub beacon: Point,
    pub actors: Vec<Actor>,
    /// Cells that come and go, each with whether it is on the off beat.
    pub blinkers: Vec<(usize, bool)>,
    /// The surface of the rising water, if there is any.
    pub flood: Option<i32>,
}

impl Level {
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let (name, hint): (&str, &str) = (lines.next()?, lines.next()?);
        let rows: Vec<&[u8]> = lines.map(str::as_bytes).collect();
        let columns: usize = rows.iter().map(|row| row.len()).max()?;
        let map = Map { tiles: vec![tile::AIR; columns * rows.len()], columns };
        let mut level = Self { name: name.into(), hint: hint.into(), map, ..Self::default() };
        for (y, row) in rows.iter().enumerate() {
            let (above, below) = (rows[y.saturating_sub(1)], *rows.get(y + 1).unwrap_or(row));
            let mut x: usize = 0;
            while let Some(air) = count_air(&row[x..]) {
                x += air;
                let cell: usize = y * columns + x;
                level.map.tiles[cell] = match row[x] {
                    b'#' => ground(above, row, below, x),
                    mark => level.place(mark, cell),
                };
                x += 1;
            }
        }
        Some(level)
    }

    /// Notes what a mark stands for, and returns its tile. Inlined, every cell would pay for it.
    #[inline(never)]
    fn place(&mut self, mark: u8, cell: usize) -> u8 {
        let foot: Point = self.map.foot(cell);
        match mark {
            b'@' => self.start = foot,
            b'B' => self.beacon = foot,
            b'~' => self.flood = Some(foot.y),
            b'1' | b'2' => self.blinkers.push((cell, mark == b'2')),
            b'd' => self.actors.push(Actor::new(Kind::Drip, foot, Point::new(-1, 0))),
            b'm' => self.actors.push(Actor::new(Kind::Moth, foot, Point::new(0, -1))),
            b'>' => self.actors.push(Actor::new(Kind::Lift, foot, Point::new(1, 0))),
            b'<' => self.actors.push(Actor::new(Kind::Lift, foot, Point::new(-1, 0))),
            b'A' => self.actors.push(Actor::new(Kind::Lift, foot, Point::new(0, -1))),
            _ => {}
        }
        match mark {
            b'~' => tile::GROUND,
            b'=' => tile::LEDGE,
            b'%' => tile::BRITTLE,
            b'D' => tile::DOOR,
            b'k' => tile::KEY,
            b'^' => tile::SPIKES,
            b'v' => tile::ICICLES,
            b'S' => tile::SPRING,
            b'o' => tile::SPARK,
            b'L' => tile::LANTERN,
            b',' => tile::TUFT,
            b'*' => tile::FLOWER,
            _ => tile::AIR,
        }
    }
}

/// How far it is to the next mark. Most cells are air, and a small loop passes them cheaply.
#[inline(never)]
fn count_air(row: &[u8]) -> Option<usize> {
    row.iter().position(|&mark| mark != b'.')
}

/// The ground tile whose edges suit its neighbours.
#[inline(never)]
fn ground(above: &[u8], row: &[u8], below: &[u8], x: usize) -> u8 {
    let bare = |line: &[u8], x: usize| {
        u8::from(line.get(x).is_some_and(|&mark| mark != b'#' && mark != b'~'))
    };
    let sides: u8 = 2 * bare(row, x + 1) + 8 * bare(row, x.wrapping_sub(1));
    tile::GROUND + bare(above, x) + 4 * bare(below, x) + sides
}
