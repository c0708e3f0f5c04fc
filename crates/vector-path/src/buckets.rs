//! A uniform grid over the bounds, whose square cells list what lies in them.

use alloc::vec::Vec;

use crate::geometry::{Point, Rectangle};
use crate::wall::interpolate;

/// Where the cells lie. Whatever is outside the bounds counts as in the nearest cell.
#[derive(Clone, Copy, Debug)]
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
            let columns: i32 = ((bounds.max.x - bounds.min.x) >> shift) + 1;
            let rows: i32 = ((bounds.max.y - bounds.min.y) >> shift) + 1;
            if columns as u64 * rows as u64 <= most_cells as u64 {
                return Self { origin: bounds.min, shift, columns, rows };
            }
            shift += 1;
        }
    }

    pub fn empty_cells(&self) -> Vec<Vec<u32>> {
        (0..self.columns * self.rows).map(|_| Vec::new()).collect()
    }

    #[inline(always)]
    pub fn column(&self, x: i32) -> i32 {
        ((x - self.origin.x) >> self.shift).max(0).min(self.columns - 1)
    }

    #[inline(always)]
    pub fn row(&self, y: i32) -> i32 {
        ((y - self.origin.y) >> self.shift).max(0).min(self.rows - 1)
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
        let (mut row, last_row): (i32, i32) = (self.row(from.y), self.row(to.y));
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
