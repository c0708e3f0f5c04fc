//! A grid of tiles, addressed in the rules' fine units.

use aee_sdk::Point;

use crate::tile;

/// The rules count in sixteenths of a pixel.
pub const PIXEL: i32 = 16;
pub const CELL: i32 = tile::SIDE * PIXEL;

#[derive(Clone, Default)]
pub struct Map {
    pub tiles: Vec<u8>,
    pub columns: usize,
}

impl Map {
    pub fn width(&self) -> i32 {
        self.columns as i32 * CELL
    }

    pub fn height(&self) -> i32 {
        (self.tiles.len() / self.columns.max(1)) as i32 * CELL
    }

    /// The index of the cell that holds a point.
    pub fn cell(&self, at: Point) -> Option<usize> {
        let cell: i32 = at.y / CELL * self.columns as i32 + at.x / CELL;
        let is_inside: bool = (0..self.width()).contains(&at.x) && at.y >= 0;
        (is_inside && (cell as usize) < self.tiles.len()).then_some(cell as usize)
    }

    /// The middle of a cell's bottom edge, where things stand.
    pub fn foot(&self, cell: usize) -> Point {
        let (column, row) = ((cell % self.columns) as i32, (cell / self.columns) as i32);
        Point::new(column * CELL + CELL / 2, (row + 1) * CELL)
    }

    /// The sides are walled, and the top and bottom are open.
    pub fn tile(&self, at: Point) -> u8 {
        match self.cell(at) {
            Some(cell) => self.tiles[cell],
            None if (0..self.width()).contains(&at.x) => tile::AIR,
            None => tile::GROUND,
        }
    }

    pub fn is_wall(&self, at: Point) -> bool {
        tile::is_wall(self.tile(at))
    }
}
