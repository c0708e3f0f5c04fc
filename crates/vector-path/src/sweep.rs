//! Finds the corners that a point may see, at a cost that follows what is in view.
//!
//! The view is cut into four quarters around the axes. Each is walked outward, one column of cells
//! at a time, keeping the ranges of slope that no wall has shaded yet. Only cells in those gaps are
//! read. The result is a short list of candidates, each of which still needs an exact trace.
//!
//! A gap is dropped once it has no width. Whatever lies on that one ray is behind a corner that the
//! ray grazes, and a route reaches it through that corner at no extra length.

use alloc::vec::Vec;
use core::ops::Range;

use crate::corner::{Corner, Corners};
use crate::geometry::{COORDINATE_LIMIT, Point, Rectangle, Vector, Wedge};
use crate::length::Length;
use crate::scene::Scene;
use crate::sight::Sight;
use crate::wall::Wall;
use crate::work::{Work, price};

/// Offsets are below 2^21, so with this many fraction bits no two slopes round alike.
const SLOPE_BITS: u32 = 42;
/// Just past the diagonal, so that a ray along it keeps a gap on its outer side.
const SLOPE_LIMIT: i64 = (1 << SLOPE_BITS) + 1;
/// A shadow that would make more gaps is ignored, which costs only some extra candidates.
const MOST_GAPS: usize = 96;
/// The same holds for further outlines through the origin. Each makes at most three blinds.
const MOST_OUTLINES: usize = 2;
pub(crate) const QUARTERS: usize = 4;
pub(crate) const AXES: [Vector; QUARTERS] =
    [Vector { x: 1, y: 0 }, Vector { x: 0, y: 1 }, Vector { x: -1, y: 0 }, Vector { x: 0, y: -1 }];

#[derive(Clone, Copy, Debug)]
struct Gap {
    low: i64,
    high: i64,
}

/// A resumable sweep. Inside a quarter, x is depth along its axis and y is offset to the left.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sweep {
    pub origin: Point,
    /// Convex wedges that are not looked into.
    pub blinds: Vec<Wedge>,
    pub quarters: Range<usize>,
    axis: Vector,
    /// The depth at which the next column begins.
    near: i64,
    /// In ascending order.
    gaps: Vec<Gap>,
    column: Vec<u32>,
}

impl Sweep {
    pub const MOST_BLINDS: usize = 3 * MOST_OUTLINES;

    /// Makes room for any sweep from a point of the scene.
    pub fn reserve(&mut self, scene: &Scene, work: &mut Work) {
        if self.gaps.capacity() == 0 {
            work.charge_each(2, price::ALLOCATE);
        }
        self.start(self.origin, 0..0);
        self.column.clear();
        self.gaps.reserve(MOST_GAPS);
        self.column.reserve(scene.layout.columns.max(scene.layout.rows) as usize);
        self.blinds.reserve(Self::MOST_BLINDS);
    }

    /// Looks into one quarter from a free point.
    pub fn start_at_point(&mut self, scene: &impl Sight, origin: Point, quarter: usize) {
        self.start(origin, quarter..quarter + 1);
        for wedge in scene.wedges_at(origin).take(MOST_OUTLINES) {
            self.blind(wedge);
        }
    }

    pub fn least_detour(&self, goal: Point) -> Length {
        least_detour(self.turned(self.origin.to(goal)), self.near)
    }

    /// Looks along a corner's tangents, over half the circle: of two corners, one finds the other.
    pub fn start_at_corner(&mut self, corner: &Corner) {
        self.start(corner.point, 0..QUARTERS / 2);
        self.blinds.push(corner.solid);
        self.blinds.push(Wedge { first: -corner.solid.first, last: -corner.solid.last });
    }

    /// Leaves out the directions that pass well clear of `region`.
    pub fn look_only_toward(&mut self, region: Rectangle) {
        let wider: Rectangle = region.grown(1);
        if wider.contains(self.origin) {
            return;
        }
        let view: Wedge = Wedge::toward(self.origin, &wider.vertices());
        self.blind(Wedge { first: view.last, last: view.first });
    }

    /// Takes one step, which may add candidates: corners in view that are tangent to the line from
    /// the origin. False when there was no step left to take.
    #[inline(always)]
    pub fn step(
        &mut self,
        scene: &Scene,
        corners: &Corners,
        candidates: &mut Vec<u32>,
        work: &mut Work,
    ) -> bool {
        if !self.gaps.is_empty() {
            self.read_column(scene, corners, candidates, work);
        } else if let Some(quarter) = self.quarters.next() {
            self.open_quarter(AXES[quarter], work);
        } else {
            return false;
        }
        true
    }

