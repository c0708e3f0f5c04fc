//! Which spots each corner sees on a tangent, found by casting shadows outward.

use alloc::vec;
use alloc::vec::Vec;

use rayon::prelude::*;

use super::shadows::Shadows;
use super::spots::{Spots, TILE_SHIFT};
use crate::corner::{Corner, Corners};
use crate::geometry::{COORDINATE_LIMIT, Point, Rectangle, Vector, Wedge};
use crate::scene::Scene;
use crate::sight::{Grazing, Sight};
use crate::sweep::Sweep;
use crate::table::Table;
use crate::uneven::outlook::Outlook;
use crate::uneven::tree::Tree;
use crate::wall::Wall;
use crate::work::Work;

/// Labelling is given up past this many pairs of a corner and a tile in its view.
const MOST_VISIBILITIES: usize = 40_000_000;
const CORNERS_PER_BATCH: usize = 256;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// What one corner sees of one tile.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed(2))]
pub struct Visibility {
    /// The spots of which it sees every point.
    pub surely: u64,
    /// The spots of which it may see some point.
    pub maybe: u64,
    pub corner: u16,
}

/// For each tile, the corners that see it. `report` is told how far it is, and out of what.
pub fn by_tile(
    table: &Table,
    spots: &Spots,
    mut report: impl FnMut(usize, usize),
) -> Option<Vec<Vec<Visibility>>> {
    let tiled: Scene;
    let walls: Walls = if let Some(tree) = &table.uneven.tree {
        Walls::InTree(tree, &table.corners)
    } else {
        let mut scene: Scene = table.scene().clone();
        scene.lay_out(spots.tiles);
        tiled = scene;
        Walls::InTiles(&tiled)
    };
    let corners: &[Corner] = &table.corners.slots;
    let mut tiles: Vec<Vec<Visibility>> = vec![Vec::new(); spots.tiles.cell_count()];
    let mut count: usize = 0;
    for first in (0..corners.len()).step_by(CORNERS_PER_BATCH) {
        let views: Vec<Vec<(usize, Visibility)>> = (first
            ..corners.len().min(first + CORNERS_PER_BATCH))
            .into_par_iter()
            .map_init(
                || ShadowCaster::new(walls, table.scene().bounds(), spots),
                |caster: &mut ShadowCaster, corner: usize| {
                    caster.view(&corners[corner], corner as u16)
                },
            )
            .collect();
        for (tile, visibility) in views.into_iter().flatten() {
            tiles[tile].push(visibility);
            count += 1;
        }
        if count > MOST_VISIBILITIES {
            return None;
        }
        report(first, corners.len());
    }
    Some(tiles)
}

/// One of the four quarters of a view. Places are measured from the least corner of the bounds.
#[derive(Clone, Copy)]
struct Quarter {
    /// Whether depth runs along y.
    is_upright: bool,
    /// 1 if depth runs with its axis, and -1 if against.
    forward: i64,
    /// The corner's place along the depth axis, and across it.
    origin: Vector,
    /// The bounds' size in the same order.
    size: Vector,
}

impl Quarter {
    fn swapped(is_upright: bool, vector: Vector) -> Vector {
        if is_upright { Vector { x: vector.y, y: vector.x } } else { vector }
    }

    /// A wedge as depths and offsets. Where that mirrors it, its sides change places.
    fn turned(&self, wedge: Wedge) -> Wedge {
        let [first, last]: [Vector; 2] = [wedge.first, wedge.last].map(|side: Vector| {
            let side: Vector = Self::swapped(self.is_upright, side);
            Vector { x: side.x * self.forward, y: side.y }
        });
        let is_mirrored: bool = self.is_upright == (self.forward > 0);
        if is_mirrored { Wedge { first: last, last: first } } else { Wedge { first, last } }
    }

    /// The greatest depth in the row of squares, of side two to the `shift`, that holds `depth`.
    fn row_end(&self, depth: i64, shift: u32) -> i64 {
        let row: i64 = (self.origin.x + self.forward * depth) >> shift;
        if self.forward > 0 {
            (((row + 1) << shift) - 1).min(self.size.x) - self.origin.x
        } else {
            self.origin.x - (row << shift)
        }
    }

    fn across(&self, offset: i64) -> i64 {
        (self.origin.y + offset).clamp(0, self.size.y)
    }
}

#[derive(Clone, Copy)]
enum Walls<'a> {
    /// The scene's cells are the tiles.
    InTiles(&'a Scene),
    InTree(&'a Tree, &'a Corners),
}

impl Walls<'_> {
    fn is_clear(self, from: Point, to: Point) -> bool {
        match self {
            Self::InTiles(scene) => scene.trace(from, to, Grazing::Refused, &mut Work(0)),
            Self::InTree(tree, _) => tree.trace(from, to, Grazing::Refused, &mut Work(0)),
        }
    }
}

