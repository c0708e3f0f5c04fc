//! The label of one tile, and the meeting of two labels that answers a query.

use alloc::boxed::Box;

use crate::geometry::{Point, Vector};
use crate::scene::Scene;
use crate::sight::Sight;
use crate::work::Work;

/// A corner that the tile sees, through which routes leave it.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub point: Point,
    /// The spots that see it from every point.
    pub surely: u64,
}

/// One way to a hub.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    /// From the exit to the hub.
    pub distance: f32,
    pub exit: u16,
    /// The exit's place in the hub's tree.
    pub node: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct HubEntry {
    /// No point of the tile is nearer to the hub.
    pub least_distance: f32,
    /// Its ways end where the next entry's begin.
    pub first_way: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Tile {
    /// The spots that the label serves.
    pub served: u64,
    /// One bit for each hub of the scene, set for those in the label.
    pub hub_bits: Box<[u64]>,
    /// How many bits are set before each word of `hub_bits`.
    pub hubs_before: Box<[u16]>,
    /// One for each bit set, and one more to end the last.
    pub hubs: Box<[HubEntry]>,
    pub ways: Box<[Way]>,
    pub exits: Box<[Exit]>,
    /// For each exit, the spots in which only a trace can tell. Empty where spots are points.
    pub doubtful: Box<[u64]>,
}

impl Tile {
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.hub_bits)
            + size_of_val(&*self.hubs_before)
            + size_of_val(&*self.hubs)
            + size_of_val(&*self.ways)
            + size_of_val(&*self.exits)
            + size_of_val(&*self.doubtful)
    }

    #[inline]
    pub fn end<'a>(&'a self, scene: &'a Scene, point: Point, spot: u64) -> Option<Endpoint<'a>> {
        (self.served & spot != 0).then_some(Endpoint { tile: self, scene, point, spot })
    }

    #[inline]
    fn entry_of(&self, hub: usize) -> usize {
        let earlier: u64 = self.hub_bits[hub / 64] & ((1 << (hub % 64)) - 1);
        usize::from(self.hubs_before[hub / 64]) + earlier.count_ones() as usize
    }
}

/// The hub on a shortest route, and the nodes of its tree at which the two ends join it.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub hub: usize,
    pub nodes: [u16; 2],
}

/// The start or the goal of a query.
pub struct Endpoint<'a> {
    tile: &'a Tile,
    scene: &'a Scene,
    point: Point,
    spot: u64,
}

impl Endpoint<'_> {
    pub fn shared_hubs(&self, other: &Self) -> usize {
        self.shared_bits(other).map(|bits: u64| bits.count_ones() as usize).sum()
    }

    /// Tries the most promising hub first, so that few of the others need to be tried at all.
    pub fn meet(&self, other: &Self) -> Option<Meeting> {
        const BATCH: usize = 128;
        let mut best: (f64, Option<Meeting>) = (f64::INFINITY, None);
        let mut batch: [(f32, u16); BATCH] = [(0.0, 0); BATCH];
        let mut count: usize = 0;
        for (word, mut bits) in self.shared_bits(other).enumerate() {
            if count + 64 > BATCH {
                self.try_hubs(other, &batch[..core::mem::take(&mut count)], &mut best);
            }
            while bits != 0 {
                let hub: usize = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let least =
                    |end: &Self| -> f32 { end.tile.hubs[end.tile.entry_of(hub)].least_distance };
                batch[count] = (least(self) + least(other), hub as u16);
                count += 1;
            }
        }
        self.try_hubs(other, &batch[..count], &mut best);
        best.1
    }

    fn shared_bits(&self, other: &Self) -> impl Iterator<Item = u64> {
        let own: &[u64] = &self.tile.hub_bits;
        let others: &[u64] = &other.tile.hub_bits;
        own.iter().zip(others).map(|(own, others): (&u64, &u64)| own & others)
    }

    fn try_hubs(&self, other: &Self, hubs: &[(f32, u16)], best: &mut (f64, Option<Meeting>)) {
        let Some(first) = hubs.iter().min_by_key(|(least, _): &&(f32, u16)| least.to_bits()) else {
            return;
        };
        let mut try_hub = |(least, hub): &(f32, u16)| {
            if f64::from(*least) < best.0 {
                let hub = usize::from(*hub);
                let ((there, from), (back, to)): ((f64, u16), (f64, u16)) =
                    (self.way_to(hub), other.way_to(hub));
                if there + back < best.0 {
                    *best = (there + back, Some(Meeting { hub, nodes: [from, to] }));
                }
            }
        };
        try_hub(first);
        hubs.iter().filter(|(_, hub): &&(f32, u16)| *hub != first.1).for_each(try_hub);
    }

    /// The length of the best way from this point to a hub, infinite if it has none, and its node.
    #[inline]
    fn way_to(&self, hub: usize) -> (f64, u16) {
        let tile: &Tile = self.tile;
        let entry: usize = self.tile.entry_of(hub);
        let mut best: (f64, u16) = (f64::INFINITY, 0);
        for way in
            &tile.ways[tile.hubs[entry].first_way as usize..tile.hubs[entry + 1].first_way as usize]
        {
            let exit: &Exit = &tile.exits[usize::from(way.exit)];
            let offset: Vector = self.point.to(exit.point);
            let length: f64 = (offset.dot(offset) as f64).sqrt() + f64::from(way.distance);
            if length < best.0 && (exit.surely & self.spot != 0 || self.proves_in_sight(way.exit)) {
                best = (length, way.node);
            }
        }
        best
    }

    #[inline]
    fn proves_in_sight(&self, exit: u16) -> bool {
        let exit: usize = exit.into();
        self.tile.doubtful.get(exit).is_some_and(|spots: &u64| spots & self.spot != 0)
            && self.point != self.tile.exits[exit].point
            && self.scene.joins(self.point, self.tile.exits[exit].point, &mut Work(0))
    }
}
