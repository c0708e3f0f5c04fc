//! Finds the corners that a point may see through a tree, as a sweep does through a grid.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::ops::Range;

use super::horizon::{Cover, Horizon};
use super::hull;
use super::tree::{Node, Tree};
use crate::corner::{Corner, Corners};
use crate::geometry::{Point, Rectangle, Vector, Wedge};
use crate::length::Length;
use crate::sweep::{AXES, Sweep, least_detour};
use crate::wall::Wall;
use crate::work::{Work, price, tree_price};

/// Marks an item as a corner and not a node. At one depth it comes after every node, so a corner
/// that is queued twice comes up twice in a row.
const CORNER: u32 = 1 << 31;

#[derive(Clone, Debug, Default)]
pub(crate) struct Outlook {
    origin: Point,
    blinds: Vec<Wedge>,
    quarters: Range<usize>,
    axis: Vector,
    horizon: Horizon,
    /// Each item in the low half, and in the high half a depth that it is no nearer than.
    queue: BinaryHeap<Reverse<u64>>,
    last_taken: Option<u32>,
}

impl Outlook {
    /// Makes room for any outlook from a point.
    pub fn reserve(&mut self, tree: &Tree) {
        self.queue.clear();
        self.queue.reserve(tree.nodes.len() + tree.walls.len());
        self.blinds.clear();
        self.blinds.reserve(Sweep::MOST_BLINDS);
        self.horizon.reserve();
    }

    /// Looks where a sweep that has just been started would.
    pub fn start_like(&mut self, sweep: &Sweep) {
        self.origin = sweep.origin;
        self.blinds.clone_from(&sweep.blinds);
        self.quarters = sweep.quarters.clone();
        self.queue.clear();
    }

    pub fn least_detour(&self, goal: Point) -> Length {
        let near: u64 = self.queue.peek().map_or(0, |Reverse(entry)| entry >> 32);
        let goal: Vector = self.origin.to(goal);
        least_detour(Vector { x: self.axis.dot(goal), y: self.axis.cross(goal) }, near as i64)
    }

    pub fn is_between_quarters(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn end_quarter(&mut self) {
        self.queue.clear();
    }

    /// Takes one step, which may add a candidate, and returns the walls that it read: among them,
    /// in the end, are all in view. `None` when there was no step left to take.
    pub fn step<'a>(
        &mut self,
        tree: &'a Tree,
        corners: &Corners,
        candidates: &mut Vec<u32>,
        work: &mut Work,
    ) -> Option<&'a [Wall]> {
        work.charge(tree_price::OUTLOOK_STEP);
        let Some(Reverse(entry)) = self.queue.pop() else {
            let quarter: usize = self.quarters.next()?;
            self.open_quarter(tree, AXES[quarter], work);
            return Some(&[]);
        };
        let item: u32 = entry as u32;
        if item & CORNER == 0 {
            return Some(self.open_node(tree, item as usize, corners, work));
        }
        let point: Point = corners.slots[(item ^ CORNER) as usize].point;
        if self.last_taken.replace(item) != Some(item)
            && self.horizon.shows(self.origin, &[point], work)
        {
            candidates.push(item ^ CORNER);
        }
        Some(&[])
    }

    fn open_quarter(&mut self, tree: &Tree, axis: Vector, work: &mut Work) {
        self.axis = axis;
        self.last_taken = None;
        self.horizon.open(axis);
        for blind in &self.blinds {
            self.horizon.shade(*blind, Cover::Blind, work);
        }
        if !self.horizon.is_blind() {
            self.queue.push(Reverse(tree.nodes.len() as u64 - 1));
        }
    }

    fn open_node<'a>(
        &mut self,
        tree: &'a Tree,
        index: usize,
        corners: &Corners,
        work: &mut Work,
    ) -> &'a [Wall] {
        let node: &Node = &tree.nodes[index];
        let hull: &[Point] = tree.hull(node);
        let is_outside: bool =
            !node.extent.contains(self.origin) || hull::misses(hull, self.origin, self.origin);
        if is_outside && !self.horizon.shows(self.origin, hull, work) {
            return &[];
        }
        if let Some(children) = tree.children(index) {
            for child in children {
                work.charge(tree_price::OUTLOOK_STEP);
                if let Some(depth) = self.least_depth(tree, &tree.nodes[child]) {
                    self.queue.push(Reverse((depth as u64) << 32 | child as u64));
                }
            }
            return &[];
        }
        for ends in tree.walls(node).iter().filter_map(|wall: &Wall| wall.facing(self.origin)) {
            self.horizon.shade(ends, Cover::Wall(ends.first, ends.last), work);
        }
        for wall in tree.walls(node) {
            self.meet(wall.from, corners, work);
        }
        tree.walls(node)
    }

    fn meet(&mut self, vertex: Point, corners: &Corners, work: &mut Work) {
        work.charge(price::SWEEP_CORNER);
        let offset: Vector = self.origin.to(vertex);
        let (depth, leftward): (i64, i64) = (self.axis.dot(offset), self.axis.cross(offset));
        if depth < leftward.abs().max(1) || !self.horizon.shows(self.origin, &[vertex], work) {
            return;
        }
        work.charge(tree_price::LOOK_UP_CORNER);
        let Some(index) = corners.at(vertex) else { return };
        let corner: &Corner = &corners.slots[index as usize];
        self.horizon.stop_at(offset);
        // Each diagonal belongs to one quarter only.
        if leftward < depth && corner.is_tangent_to(self.origin) {
            self.queue.push(Reverse((depth as u64) << 32 | u64::from(CORNER | index)));
        }
    }

    /// How far a square around the origin can grow without entering a node. `None` if the node's
    /// box lies outside the quarter.
    #[inline]
    fn least_depth(&self, tree: &Tree, node: &Node) -> Option<i64> {
        let Rectangle { min, max } = node.extent;
        let (near, far): (Vector, Vector) = (self.origin.to(min), self.origin.to(max));
        let gap: i64 = near.x.max(near.y).max(-far.x).max(-far.y).max(0);
        if self.axis.dot(near).max(self.axis.dot(far)) < gap {
            return None;
        }
        Some(hull::sides(tree.hull(node)).fold(gap, |depth: i64, (from, to): (Point, Point)| {
            let side: Vector = from.to(to);
            let height: i64 = side.cross(self.origin.to(from));
            let run: i64 = side.x.abs() + side.y.abs();
            if height > depth * run { height / run } else { depth }
        }))
    }
}