struct ShadowCaster<'a> {
    walls: Walls<'a>,
    bounds: Rectangle,
    sweep: Sweep,
    outlook: Outlook,
    /// The facing walls that the tree shows in this quarter and that are not yet reached, nearest last.
    ahead: Vec<Wedge>,
    spots: &'a Spots,
    shadows: Shadows,
    seen: Vec<Visibility>,
    seen_tiles: Vec<usize>,
    /// For each wall, the last quarter that read it.
    read_by: Vec<u32>,
    quarters: u32,
}

impl<'a> ShadowCaster<'a> {
    fn new(walls: Walls<'a>, bounds: Rectangle, spots: &'a Spots) -> Self {
        Self {
            walls,
            bounds,
            sweep: Sweep::default(),
            outlook: Outlook::default(),
            ahead: Vec::new(),
            spots,
            shadows: Shadows::default(),
            seen: vec![Visibility::default(); spots.tiles.cell_count()],
            seen_tiles: Vec::new(),
            read_by: vec![0; if let Walls::InTiles(scene) = walls { scene.walls.len() } else { 0 }],
            quarters: 0,
        }
    }

    fn view(&mut self, corner: &Corner, number: u16) -> Vec<(usize, Visibility)> {
        let least: Point = self.bounds.min;
        let most: Point = self.bounds.max;
        for (is_upright, forward) in [(false, 1), (false, -1), (true, 1), (true, -1)] {
            let origin: Vector = Quarter::swapped(is_upright, least.to(corner.point));
            let size: Vector = Quarter::swapped(is_upright, least.to(most));
            self.look_into(&Quarter { is_upright, forward, origin, size }, corner);
        }
        self.look_along(corner.point, corner.solid.first);
        self.look_along(corner.point, corner.solid.last);
        (self.seen_tiles.drain(..))
            .map(|tile: usize| {
                (tile, Visibility { corner: number, ..core::mem::take(&mut self.seen[tile]) })
            })
            .collect()
    }

    fn look_into(&mut self, quarter: &Quarter, corner: &Corner) {
        self.quarters += 1;
        self.shadows.reset(quarter.turned(corner.solid));
        self.list_walls_ahead(quarter, corner);
        let limit: i64 =
            if quarter.forward > 0 { quarter.size.x - quarter.origin.x } else { quarter.origin.x };
        let mut near: i64 = 0;
        let mut read_to: i64 = -1;
        while near <= limit && !self.shadows.beams.is_empty() {
            if near > read_to {
                read_to = quarter.row_end(near, self.spots.tiles.shift);
                self.read_walls(quarter, corner.point, near, read_to);
            }
            let far: i64 = quarter.row_end(near, self.spots.shift);
            if far > 0 && !self.spots.are_points() {
                self.light(quarter, near.max(1), far, false);
            }
            if near > 0 {
                self.shadows.advance_to(far);
                self.light(quarter, near, far, true);
            }
            near = far + 1;
        }
    }

    fn list_walls_ahead(&mut self, quarter: &Quarter, corner: &Corner) {
        let Walls::InTree(tree, corners) = self.walls else { return };
        let axis: usize = usize::from(quarter.is_upright) + 2 * usize::from(quarter.forward < 0);
        self.sweep.start_at_corner(corner);
        self.sweep.quarters = axis..axis + 1;
        self.outlook.start_like(&self.sweep);
        self.ahead.clear();
        let mut candidates: Vec<u32> = Vec::new();
        while let Some(walls) = self.outlook.step(tree, corners, &mut candidates, &mut Work(0)) {
            let facing = walls.iter().filter_map(|wall: &Wall| wall.facing(corner.point));
            self.ahead.extend(facing.map(|ends: Wedge| quarter.turned(ends)));
        }
        self.ahead.sort_unstable_by_key(|ends: &Wedge| -ends.first.x.min(ends.last.x));
    }