    /// Whether the next step, if there is one, opens another quarter.
    #[inline(always)]
    pub fn is_between_quarters(&self) -> bool {
        self.gaps.is_empty()
    }

    /// Looks no further into this quarter.
    pub fn end_quarter(&mut self) {
        self.gaps.clear();
    }

    fn start(&mut self, origin: Point, quarters: Range<usize>) {
        self.origin = origin;
        self.quarters = quarters;
        self.blinds.clear();
        self.gaps.clear();
    }

    fn blind(&mut self, mut wedge: Wedge) {
        while !wedge.is_convex() {
            self.blinds.push(Wedge { first: wedge.first, last: wedge.first.turned_left() });
            wedge.first = wedge.first.turned_left();
        }
        self.blinds.push(wedge);
    }

    #[inline(never)]
    fn open_quarter(&mut self, axis: Vector, work: &mut Work) {
        work.charge(price::SWEEP_QUARTER);
        self.axis = axis;
        self.near = 0;
        self.gaps.push(Gap { low: -SLOPE_LIMIT, high: SLOPE_LIMIT });
        for index in 0..self.blinds.len() {
            work.charge(price::SWEEP_BLIND);
            let blind: Wedge = self.blinds[index];
            self.shade(self.turned(blind.first), self.turned(blind.last));
        }
    }

    #[inline(always)]
    fn turned(&self, offset: Vector) -> Vector {
        Vector { x: self.axis.dot(offset), y: self.axis.cross(offset) }
    }

    #[inline(never)]
    fn read_column(
        &mut self,
        scene: &Scene,
        corners: &Corners,
        candidates: &mut Vec<u32>,
        work: &mut Work,
    ) {
        work.charge(price::SWEEP_COLUMN + self.gaps.len() as u64 * price::SWEEP_GAP);
        let (far, is_last): (i64, bool) = self.list_column(scene);
        let column: Vec<u32> = core::mem::take(&mut self.column);
        for cell in &column {
            let cell: &[u32] = corners.cells.get(*cell as usize);
            work.charge(price::SWEEP_CELL + cell.len() as u64 * price::SWEEP_CORNER);
            for index in cell {
                let corner: &Corner = &corners.slots[*index as usize];
                if corner.is_tangent_to(self.origin) && self.is_in_gap(corner.point, work) {
                    candidates.push(*index);
                }
            }
        }
        if is_last {
            self.gaps.clear();
        } else {
            self.shade_column(scene, &column, far, work);
        }
        self.column = column;
        self.near = far + 1;
    }

    /// Lists the next column's cells that lie in a gap. Returns its greatest depth, and whether the
    /// bounds end there.
    #[inline(always)]
    fn list_column(&mut self, scene: &Scene) -> (i64, bool) {
        let shift: u32 = scene.layout.shift;
        let place: Vector = scene.layout.origin.to(self.origin);
        let size: Vector = scene.bounds().min.to(scene.bounds().max);
        let columns: i64 = scene.layout.columns.into();
        let ((start, end, stride), (across, breadth, lane_stride)): (
            (i64, i64, i64),
            (i64, i64, i64),
        ) = if self.axis.y == 0 {
            ((place.x, size.x, 1), (place.y, size.y, columns))
        } else {
            ((place.y, size.y, columns), (place.x, size.x, 1))
        };
        let forward: i64 = self.axis.x + self.axis.y;
        let leftward: i64 = self.axis.x - self.axis.y;
        let column: i64 = (start + forward * self.near) >> shift;
        let (far, limit): (i64, i64) = if forward > 0 {
            ((((column + 1) << shift) - 1).min(end) - start, end - start)
        } else {
            (start - (column << shift), start)
        };
        // Lanes are counted leftward, so that ascending gaps give ascending lanes.
        let lane = |offset: i64| -> i64 {
            ((across + leftward * offset).max(0).min(breadth) >> shift) * leftward
        };
        let mut next_lane: i64 = i64::MIN;
        self.column.clear();
        for gap in &self.gaps {
            let low: i64 = (gap.low * if gap.low < 0 { far } else { self.near }) >> SLOPE_BITS;
            let high: i64 = (gap.high * if gap.high > 0 { far } else { self.near }) >> SLOPE_BITS;
            let last_lane: i64 = lane(high + 1);
            next_lane = next_lane.max(lane(low));
            while next_lane <= last_lane {
                self.column.push((column * stride + next_lane * leftward * lane_stride) as u32);
                next_lane += 1;
            }
        }
        (far, far == limit)
    }

