//! The points at which a shortest route can bend.

use alloc::vec::Vec;

use crate::buckets::{Buckets, Layout};
use crate::geometry::{Point, Vector, Wedge};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub point: Point,
    /// Always convex.
    pub solid: Wedge,
}

impl Corner {
    /// Whether the line to `other` only brushes the solid. A taut route uses no other line.
    #[inline(always)]
    pub fn is_tangent_to(&self, other: Point) -> bool {
        let direction: Vector = self.point.to(other);
        let first: i64 = direction.cross(self.solid.first);
        let last: i64 = direction.cross(self.solid.last);
        if first == 0 || last == 0 { first != last } else { (first ^ last) >= 0 }
    }
}

/// A scene's corners, by number and by the cell that they lie in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Corners {
    /// Includes the removed ones, so that numbers stay put.
    pub slots: Vec<Corner>,
    pub cells: Buckets,
}

impl Corners {
    pub fn contains(&self, layout: &Layout, point: Point) -> bool {
        self.cells
            .get(layout.cell_at(point))
            .iter()
            .any(|index: &u32| self.slots[*index as usize].point == point)
    }

    pub fn insert(&mut self, layout: &Layout, corner: Corner) {
        self.cells.push(layout.cell_at(corner.point), self.slots.len() as u32);
        self.slots.push(corner);
    }

    pub fn is_live(&self, layout: &Layout, index: usize) -> bool {
        self.cells.get(layout.cell_at(self.slots[index].point)).contains(&(index as u32))
    }

    pub fn remove(&mut self, layout: &Layout, index: usize) {
        self.cells.remove(layout.cell_at(self.slots[index].point), index as u32);
    }
}
