//! A uniform grid over the bounds, whose square cells list what lies in them.

use alloc::vec;
use alloc::vec::Vec;

use crate::geometry::{Point, Rectangle};
use crate::wall::interpolate;

/// Where the cells lie. Whatever is outside the bounds counts as in the nearest cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub origin: Point,
    /// A cell's side is two to this power.
    pub shift: u32,
    pub columns: i32,
    pub rows: i32,
}

impl Layout {
    /// The finest layout with at most `most_cells` cells.
    pub fn over(bounds: Rectangle, most_cells: usize) -> Self {
        let mut shift: u32 = 0;
        loop {
            let layout = Self::with_shift(bounds, shift);
            if layout.columns as u64 * layout.rows as u64 <= most_cells as u64 {
                return layout;
            }
            shift += 1;
        }
    }

    /// The same, or coarser if walls of this total length would be listed in too many cells. Only a
    /// table that can turn to a tree has any use for that.
    pub fn for_walls(bounds: Rectangle, most_cells: usize, length: u64) -> Self {
        const LISTINGS_PER_CELL: u64 = 32;
        let mut shift: u32 = Self::over(bounds, most_cells).shift;
        while cfg!(feature = "large-scenes")
            && length >> shift > LISTINGS_PER_CELL * most_cells as u64
        {
            shift += 1;
        }
        Self::with_shift(bounds, shift)
    }

    pub fn with_shift(bounds: Rectangle, shift: u32) -> Self {
        let columns: i32 = ((bounds.max.x - bounds.min.x) >> shift) + 1;
        let rows: i32 = ((bounds.max.y - bounds.min.y) >> shift) + 1;
        Self { origin: bounds.min, shift, columns, rows }
    }

    pub fn cell_count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    #[inline(always)]
    pub fn column(&self, x: i32) -> i32 {
        clamp((x - self.origin.x) >> self.shift, self.columns)
    }

    #[inline(always)]
    pub fn row(&self, y: i32) -> i32 {
        clamp((y - self.origin.y) >> self.shift, self.rows)
    }

    #[inline(always)]
    pub fn cell(&self, column: i32, row: i32) -> usize {
        (row * self.columns + column) as usize
    }

    pub fn cell_at(&self, point: Point) -> usize {
        self.cell(self.column(point.x), self.row(point.y))
    }

    /// Offers `visit` each cell of the segment once, in order, for as long as it returns true.
    #[inline(always)]
    pub fn all_along(&self, from: Point, to: Point, mut visit: impl FnMut(usize) -> bool) -> bool {
        let mut row: i32 = self.row(from.y);
        let last_row: i32 = self.row(to.y);
        let row_step: i32 = if last_row > row { 1 } else { -1 };
        let column_step: i32 = if to.x > from.x { 1 } else { -1 };
        let mut column: i32 = self.column(from.x);
        loop {
            let border: i32 = self.origin.y + ((row + i32::from(row_step > 0)) << self.shift);
            let last_column: i32 =
                self.column(if row == last_row { to.x } else { interpolate(from, to, border) });
            loop {
                if !visit(self.cell(column, row)) {
                    return false;
                }
                if column == last_column {
                    break;
                }
                column += column_step;
            }
            if row == last_row {
                return true;
            }
            row += row_step;
        }
    }
}

#[inline(always)]
fn clamp(index: i32, count: i32) -> i32 {
    if index < 0 {
        0
    } else if index < count {
        index
    } else {
        count - 1
    }
}

/// A list of numbers for each cell. They share one vector, since allocating is dear on a handset.
#[derive(Clone, Debug, Default)]
pub(crate) struct Buckets {
    /// Each list's start in `pool` in the low half, and its length in the high half.
    spans: Vec<u64>,
    pool: Vec<u32>,
}

impl Buckets {
    /// Room that a list gets at first. It moves to twice the room whenever it may be full.
    const FIRST_ROOM: usize = 4;

    pub fn new(layout: &Layout) -> Self {
        Self {
            spans: vec![0; layout.cell_count()],
            pool: Vec::with_capacity(layout.cell_count() * 2),
        }
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> &[u32] {
        let span: u64 = self.spans[cell];
        &self.pool[span as u32 as usize..][..(span >> 32) as usize]
    }

    pub fn is_laid_out(&self) -> bool {
        !self.spans.is_empty()
    }

    /// How many numbers all the lists have taken room for.
    pub fn room(&self) -> usize {
        self.pool.len()
    }

    pub fn all(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.spans.len()).flat_map(|cell: usize| self.get(cell)).copied()
    }

    pub fn lengths(&self) -> impl Iterator<Item = usize> + '_ {
        self.spans.iter().map(|span: &u64| (span >> 32) as usize)
    }

    pub fn push(&mut self, cell: usize, number: u32) {
        let (mut start, length): (usize, usize) = self.span(cell);
        if length == 0 || (length >= Self::FIRST_ROOM && length.is_power_of_two()) {
            let moved: usize = self.pool.len();
            self.pool.resize(moved + (2 * length).max(Self::FIRST_ROOM), 0);
            self.pool.copy_within(start..start + length, moved);
            start = moved;
        }
        self.pool[start + length] = number;
        self.spans[cell] = start as u64 | (length as u64 + 1) << 32;
    }

    pub fn remove(&mut self, cell: usize, number: u32) -> bool {
        if let Some(place) = self.get(cell).iter().position(|other: &u32| *other == number) {
            let (start, length): (usize, usize) = self.span(cell);
            self.pool[start + place] = self.pool[start + length - 1];
            self.spans[cell] -= 1 << 32;
            return true;
        }
        false
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.spans[..]) + size_of_val(&self.pool[..])
    }

    fn span(&self, cell: usize) -> (usize, usize) {
        (self.spans[cell] as u32 as usize, (self.spans[cell] >> 32) as usize)
    }
}