    #[inline(never)]
    fn is_in_gap(&self, point: Point, work: &mut Work) -> bool {
        work.charge(price::SWEEP_TANGENT);
        let offset: Vector = self.turned(self.origin.to(point));
        // Each diagonal belongs to one quarter only.
        if offset.y < -offset.x || offset.x <= offset.y {
            return false;
        }
        let slope: i64 = slope(offset);
        self.gaps
            .iter()
            .find(|gap: &&Gap| slope <= gap.high)
            .is_some_and(|gap: &Gap| gap.low <= slope)
    }

    #[inline(always)]
    fn shade_column(&mut self, scene: &Scene, column: &[u32], far: i64, work: &mut Work) {
        let origin: Point = self.origin;
        for cell in column {
            let cell: &[u32] = scene.cells.get(*cell as usize);
            work.charge_each(cell.len(), price::SWEEP_WALL);
            for index in cell {
                let wall: &Wall = &scene.walls[*index as usize];
                let first: Vector = origin.to(wall.to);
                let last: Vector = origin.to(wall.from);
                if first.cross(last) > 0 {
                    work.charge(price::SWEEP_SHADOW);
                    self.shade_wall(first, last, far);
                }
            }
        }
    }

    /// Shades what lies behind the part of a facing wall that is no deeper than `far`.
    #[inline(never)]
    fn shade_wall(&mut self, first: Vector, last: Vector, far: i64) {
        let first: Vector = self.turned(first);
        let last: Vector = self.turned(last);
        if first.x <= far && last.x <= far {
            self.shade(first, last);
        } else if first.x <= far || last.x <= far {
            self.shade_cut_wall(first, last, far);
        }
    }

    /// The cut end is rounded so that the shadow can only shrink.
    #[inline(never)]
    fn shade_cut_wall(&mut self, mut first: Vector, mut last: Vector, far: i64) {
        let along: Vector = last - first;
        if last.x > far {
            last = Vector { x: far, y: first.y + (along.y * (far - first.x)).div_euclid(along.x) };
        } else {
            first = Vector { x: far, y: last.y - (along.y * (far - last.x)).div_euclid(-along.x) };
        }
        if first.cross(last) > 0 {
            self.shade(first, last);
        }
    }

    /// Shades the directions strictly between the sides of a convex wedge.
    #[inline(never)]
    fn shade(&mut self, first: Vector, last: Vector) {
        let low: i64 = if first.y.abs() <= first.x {
            slope(first)
        } else if first.y < -first.x && last.y >= -last.x {
            -SLOPE_LIMIT
        } else {
            return;
        };
        let high: i64 = if last.y.abs() <= last.x { slope(last) } else { SLOPE_LIMIT };
        if let Some(index) = self.gaps.iter().position(|gap: &Gap| gap.high > low)
            && self.gaps[index].low < high
        {
            self.close(index, low, high);
        }
    }

    /// Takes a range of slopes out of the gaps, starting with the first gap that it overlaps.
    #[inline(never)]
    fn close(&mut self, mut index: usize, low: i64, high: i64) {
        let gap: Gap = self.gaps[index];
        if gap.low < low {
            if high < gap.high && self.gaps.len() == MOST_GAPS {
                return;
            }
            self.gaps[index].high = low;
            index += 1;
            if high < gap.high {
                self.gaps.insert(index, Gap { low: high, high: gap.high });
                return;
            }
        }
        while let Some(gap) = self.gaps.get_mut(index) {
            if gap.high > high {
                gap.low = gap.low.max(high);
                return;
            }
            self.gaps.remove(index);
        }
    }
}

/// No way to `goal` through a quarter's part from depth `near` on is shorter than this: it is the
/// way to the goal's mirror image in the edge of that part.
#[inline(always)]
pub(crate) fn least_detour(goal: Vector, near: i64) -> Length {
    let depth: i64 = goal.x.max(2 * near - goal.x).min(2 * i64::from(COORDINATE_LIMIT));
    Length::of(Vector { x: depth, y: goal.y })
}

#[inline(always)]
fn slope(offset: Vector) -> i64 {
    (offset.y << SLOPE_BITS) / offset.x
}
