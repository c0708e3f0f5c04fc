//! Where the tanks are, sorted into columns and rows, so that each looks only at its neighbours.

use crate::geometry::{PIXEL, Vector};

const LANE: i32 = 16 * PIXEL;
/// Enough for the largest map. Lanes beyond it wrap round.
const LANES: usize = 64;
const GROUP: usize = u64::BITS as usize;

/// For each column and each row, a bit for each of [`GROUP`] tanks.
struct Lanes {
    columns: [u64; LANES],
    rows: [u64; LANES],
}

impl Lanes {
    const EMPTY: Self = Self { columns: [0; LANES], rows: [0; LANES] };

    /// Enters a tank, or takes it out again.
    #[inline(always)]
    fn toggle(&mut self, index: usize, position: Vector) {
        let bit: u64 = 1 << (index % GROUP);
        self.columns[lane(position.x)] ^= bit;
        self.rows[lane(position.y)] ^= bit;
    }

    #[inline(always)]
    fn near(&self, place: Vector, reach: i32) -> u64 {
        let (mut columns, mut rows): (u64, u64) = (0, 0);
        for step in 0..(2 * reach + LANE - 1) / LANE + 1 {
            columns |= self.columns[lane(place.x - reach + step * LANE)];
            rows |= self.rows[lane(place.y - reach + step * LANE)];
        }
        columns & rows
    }
}

#[derive(Default)]
pub struct Crowd {
    positions: Vec<Vector>,
    groups: Vec<Lanes>,
}

impl Crowd {
    pub fn clear(&mut self) {
        self.positions.clear();
        self.groups.clear();
    }

    pub fn count(&self) -> usize {
        self.positions.len()
    }

    /// Tanks are numbered in the order that they are added.
    pub fn add(&mut self, position: Vector) {
        let index: usize = self.positions.len();
        if index.is_multiple_of(GROUP) {
            self.add_group();
        }
        self.positions.push(position);
        self.groups[index / GROUP].toggle(index, position);
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    fn add_group(&mut self) {
        self.groups.reserve_exact(1);
        self.groups.push(Lanes::EMPTY);
    }

    pub fn place(&mut self, index: usize, position: Vector) {
        let lanes: &mut Lanes = &mut self.groups[index / GROUP];
        lanes.toggle(index, std::mem::replace(&mut self.positions[index], position));
        lanes.toggle(index, position);
    }

    /// The first tank that `accepts` takes, given its number and position. It is offered every
    /// tank within `reach` of `place`, and some that are further.
    #[inline(always)]
    pub fn find_near(
        &self,
        place: Vector,
        reach: i32,
        mut accepts: impl FnMut(usize, Vector) -> bool,
    ) -> Option<Vector> {
        for (group, lanes) in self.groups.iter().enumerate() {
            let mut near: u64 = lanes.near(place, reach);
            while near != 0 {
                let index: usize = group * GROUP + near.trailing_zeros() as usize;
                if accepts(index, self.positions[index]) {
                    return Some(self.positions[index]);
                }
                near &= near - 1;
            }
        }
        None
    }
}

#[inline(always)]
fn lane(place: i32) -> usize {
    (place >> LANE.ilog2()) as usize % LANES
}
