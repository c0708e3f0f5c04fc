//! Merges the labels of the corners that a tile sees, and drops every way that no spot needs.

use alloc::vec;
use alloc::vec::Vec;
use core::array;

use super::hubs::{Hubs, Label};
use super::spots::{SPOTS_PER_TILE, Spots};
use super::taut::TautCone;
use super::tile::{Exit, Format, View};
use super::view::Visibility;
use crate::corner::Corner;
use crate::geometry::{Point, Rectangle, Vector};

const UNUSED: u16 = u16::MAX;
/// A margin for rounding: one length is shorter than another only if it still is when scaled by this.
const CLEARLY: f32 = 1.0 + 2e-6;

/// One distance for each spot. Loops over these compile to vector instructions.
type Distances = [f32; SPOTS_PER_TILE];
const NOWHERE: Distances = [f32::INFINITY; SPOTS_PER_TILE];

/// Bounds on the distance from each spot to a corner in its view.
struct DistanceBounds {
    least: Distances,
    most: Distances,
}

#[derive(Clone, Copy)]
struct Way {
    /// From the exit to the hub.
    distance: f32,
    /// The corner through which it leaves the tile, as a place in the list of visibilities.
    exit: u16,
    /// The exit's place in the hub's tree.
    node: u16,
}

#[derive(Clone, Copy)]
struct Candidate {
    hub: u16,
    way: Way,
}

pub struct TileBuilder<'a> {
    corners: &'a [Corner],
    hubs: &'a Hubs,
    /// What each hub is called in a finished index.
    numbers: &'a [u16],
    spots: &'a Spots,
    /// One for each visibility.
    bounds: Vec<DistanceBounds>,
    candidates: Vec<Candidate>,
    /// For each hub, its place in `enough`.
    places: Vec<u16>,
    /// For the hubs in play, a distance from each spot that is known to be enough.
    enough: Vec<Distances>,
}

impl<'a> TileBuilder<'a> {
    pub fn new(
        corners: &'a [Corner],
        hubs: &'a Hubs,
        numbers: &'a [u16],
        spots: &'a Spots,
    ) -> Self {
        Self {
            corners,
            hubs,
            numbers,
            spots,
            bounds: Vec::new(),
            candidates: Vec::new(),
            places: vec![UNUSED; corners.len()],
            enough: Vec::new(),
        }
    }

    /// A spot that surely sees no corner is not served: nothing could be pruned for it.
    pub fn build(&mut self, tile: usize, visibilities: &[Visibility]) -> Vec<u8> {
        let served: u64 =
            visibilities.iter().fold(0, |spots: u64, seen: &Visibility| spots | seen.surely);
        let extent: Rectangle = self.spots.extent(tile);
        self.bounds.clear();
        self.candidates.clear();
        self.enough.clear();
        if served == 0 {
            return self.pack(visibilities, served);
        }
        self.places.fill(UNUSED);
        for visibility in visibilities {
            self.bounds.push(self.distance_bounds(visibility, extent.min, served));
            self.gather(usize::from(visibility.corner), &extent);
        }
        self.drop_longer_ways();
        self.candidates.sort_by_key(|candidate: &Candidate| candidate.hub);
        self.drop_bypassed_hubs();
        self.pack(visibilities, served)
    }

    fn distance_bounds(
        &self,
        visibility: &Visibility,
        tile_corner: Point,
        served: u64,
    ) -> DistanceBounds {
        let side: f32 = (1 << self.spots.shift) as f32;
        let half: f32 = (side - 1.0) / 2.0;
        let offset: Vector = self.corners[usize::from(visibility.corner)].point.to(tile_corner);
        let distances = |spots: u64, margin: f32| -> Distances {
            let gap = |start: i64, steps: usize| -> f32 {
                ((start as f32 + steps as f32 * side + half).abs() + margin).max(0.0)
            };
            array::from_fn(|spot: usize| {
                let across: f32 = gap(offset.x, spot % 8);
                let down: f32 = gap(offset.y, spot / 8);
                let distance: f32 = (across * across + down * down).sqrt();
                if spots >> spot & 1 == 1 { distance } else { f32::INFINITY }
            })
        };
        let most: Distances = distances(visibility.surely, half);
        let least: Distances = if self.spots.are_points() {
            most
        } else {
            distances(visibility.maybe & served, -half)
        };
        DistanceBounds { least, most }
    }

