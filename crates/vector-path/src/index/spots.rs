//! The scene cut into tiles of 8 by 8 spots, so that a set of a tile's spots is one `u64`.
//!
//! A spot is a single point unless the scene is too wide for that. Then it is a square of points.
//! An index's file relies on this layout, so another needs a new version of the format.

use crate::buckets::Layout;
use crate::geometry::{Point, Rectangle};

pub const SPOTS_PER_TILE: usize = 64;
/// A tile's side is two to this power, in spots.
pub const TILE_SHIFT: u32 = 3;
/// The most that tiles are made [`coarser`](Spots::coarser) by.
pub const MOST_COARSENING: u32 = 5;
const MOST_EXACT_TILES: usize = 257 * 257;
const MOST_COARSE_TILES: usize = 129 * 129;

#[derive(Clone, Copy, Debug)]
pub struct Spots {
    pub tiles: Layout,
    /// A spot's side is two to this power.
    pub shift: u32,
}

impl Spots {
    pub fn over(bounds: Rectangle) -> Self {
        let tiles: Layout = if Layout::over(bounds, MOST_EXACT_TILES).shift <= TILE_SHIFT {
            Layout::with_shift(bounds, TILE_SHIFT)
        } else {
            Layout::over(bounds, MOST_COARSE_TILES)
        };
        Self { tiles, shift: tiles.shift - TILE_SHIFT }
    }

    /// With tiles that are two to this power times as wide.
    pub fn coarser(&self, bounds: Rectangle, power: u32) -> Self {
        Self {
            tiles: Layout::with_shift(bounds, self.tiles.shift + power),
            shift: self.shift + power,
        }
    }

    pub fn are_points(&self) -> bool {
        self.shift == 0
    }

    /// The tile of a point within the bounds, and its spot as a set of one.
    #[inline]
    pub fn locate(&self, point: Point) -> (usize, u64) {
        let column: i32 = (point.x - self.tiles.origin.x) >> self.shift;
        let row: i32 = (point.y - self.tiles.origin.y) >> self.shift;
        let tile: usize = self.tiles.cell(column >> TILE_SHIFT, row >> TILE_SHIFT);
        (tile, 1 << ((row & 7) << TILE_SHIFT | column & 7))
    }

    /// The least rectangle that holds a tile's points.
    pub fn extent(&self, tile: usize) -> Rectangle {
        let Layout { origin, shift, columns, .. } = self.tiles;
        let column: i32 = tile as i32 % columns;
        let row: i32 = tile as i32 / columns;
        let min = Point::new(origin.x + (column << shift), origin.y + (row << shift));
        let reach: i32 = (1 << shift) - 1;
        Rectangle { min, max: Point::new(min.x + reach, min.y + reach) }
    }
}