    /// Takes in the facing walls of the lit tiles in one row.
    fn read_walls(&mut self, quarter: &Quarter, origin: Point, near: i64, far: i64) {
        let Walls::InTiles(scene) = self.walls else {
            while let Some(ends) = self.ahead.pop_if(|ends| ends.first.x.min(ends.last.x) <= far) {
                self.shadows.add_wall(ends);
            }
            return;
        };
        let shift: u32 = self.spots.tiles.shift;
        let row: i64 = (quarter.origin.x + quarter.forward * near) >> shift;
        let mut lane: i64 = 0;
        for beam in 0..self.shadows.beams.len() {
            let [(near_low, near_high), (far_low, far_high)]: [(i64, i64); 2] =
                [(near - 1).max(1), far + 1]
                    .map(|depth| self.shadows.beams[beam].offsets_at(depth));
            lane = lane.max(quarter.across(near_low.min(far_low) - 2) >> shift);
            while lane <= quarter.across(near_high.max(far_high) + 2) >> shift {
                for index in scene.cells.get(self.tile(quarter, row, lane)) {
                    if let Some(ends) = scene.walls[*index as usize].facing(origin)
                        && self.read_by[*index as usize] != self.quarters
                    {
                        self.read_by[*index as usize] = self.quarters;
                        self.shadows.add_wall(quarter.turned(ends));
                    }
                }
                lane += 1;
            }
        }
    }

    /// Marks the spots of one row that a beam covers wholly, or else those that one touches.
    fn light(&mut self, quarter: &Quarter, near: i64, far: i64, wholly: bool) {
        let shift: u32 = self.spots.shift;
        let row: i64 = (quarter.origin.x + quarter.forward * near) >> shift;
        for beam in 0..self.shadows.beams.len() {
            let (near_low, near_high): (i64, i64) = self.shadows.beams[beam].offsets_at(near);
            let (far_low, far_high): (i64, i64) = if far == near {
                (near_low, near_high)
            } else {
                self.shadows.beams[beam].offsets_at(far)
            };
            let rest: i64 = (1 << shift) - 1;
            let (low, high): (i64, i64) = if wholly {
                (near_low.max(far_low) + rest, near_high.min(far_high) - rest)
            } else {
                (near_low.min(far_low), near_high.max(far_high))
            };
            let first: i64 = (quarter.origin.y + low).max(0) >> shift;
            let last: i64 = (quarter.origin.y + high).min(quarter.size.y) >> shift;
            self.mark_run(quarter, row, first, last, wholly);
        }
    }

    fn mark_run(&mut self, quarter: &Quarter, row: i64, mut first: i64, last: i64, surely: bool) {
        while first <= last {
            let end: i64 = last.min(first | 7);
            let spots: u64 = if quarter.is_upright {
                0xFF >> (7 - (end - first)) << (first & 7) << (8 * (row & 7))
            } else {
                FIRST_COLUMN >> (8 * (7 - (end - first))) << (8 * (first & 7)) << (row & 7)
            };
            self.mark(self.tile(quarter, row >> TILE_SHIFT, first >> TILE_SHIFT), spots, surely);
            first = end + 1;
        }
    }

    /// A ray along the corner's own wall may pass seams, which shadows would take for corners.
    fn look_along(&mut self, origin: Point, side: Vector) {
        let divisor: i64 = greatest_common_divisor(side.x.abs(), side.y.abs());
        let step = Vector { x: side.x / divisor, y: side.y / divisor };
        let point = |steps: i64| -> Point {
            Point::new(origin.x + (step.x * steps) as i32, origin.y + (step.y * steps) as i32)
        };
        let mut clear: i64 = 0;
        let mut blocked: i64 = 2 * i64::from(COORDINATE_LIMIT) / step.x.abs().max(step.y.abs()) + 1;
        while clear + 1 < blocked {
            let middle: i64 = clear.midpoint(blocked);
            let is_clear: bool =
                self.bounds.contains(point(middle)) && self.walls.is_clear(origin, point(middle));
            *(if is_clear { &mut clear } else { &mut blocked }) = middle;
        }
        let mut steps: i64 = 1;
        let side: i64 = 1 << self.spots.shift;
        while steps <= clear {
            let (tile, spot): (usize, u64) = self.spots.locate(point(steps));
            self.mark(tile, spot, self.spots.are_points());
            let place: Vector = self.spots.tiles.origin.to(point(steps));
            let steps_left = |place: i64, step: i64| -> i64 {
                let room: i64 = if step > 0 { side - 1 - place % side } else { place % side };
                room.checked_div(step.abs()).unwrap_or(i64::MAX)
            };
            steps += 1 + steps_left(place.x, step.x).min(steps_left(place.y, step.y));
        }
    }

    fn tile(&self, quarter: &Quarter, row: i64, lane: i64) -> usize {
        let place: Vector = Quarter::swapped(quarter.is_upright, Vector { x: row, y: lane });
        self.spots.tiles.cell(place.x as i32, place.y as i32)
    }

    fn mark(&mut self, tile: usize, spots: u64, surely: bool) {
        let seen: &mut Visibility = &mut self.seen[tile];
        if seen.maybe == 0 {
            self.seen_tiles.push(tile);
        }
        seen.maybe |= spots;
        seen.surely |= if surely { spots } else { 0 };
    }
}

fn greatest_common_divisor(first: i64, second: i64) -> i64 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}
