//! The directions that are still lit in one quarter of a corner's view.
//!
//! Here x is depth and y is offset. A slope is one division of integers that an `f64` holds exactly,
//! and unequal slopes differ by at least 2^-42, so comparing them is exact.

use alloc::vec::Vec;

use crate::geometry::{Vector, Wedge};

/// A range of slopes, ends included.
#[derive(Clone, Copy)]
pub struct Beam {
    pub low: f64,
    pub high: f64,
}

impl Beam {
    /// The least and the greatest offset that the beam lights at a depth above 0.
    #[inline]
    pub fn offsets_at(&self, depth: i64) -> (i64, i64) {
        let depth: f64 = depth as f64;
        let nearest = |slope: f64| -> i64 { (slope * depth + depth + 0.5) as i64 - depth as i64 };
        let low: i64 = nearest(self.low);
        let high: i64 = nearest(self.high);
        (
            low + i64::from((low as f64 / depth) < self.low),
            high - i64::from(high as f64 / depth > self.high),
        )
    }
}

#[derive(Default)]
pub struct Shadows {
    /// In ascending order.
    pub beams: Vec<Beam>,
    /// The walls whose shadows are not yet whole, each as the wedge between its ends.
    walls: Vec<Wedge>,
}

impl Shadows {
    /// Lights the directions in which a line only brushes `solid`, other than along its sides.
    pub fn reset(&mut self, solid: Wedge) {
        self.walls.clear();
        self.beams.clear();
        self.beams.push(Beam { low: -1.0, high: 1.0 });
        if let Some((low, high)) = slopes(solid) {
            shade(&mut self.beams, low, high);
        }
        if let Some((low, high)) = slopes(Wedge { first: -solid.first, last: -solid.last }) {
            shade(&mut self.beams, low.next_up(), high.next_down());
        }
    }

    pub fn add_wall(&mut self, ends: Wedge) {
        self.walls.push(ends);
    }

    /// Shades what lies behind the parts of the walls that are less deep than `depth`. A ray that
    /// only touches a wall's end is shaded too: the corner there serves the points beyond.
    pub fn advance_to(&mut self, depth: i64) {
        self.walls.retain(|wall: &Wedge| {
            let Wedge { first, last } = *wall;
            if first.x.min(last.x) >= depth {
                return true;
            }
            let Some((mut low, mut high)) = slopes(*wall) else { return false };
            let along: Vector = last - first;
            let cut = || -> f64 {
                (first.y * along.x + along.y * (depth - first.x)) as f64 / (along.x * depth) as f64
            };
            if last.x >= depth {
                high = cut().next_down();
            } else if first.x >= depth {
                low = cut().next_up();
            }
            shade(&mut self.beams, low, high);
            first.x.max(last.x) >= depth
        });
    }
}

/// The slopes of the part of a convex wedge that lies ahead, if any does.
fn slopes(wedge: Wedge) -> Option<(f64, f64)> {
    let slope = |side: Vector, behind: f64| -> f64 {
        if side.x > 0 { side.y as f64 / side.x as f64 } else { behind }
    };
    (wedge.first.x > 0 || wedge.last.x > 0)
        .then(|| (slope(wedge.first, f64::NEG_INFINITY), slope(wedge.last, f64::INFINITY)))
}

/// Takes the slopes from `low` to `high`, ends included, out of the beams.
fn shade(beams: &mut Vec<Beam>, low: f64, high: f64) {
    let mut index: usize = beams.partition_point(|beam: &Beam| beam.high < low);
    while let Some(&beam) = beams.get(index).filter(|beam: &&Beam| beam.low <= high) {
        let below = Beam { high: low.next_down(), ..beam };
        let above = Beam { low: high.next_up(), ..beam };
        match (beam.low < low, high < beam.high) {
            (true, true) => {
                beams[index] = below;
                return beams.insert(index + 1, above);
            }
            (false, true) => return beams[index] = above,
            (true, false) => {
                beams[index] = below;
                index += 1;
            }
            (false, false) => _ = beams.remove(index),
        }
    }
}
