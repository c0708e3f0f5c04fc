//! The order in which corners become hubs, which decides how small the labels are.
//!
//! The best next hub is the corner on the most shortest routes that have none yet. Each round
//! samples such routes and takes hubs greedily, until too few of the sample are left to judge by.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;

use rayon::prelude::*;

use super::hubs::{Dijkstra, Hubs, TreeNode, subtree_sizes};
use crate::table::Table;

/// Labelling is given up past this many hubs in all the labels together.
const MOST_LABELS: usize = 24_000_000;
/// Or when one round reads this many labels and edges. A field of scattered specks does that: it
/// has no narrow places for hubs, and would take minutes.
const MOST_EFFORT_PER_ROUND: u64 = 150_000_000;
const SAMPLED_ROUTES_PER_CORNER: usize = 10;
/// A round ends when only one in this many of its routes still lacks a hub.
const THINNING: usize = 3;
/// Trees vote in groups, and a corner's best group is ignored: it may just be near a root.
const GROUPS: usize = 8;
const FIRST_TREES: usize = 16;

/// Labels every corner, or gives up. `report` is told how far it is, and out of what.
pub fn choose_hubs(table: &Table, mut report: impl FnMut(usize, usize)) -> Option<Hubs> {
    let corners: usize = table.links.len();
    let mut hubs = Hubs::new(corners);
    let mut dijkstra = Dijkstra::new(table);
    let mut waiting: Vec<u16> = (0..corners as u16).collect();
    let mut labels: usize = 0;
    let mut round: u64 = 0;
    while !waiting.is_empty() {
        round += 1;
        dijkstra.effort = 0;
        waiting.sort_by_cached_key(|corner: &u16| scrambled(u64::from(*corner) << 32 | round));
        let mut sample: Sample = Sample::take(table, &hubs, &waiting);
        let enough: usize = sample.uncovered / THINNING;
        let mut best: BinaryHeap<(u32, u16)> =
            waiting.iter().map(|corner: &u16| (sample.score(*corner), *corner)).collect();
        while sample.uncovered > enough
            && let Some((score, corner)) = best.pop()
        {
            if sample.score(corner) < score {
                best.push((sample.score(corner), corner));
                continue;
            }
            sample.cover(corner);
            labels += hubs.add(corner, &mut dijkstra);
            if labels > MOST_LABELS || dijkstra.effort > MOST_EFFORT_PER_ROUND {
                return None;
            }
            // The first hubs take far the longest.
            report((hubs.trees.len() * corners).isqrt(), corners);
        }
        waiting = best.into_iter().map(|(_, corner): (u32, u16)| corner).collect();
    }
    Some(hubs)
}

fn scrambled(number: u64) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let spread: u64 = number.wrapping_mul(ODD);
    (spread ^ spread >> 32).wrapping_mul(ODD)
}

struct SampledTree {
    nodes: Box<[TreeNode]>,
    sizes: Vec<u16>,
    /// For each node, how many routes through it still lack a hub.
    uncovered: Vec<u16>,
}

struct Sample {
    trees: Vec<SampledTree>,
    /// For each corner, the trees that hold it and where.
    places: Vec<Vec<(u16, u16)>>,
    votes: Vec<[u32; GROUPS]>,
    uncovered: usize,
}

impl Sample {
    fn take(table: &Table, hubs: &Hubs, mut roots: &[u16]) -> Self {
        let corners: usize = table.links.len();
        let mut sample = Self {
            trees: Vec::new(),
            places: vec![Vec::new(); corners],
            votes: vec![[0; GROUPS]; corners],
            uncovered: 0,
        };
        while !roots.is_empty() && sample.uncovered < corners * SAMPLED_ROUTES_PER_CORNER {
            let batch: &[u16];
            (batch, roots) =
                roots.split_at(FIRST_TREES.max(sample.trees.len() / 4).min(roots.len()));
            let trees: Vec<Box<[TreeNode]>> = (batch.par_iter())
                .map_init(
                    || Dijkstra::new(table),
                    |dijkstra: &mut Dijkstra, root: &u16| dijkstra.uncovered_routes(*root, hubs),
                )
                .collect();
            trees.into_iter().for_each(|nodes: Box<[TreeNode]>| sample.add(nodes));
        }
        sample
    }

    fn add(&mut self, nodes: Box<[TreeNode]>) {
        let tree: usize = self.trees.len();
        let sizes: Vec<u16> = subtree_sizes(&nodes);
        for (node, TreeNode { corner, .. }) in nodes.iter().enumerate() {
            self.places[usize::from(*corner)].push((tree as u16, node as u16));
            self.votes[usize::from(*corner)][tree % GROUPS] += u32::from(sizes[node]);
        }
        self.uncovered += nodes.len();
        self.trees.push(SampledTree { nodes, uncovered: sizes.clone(), sizes });
    }

    fn score(&self, corner: u16) -> u32 {
        let votes: [u32; GROUPS] = self.votes[usize::from(corner)];
        votes.into_iter().sum::<u32>() - votes.into_iter().fold(0, u32::max)
    }

    /// Takes the routes through a new hub out of the sample.
    fn cover(&mut self, corner: u16) {
        for (tree, node) in core::mem::take(&mut self.places[usize::from(corner)]) {
            let group = usize::from(tree) % GROUPS;
            let SampledTree { nodes, sizes, uncovered } = &mut self.trees[usize::from(tree)];
            let mut node: usize = node.into();
            let routes: u16 = uncovered[node];
            if routes == 0 {
                continue;
            }
            self.uncovered -= usize::from(routes);
            for below in node..node + usize::from(sizes[node]) {
                let lost: u16 = core::mem::take(&mut uncovered[below]);
                self.votes[usize::from(nodes[below].corner)][group] -= u32::from(lost);
            }
            while node != 0 {
                node = nodes[node].parent.into();
                uncovered[node] -= routes;
                self.votes[usize::from(nodes[node].corner)][group] -= u32::from(routes);
            }
        }
    }
}
