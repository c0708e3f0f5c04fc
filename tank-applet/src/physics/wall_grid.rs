//! Which walls are near a place. Its memory is the same however large the walls are.

use std::ops::{BitAnd, RangeInclusive};

use tank_level_format::limits::MOST_CORNERS;

use crate::geometry::{PIXEL, Vector};

const CELL: i32 = 32 * PIXEL;

const _: () = assert!(MOST_CORNERS / 3 <= u128::BITS as usize);

/// A bit for each wall. It yields their numbers, the highest first.
#[derive(Clone, Copy)]
pub struct WallSet(u128);

impl WallSet {
    pub const EMPTY: Self = Self(0);

    pub fn set(&mut self, wall: usize, is_member: bool) {
        self.0 = self.0 & !(1 << wall) | u128::from(is_member) << wall;
    }
}

impl BitAnd for WallSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Iterator for WallSet {
    type Item = usize;

    /// By halves, since the sandbox shifts 128 bits with a costly call.
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (high, low): (u64, u64) = ((self.0 >> 64) as u64, self.0 as u64);
        if let Some(bit) = high.checked_ilog2() {
            self.0 ^= u128::from(1_u64 << bit) << 64;
            return Some(64 + bit as usize);
        }
        let bit: u32 = low.checked_ilog2()?;
        self.0 = (low ^ 1 << bit).into();
        Some(bit as usize)
    }
}

pub struct WallGrid {
    size: Vector,
    /// How far from a wall counts as near.
    reach: i32,
    /// For each cell, row by row, the walls that come near it.
    cells: Vec<u128>,
    /// For each column and each row, the walls whose boxes do.
    columns: Vec<u128>,
    rows: Vec<u128>,
}

impl WallGrid {
    pub fn new(size: Vector, reach: i32) -> Self {
        let columns = (size.x / CELL + 1) as usize;
        let rows = (size.y / CELL + 1) as usize;
        let cells: Vec<u128> = vec![0; columns * rows];
        Self { size, reach, cells, columns: vec![0; columns], rows: vec![0; rows] }
    }

    /// Adds a convex polygon, whose box is from `low` to `high`.
    pub fn add(&mut self, wall: usize, corners: &[Vector], (low, high): (Vector, Vector)) {
        let Self { size, reach, .. } = *self;
        let bit: u128 = 1 << wall;
        // A long slanted wall is far from most of its box, so each row gets its own stretch.
        let mut stretches: Vec<(i32, i32)> = vec![(high.x, low.x); self.rows.len()];
        let mut from: Vector = corners[corners.len() - 1];
        for &to in corners {
            let (top, bottom): (Vector, Vector) =
                if from.y < to.y { (from, to) } else { (to, from) };
            for row in lanes(top.y - reach, bottom.y + reach, size.y) {
                let y: i32 = row as i32 * CELL;
                let (left, right): &mut (i32, i32) = &mut stretches[row];
                for x in [x_at(top, bottom, y - reach), x_at(bottom, top, y + CELL + reach)] {
                    (*left, *right) = (x.min(*left), x.max(*right));
                }
            }
            from = to;
        }
        for row in lanes(low.y - reach, high.y + reach, size.y) {
            let (left, right): (i32, i32) = stretches[row];
            let cells: &mut [u128] = &mut self.cells[row * self.columns.len()..];
            cells[lanes(left - reach, right + reach, size.x)]
                .iter_mut()
                .for_each(|cell| *cell |= bit);
            self.rows[row] |= bit;
        }
        let columns: &mut [u128] = &mut self.columns[lanes(low.x - reach, high.x + reach, size.x)];
        columns.iter_mut().for_each(|column| *column |= bit);
    }

    /// Every wall within reach of a point, and some that are a little further.
    pub fn near(&self, point: Vector) -> WallSet {
        let row: usize = lane(point.y, self.size.y);
        WallSet(self.cells[row * self.columns.len() + lane(point.x, self.size.x)])
    }

    /// Every wall whose box meets the box from `low` to `high`, and some that are a little further.
    pub fn around(&self, (low, high): (Vector, Vector)) -> WallSet {
        let any = |lanes: &[u128]| -> u128 { lanes.iter().fold(0, |all, lane| all | lane) };
        WallSet(
            any(&self.columns[lanes(low.x, high.x, self.size.x)])
                & any(&self.rows[lanes(low.y, high.y, self.size.y)]),
        )
    }
}

/// The nearest row or column.
#[inline(always)]
fn lane(place: i32, side: i32) -> usize {
    (place.max(0).min(side) / CELL) as usize
}

#[inline(always)]
fn lanes(low: i32, high: i32, side: i32) -> RangeInclusive<usize> {
    lane(low, side)..=lane(high, side)
}

/// Where an edge comes nearest to the height `y`. A level edge does so at its start.
#[inline(always)]
fn x_at(from: Vector, to: Vector, y: i32) -> i32 {
    if from.y == to.y {
        return from.x;
    }
    let down: i32 = y.max(from.y.min(to.y)).min(from.y.max(to.y)) - from.y;
    from.x + (i64::from(to.x - from.x) * i64::from(down) / i64::from(to.y - from.y)) as i32
}