    /// Takes in the ways through the latest visibility's corner that can be taut.
    fn gather(&mut self, corner: usize, extent: &Rectangle) {
        let exit: usize = self.bounds.len() - 1;
        for &Label { distance, hub, node, next } in &self.hubs.labels[corner] {
            let next: Point = self.corners[usize::from(next)].point;
            if !TautCone::at(&self.corners[corner], next).may_reach(extent) {
                continue;
            }
            let place: &mut u16 = &mut self.places[usize::from(hub)];
            if *place == UNUSED {
                *place = self.enough.len() as u16;
                self.enough.push(NOWHERE);
            }
            let way = Way { distance: distance as f32, exit: exit as u16, node };
            lower(&mut self.enough[usize::from(*place)], &self.bounds[exit].most, way.distance);
            self.candidates.push(Candidate { hub, way });
        }
    }

    fn drop_longer_ways(&mut self) {
        self.candidates.retain(|Candidate { hub, way }: &Candidate| {
            let enough: &Distances = &self.enough[usize::from(self.places[usize::from(*hub)])];
            is_ever_within(&self.bounds[usize::from(way.exit)].least, way.distance, enough)
        });
    }

    /// A hub is no use to a spot whose shortest route to it passes an earlier hub.
    fn drop_bypassed_hubs(&mut self) {
        let nearest: Vec<f32> = self.enough.iter().map(least).collect();
        for ways in
            self.candidates.chunk_by(|one: &Candidate, other: &Candidate| one.hub == other.hub)
        {
            let hub: usize = ways[0].hub.into();
            let place: usize = self.places[hub].into();
            let mut own: Distances = NOWHERE;
            for Candidate { way, .. } in ways {
                lower(&mut own, &self.bounds[usize::from(way.exit)].least, way.distance);
            }
            let farthest: f32 =
                own.into_iter().filter(|length| length.is_finite()).fold(0.0, f32::max);
            let mut enough: Distances = self.enough[place];
            for label in &self.hubs.labels[usize::from(self.hubs.corners[hub])] {
                let earlier: usize = self.places[usize::from(label.hub)].into();
                let onward: f32 = label.distance as f32;
                if nearest.get(earlier).is_some_and(|nearest: &f32| nearest + onward < farthest) {
                    let through: &Distances = &self.enough[earlier];
                    let margin: f32 = farthest * (CLEARLY - 1.0);
                    lower(&mut enough, through, onward + margin);
                }
            }
            self.enough[place] = enough;
        }
        self.drop_longer_ways();
    }

    fn pack(&self, visibilities: &[Visibility], served: u64) -> Vec<u8> {
        let nearest: Vec<f32> = self.bounds.iter().map(|bounds| least(&bounds.least)).collect();
        let exit = |Candidate { hub, way }: &Candidate| -> Exit {
            let Visibility { surely, maybe, .. } = visibilities[usize::from(way.exit)];
            let doubtful: u64 = if self.spots.are_points() { 0 } else { maybe & served & !surely };
            Exit {
                hub: self.numbers[usize::from(*hub)],
                node: way.node,
                view: View { surely, doubtful },
                least_distance: (nearest[usize::from(way.exit)] + way.distance) / CLEARLY,
            }
        };
        let format: Format = Format::new(self.corners.len(), self.spots.are_points());
        format.pack(served, &mut self.candidates.iter().map(exit).collect::<Vec<Exit>>())
    }
}

/// Lowers each of `distances` to `first` plus `rest`, where that is less.
#[inline]
fn lower(distances: &mut Distances, first: &Distances, rest: f32) {
    for (distance, first) in distances.iter_mut().zip(first) {
        *distance = if first + rest < *distance { first + rest } else { *distance };
    }
}

/// Whether `first` plus `rest` is, for some spot, finite and no more than `enough`.
#[inline]
fn is_ever_within(first: &Distances, rest: f32, enough: &Distances) -> bool {
    // Infinity less infinity compares as false.
    first.iter().zip(enough).fold(false, |ever: bool, (first, enough): (&f32, &f32)| {
        ever | (first + rest - enough <= 0.0)
    })
}

/// Distances are never negative, so their bits sort as they do, and integers vectorise.
fn least(distances: &Distances) -> f32 {
    let bits = distances.iter().map(|distance: &f32| distance.to_bits() as i32);
    f32::from_bits(bits.fold(i32::MAX, i32::min) as u32)
}
