//! The meeting of two tiles' labels, which answers a query.

use super::routes::{Routes, Waypoint};
use super::tile::Tile;
use crate::geometry::{Point, Vector};
use crate::table::Table;
use crate::work::Work;

/// How many shared hubs are compared before the most promising is tried.
const BATCH: usize = 128;

/// The hub on a shortest route, and the nodes of its tree at which the two ends join it.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub hub: usize,
    pub nodes: [usize; 2],
}

/// The start or the goal of a query.
pub struct Endpoint<'a> {
    pub tile: Tile<'a>,
    pub point: Point,
    pub spot: u64,
}

/// A hub that both ends have.
#[derive(Clone, Copy, Default)]
struct Shared {
    /// No route through it is shorter.
    least: f32,
    hub: u16,
    entries: [u16; 2],
}

struct Weighing<'a> {
    table: &'a Table,
    routes: &'a Routes,
    ends: [&'a Endpoint<'a>; 2],
    shortest: f64,
    best: Option<Meeting>,
}

/// Tries the most promising hub first, so that few of the others need to be tried at all.
pub fn meet(table: &Table, routes: &Routes, from: &Endpoint, to: &Endpoint) -> Option<Meeting> {
    let mut weighing =
        Weighing { table, routes, ends: [from, to], shortest: f64::INFINITY, best: None };
    let mut batch: [Shared; BATCH] = [Shared::default(); BATCH];
    let mut count: usize = 0;
    from.tile.share(&to.tile, |hub: usize, [own, others]: [usize; 2]| {
        if count == BATCH {
            weighing.try_hubs(&batch);
            count = 0;
        }
        let least: f32 = from.tile.least_distance(own) + to.tile.least_distance(others);
        batch[count] = Shared { least, hub: hub as u16, entries: [own as u16, others as u16] };
        count += 1;
    });
    weighing.try_hubs(&batch[..count]);
    weighing.best
}

impl Weighing<'_> {
    fn try_hubs(&mut self, hubs: &[Shared]) {
        let Some(first) = hubs.iter().min_by_key(|shared: &&Shared| shared.least.to_bits()) else {
            return;
        };
        self.try_hub(first);
        for shared in hubs {
            if f64::from(shared.least) < self.shortest && shared.hub != first.hub {
                self.try_hub(shared);
            }
        }
    }

    fn try_hub(&mut self, shared: &Shared) {
        let hub: usize = shared.hub.into();
        let [own, others]: [usize; 2] = shared.entries.map(usize::from);
        let tree: &[Waypoint] = self.routes.tree(hub);
        let (there, from): (f64, usize) = self.way_to(tree, self.ends[0], own);
        if there + f64::from(self.ends[1].tile.least_distance(others)) < self.shortest {
            let (back, to): (f64, usize) = self.way_to(tree, self.ends[1], others);
            if there + back < self.shortest {
                (self.shortest, self.best) =
                    (there + back, Some(Meeting { hub, nodes: [from, to] }));
            }
        }
    }

    /// The length of the best way from an end to a hub, infinite if it has none, and its node.
    #[inline(always)]
    fn way_to(&self, tree: &[Waypoint], end: &Endpoint, entry: usize) -> (f64, usize) {
        let mut best: (f64, usize) = (f64::INFINITY, 0);
        for way in end.tile.first_way(entry)..end.tile.first_way(entry + 1) {
            if let Some((node, view)) = end.tile.way(way)
                && (view.surely | view.doubtful) & end.spot != 0
                && let Some(waypoint) = tree.get(node)
            {
                let corner: Point = self.routes.corners[usize::from(waypoint.corner)];
                let offset: Vector = end.point.to(corner);
                let length: f64 = (offset.dot(offset) as f64).sqrt() + f64::from(waypoint.distance);
                if length < best.0 && (view.surely & end.spot != 0 || self.sees(end.point, corner))
                {
                    best = (length, node);
                }
            }
        }
        best
    }

    #[inline(never)]
    fn sees(&self, point: Point, corner: Point) -> bool {
        point != corner && self.table.joins(point, corner, &mut Work(0))
    }
}
