//! For each hub, the tree of the shortest routes to it, as queries read it.

use alloc::vec;
use alloc::vec::Vec;

use super::hubs::{Hubs, Label, TreeNode};
use crate::geometry::Point;
use crate::uneven::curve::curve_place;

/// The first hubs are in most labels wherever they lie. A later one is only in those around it.
const FAR_FLUNG_HUBS: usize = 128;

/// A corner in a hub's tree. The hub is node 0, and each other node comes after its parent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Waypoint {
    pub corner: u16,
    pub parent: u16,
    /// To the hub.
    pub distance: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Routes {
    pub corners: Vec<Point>,
    pub waypoints: Vec<Waypoint>,
    /// Where each hub's tree begins in `waypoints`, and where the last ends.
    pub starts: Vec<u32>,
}

impl Routes {
    /// Returns each hub's number too. Neighbours get close numbers, so a tile's hubs fill few words.
    pub fn of(hubs: &Hubs, corners: Vec<Point>) -> (Self, Vec<u16>) {
        let mut order: Vec<usize> = (0..hubs.trees.len()).collect();
        order.sort_by_cached_key(|hub: &usize| {
            let class: u32 = (hub / FAR_FLUNG_HUBS).checked_ilog(8).map_or(0, |power| power + 1);
            (class, curve_place(corners[usize::from(hubs.corners[*hub])]))
        });
        let mut numbers: Vec<u16> = vec![0; order.len()];
        let mut starts: Vec<u32> = vec![0];
        for (number, &hub) in order.iter().enumerate() {
            numbers[hub] = number as u16;
            starts.push(starts[number] + hubs.trees[hub].len() as u32);
        }
        let mut waypoints: Vec<Waypoint> = vec![Waypoint::default(); starts[order.len()] as usize];
        for &Label { distance, hub, node, .. } in hubs.labels.iter().flatten() {
            let (hub, node): (usize, usize) = (hub.into(), node.into());
            let TreeNode { corner, parent } = hubs.trees[hub][node];
            waypoints[starts[usize::from(numbers[hub])] as usize + node] =
                Waypoint { corner, parent, distance: distance as f32 };
        }
        starts.shrink_to_fit();
        (Self { corners, waypoints, starts }, numbers)
    }

    /// Whether every climb reaches its hub through real corners. `starts` must ascend to the end.
    pub fn is_sound(&self) -> bool {
        (0..self.starts.len()).all(|hub: usize| {
            self.tree(hub).iter().enumerate().all(|(node, waypoint): (usize, &Waypoint)| {
                usize::from(waypoint.corner) < self.corners.len()
                    && usize::from(waypoint.parent) < node.max(1)
                    && waypoint.distance >= 0.0
            })
        })
    }

    /// Empty if there is no such hub.
    #[inline(always)]
    pub fn tree(&self, hub: usize) -> &[Waypoint] {
        match self.starts.get(hub..hub + 2) {
            Some(&[start, end]) => &self.waypoints[start as usize..end as usize],
            _ => &[],
        }
    }

    /// Appends the corners from a node of a hub's tree up to the hub.
    pub fn climb(&self, hub: usize, mut node: usize, route: &mut Vec<Point>) {
        let tree: &[Waypoint] = self.tree(hub);
        loop {
            let Waypoint { corner, parent, .. } = tree[node];
            route.push(self.corners[usize::from(corner)]);
            if node == 0 {
                return;
            }
            node = parent.into();
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&self.corners[..])
            + size_of_val(&self.waypoints[..])
            + size_of_val(&self.starts[..])
    }
}
