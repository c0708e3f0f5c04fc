//! Hub labels for the corners, by pruned landmark labelling.
//!
//! Corners become hubs one at a time. Each new hub labels the corners to which no earlier hub lies
//! on a shortest route.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::taut::TautCone;
use crate::corner::Corner;
use crate::geometry::{Point, Vector};
use crate::table::Table;

/// Lengths are multiples of one over this, so that sums are exact and equal routes tie.
const LENGTH_STEPS: f64 = (1_u64 << 28) as f64;

/// One hub of a corner's label.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub distance: f64,
    pub hub: u16,
    /// The corner's place in the hub's tree.
    pub node: u16,
    /// The next corner on the way to the hub. A hub's is itself.
    pub next: u16,
}

/// A corner in a tree of routes. The root is node 0, and each node comes just before its subtree.
#[derive(Clone, Copy, Debug, Default)]
pub struct TreeNode {
    pub corner: u16,
    pub parent: u16,
}

pub struct Hubs {
    /// For each corner, in the order of the hubs.
    pub labels: Vec<Vec<Label>>,
    pub trees: Vec<Box<[TreeNode]>>,
    /// Each hub's corner.
    pub corners: Vec<u16>,
}

impl Hubs {
    pub fn new(corners: usize) -> Self {
        Self { labels: vec![Vec::new(); corners], trees: Vec::new(), corners: Vec::new() }
    }

    /// Makes a corner the next hub, and returns how many corners it labels.
    pub fn add(&mut self, corner: u16, dijkstra: &mut Dijkstra) -> usize {
        let tree: Box<[TreeNode]> = dijkstra.uncovered_routes(corner, self);
        for (node, TreeNode { corner, parent }) in tree.iter().enumerate() {
            let label: &mut Vec<Label> = &mut self.labels[usize::from(*corner)];
            // Doubling would waste a third of the build's largest store.
            if label.len() == label.capacity() {
                label.reserve_exact(8 + label.len() / 4);
            }
            label.push(Label {
                distance: dijkstra.distances[usize::from(*corner)],
                hub: self.trees.len() as u16,
                node: node as u16,
                next: tree[usize::from(*parent)].corner,
            });
        }
        let size: usize = tree.len();
        self.trees.push(tree);
        self.corners.push(corner);
        size
    }
}

/// Dijkstra's search, which stops wherever a hub already gives the distance.
pub struct Dijkstra<'a> {
    /// How many labels and edges it has read.
    pub effort: u64,
    table: &'a Table,
    /// The corners' points, packed so that they stay in the cache.
    points: Vec<Point>,
    distances: Vec<f64>,
    /// For each corner, the place in `settled` of the one before it.
    parents: Vec<u16>,
    reached: Vec<u16>,
    settled: Vec<TreeNode>,
    root_to_hub: Vec<f64>,
    /// Distances as bits, which sort as the numbers do.
    queue: BinaryHeap<Reverse<(u64, u16)>>,
}

impl<'a> Dijkstra<'a> {
    pub fn new(table: &'a Table) -> Self {
        let corners: usize = table.links.len();
        Self {
            effort: 0,
            table,
            points: table.corners.slots.iter().map(|corner: &Corner| corner.point).collect(),
            distances: vec![f64::INFINITY; corners],
            parents: vec![0; corners],
            reached: Vec::new(),
            settled: Vec::new(),
            root_to_hub: vec![f64::INFINITY; corners],
            queue: BinaryHeap::new(),
        }
    }

    /// The tree of the shortest routes from `root`, which is no hub, that pass no hub.
    pub fn uncovered_routes(&mut self, root: u16, hubs: &Hubs) -> Box<[TreeNode]> {
        for corner in self.reached.drain(..) {
            self.distances[usize::from(corner)] = f64::INFINITY;
        }
        self.settled.clear();
        for label in &hubs.labels[usize::from(root)] {
            self.root_to_hub[usize::from(label.hub)] = label.distance;
        }
        self.reach(root, 0, 0.0);
        while let Some(Reverse((bits, corner))) = self.queue.pop() {
            let distance = f64::from_bits(bits);
            if distance == self.distances[usize::from(corner)]
                && !self.is_covered(&hubs.labels[usize::from(corner)], distance)
            {
                self.settle(corner, distance);
            }
        }
        for label in &hubs.labels[usize::from(root)] {
            self.root_to_hub[usize::from(label.hub)] = f64::INFINITY;
        }
        depth_first(&self.settled)
    }

    /// Whether some hub gives `distance` or less. The latest hubs are the nearest and likeliest.
    fn is_covered(&mut self, labels: &[Label], distance: f64) -> bool {
        let found: Option<usize> = labels.iter().rposition(|label: &Label| {
            self.root_to_hub[usize::from(label.hub)] + label.distance <= distance
        });
        self.effort += (labels.len() - found.unwrap_or(0)) as u64;
        found.is_some()
    }

    fn settle(&mut self, corner: u16, distance: f64) {
        let slots: &[Corner] = &self.table.corners.slots;
        let node: u16 = self.settled.len() as u16;
        let parent: u16 = self.parents[usize::from(corner)];
        self.settled.push(TreeNode { corner, parent });
        let here: &Corner = &slots[usize::from(corner)];
        let before: Point = slots[usize::from(self.settled[usize::from(parent)].corner)].point;
        let onward: TautCone = TautCone::at(here, before);
        self.effort += self.table.links[usize::from(corner)].len() as u64;
        for link in &self.table.links[usize::from(corner)] {
            let there: Point = self.points[link.corner()];
            if onward.reaches(there) {
                let offset: Vector = here.point.to(there);
                let steps: i64 = ((offset.dot(offset) as f64).sqrt() * LENGTH_STEPS + 0.5) as i64;
                self.reach(link.corner() as u16, node, distance + steps as f64 / LENGTH_STEPS);
            }
        }
    }

    fn reach(&mut self, corner: u16, parent: u16, distance: f64) {
        let best: &mut f64 = &mut self.distances[usize::from(corner)];
        if distance < *best {
            *best = distance;
            self.parents[usize::from(corner)] = parent;
            self.reached.push(corner);
            self.queue.push(Reverse((distance.to_bits(), corner)));
        }
    }
}

/// The size of each node's subtree, given that parents come before their children.
pub fn subtree_sizes(tree: &[TreeNode]) -> Vec<u16> {
    let mut sizes: Vec<u16> = vec![1; tree.len()];
    for node in (1..tree.len()).rev() {
        sizes[usize::from(tree[node].parent)] += sizes[node];
    }
    sizes
}

fn depth_first(tree: &[TreeNode]) -> Box<[TreeNode]> {
    let sizes: Vec<u16> = subtree_sizes(tree);
    let mut ordered: Box<[TreeNode]> = tree.into();
    // For each node, its new place and the place for its next child.
    let mut places: Vec<(u16, u16)> = vec![(0, 1); tree.len()];
    for (node, TreeNode { corner, parent }) in tree.iter().enumerate().skip(1) {
        let (parent_place, place): (u16, u16) = places[usize::from(*parent)];
        places[usize::from(*parent)].1 += sizes[node];
        places[node] = (place, place + 1);
        ordered[usize::from(place)] = TreeNode { corner: *corner, parent: parent_place };
    }
    ordered
}
