//! The points at which a shortest route can bend.

#[cfg(feature = "large-scenes")]
use alloc::collections::BTreeMap;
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
    /// Takes the place of `cells` in an uneven scene, where one cell may hold them all.
    #[cfg(feature = "large-scenes")]
    pub by_point: Option<BTreeMap<Point, u32>>,
    /// How many have been removed.
    pub forgotten: usize,
}

impl Corners {
    pub fn contains(&self, layout: &Layout, point: Point) -> bool {
        self.cells
            .get(layout.cell_at(point))
            .iter()
            .any(|index: &u32| self.slots[*index as usize].point == point)
    }

    pub fn insert(&mut self, layout: &Layout, corner: Corner) {
        #[cfg(feature = "large-scenes")]
        if let Some(by_point) = &mut self.by_point {
            by_point.insert(corner.point, self.slots.len() as u32);
            return self.slots.push(corner);
        }
        self.cells.push(layout.cell_at(corner.point), self.slots.len() as u32);
        self.slots.push(corner);
    }

    pub fn is_live(&self, layout: &Layout, index: usize) -> bool {
        #[cfg(feature = "large-scenes")]
        if self.by_point.is_some() {
            return self.at(self.slots[index].point) == Some(index as u32);
        }
        self.cells.get(layout.cell_at(self.slots[index].point)).contains(&(index as u32))
    }

    pub fn remove(&mut self, layout: &Layout, index: usize) {
        let point: Point = self.slots[index].point;
        #[cfg(feature = "large-scenes")]
        if self.at(point) == Some(index as u32) {
            self.by_point.as_mut().map(|by_point| by_point.remove(&point));
            self.forgotten += 1;
        }
        self.forgotten += usize::from(self.cells.remove(layout.cell_at(point), index as u32));
    }

    /// The numbers of those that have not been removed.
    pub fn live(&self) -> impl Iterator<Item = u32> + '_ {
        let live = self.cells.all();
        #[cfg(feature = "large-scenes")]
        let live = live.chain(self.by_point.iter().flat_map(BTreeMap::values).copied());
        live
    }

    /// Finds a corner of an uneven scene.
    #[cfg(feature = "large-scenes")]
    pub fn at(&self, point: Point) -> Option<u32> {
        self.by_point.as_ref()?.get(&point).copied()
    }
}
