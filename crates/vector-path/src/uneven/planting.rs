//! Builds a tree in slices: sorts the walls along a curve, then joins neighbours from the bottom up.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::ops::Range;

use super::curve::interleave;
use super::hull;
use super::tree::{Node, Tree};
use crate::geometry::{Point, Rectangle, Vector};
use crate::wall::{WALL_LIMIT, Wall};
use crate::work::{Work, tree_price};

const WALLS_PER_LEAF: usize = 4;
/// A key ends with its wall's number, in this many bits.
const NUMBER_BITS: u32 = WALL_LIMIT.ilog2() + 1;

#[derive(Clone, Debug, Default)]
pub(crate) struct Planting {
    unsorted: Vec<Wall>,
    keyed: usize,
    keys: BinaryHeap<u128>,
    last_key: u128,
    /// For each subtree that has no parent yet, the bit in which it parts from the one before.
    partings: Vec<u32>,
    points: Vec<Point>,
    tree: Tree,
}

impl Planting {
    pub fn within(bounds: Rectangle) -> Self {
        Self { tree: Tree { bounds, ..Tree::default() }, ..Self::default() }
    }

    /// Only before the first step.
    pub fn add(&mut self, walls: &[Wall]) {
        self.unsorted.extend_from_slice(walls);
    }

    pub fn step(&mut self, work: &mut Work) -> Option<Tree> {
        work.charge(tree_price::PLANT);
        if let Some(wall) = self.unsorted.get(self.keyed) {
            self.keys.push(key(wall) << NUMBER_BITS | self.keyed as u128);
            self.keyed += 1;
            return None;
        }
        let next: u32 =
            self.keys.peek().map_or(u32::MAX, |key: &u128| ((key ^ self.last_key) | 1).ilog2());
        if let [.., _, parting] = self.partings[..]
            && parting < next
        {
            self.join_last_two(work);
        } else if let Some(key) = self.keys.pop() {
            let place: u32 = self.tree.walls.len() as u32;
            let wall: Wall = self.unsorted[(key % (1 << NUMBER_BITS)) as usize];
            self.last_key = key;
            self.partings.push(next);
            self.tree.walls.push(wall);
            self.points.extend([wall.from, wall.to]);
            self.push_node(place..place + 1, self.tree.nodes.len(), work);
        } else {
            return Some(core::mem::take(&mut self.tree));
        }
        None
    }

    pub fn finish(mut self) -> Tree {
        loop {
            if let Some(tree) = self.step(&mut Work(0)) {
                return tree;
            }
        }
    }

    fn join_last_two(&mut self, work: &mut Work) {
        self.partings.pop();
        let right: &Node = &self.tree.nodes[self.tree.nodes.len() - 1];
        let left: &Node = &self.tree.nodes[right.first as usize - 1];
        self.points.extend(self.tree.hull(left).iter().chain(self.tree.hull(right)));
        let walls: Range<u32> = left.walls.start..right.walls.end;
        let first: usize = left.first as usize;
        if walls.len() <= WALLS_PER_LEAF {
            self.tree.hulls.truncate(left.hull.start as usize);
            self.tree.nodes.truncate(first);
        }
        self.push_node(walls, first, work);
    }

    fn push_node(&mut self, walls: Range<u32>, first: usize, work: &mut Work) {
        work.charge_each(self.points.len(), tree_price::HULL_POINT);
        let start: u32 = self.tree.hulls.len() as u32;
        hull::wrap(&mut self.points, &mut self.tree.hulls);
        let hull: Range<u32> = start..self.tree.hulls.len() as u32;
        let extent: Rectangle = hull::extent(&self.points);
        self.tree.nodes.push(Node { extent, hull, walls, first: first as u32 });
        self.points.clear();
    }
}

/// By its run as well as its middle, so that long walls keep to their own kind.
fn key(wall: &Wall) -> u128 {
    let middle: Vector = wall.from.vector() - -wall.to.vector();
    let run: Vector = wall.from.min(wall.to).to(wall.from.max(wall.to));
    interleave([run.x, run.y, middle.x, middle.y])
}
