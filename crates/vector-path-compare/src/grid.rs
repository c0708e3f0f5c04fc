//! A scene as square cells.

use alloc::vec::Vec;

use vector_path::{Point, Rectangle, Scene};

/// Cells of side 1, each open or solid. A cell is named by its corner with the least coordinates.
#[derive(Clone, Debug)]
pub struct Grid {
    origin: Point,
    width: u32,
    height: u32,
    /// Row by row, inside a solid border that spares every move a test of the bounds.
    pub(crate) open: Vec<bool>,
}

impl Grid {
    /// A grid from the origin. It takes a byte for each cell, and a search up to nine more.
    pub fn new(width: u32, height: u32, is_solid: impl Fn(u32, u32) -> bool) -> Self {
        let mut grid = Self { origin: Point::default(), width, height, open: Vec::new() };
        grid.open.resize(grid.stride() * (height as usize + 2), false);
        for y in 0..height {
            let row: usize = (y as usize + 1) * grid.stride() + 1;
            for x in 0..width {
                grid.open[row + x as usize] = !is_solid(x, y);
            }
        }
        grid
    }

    /// The cells of a scene. One that is partly solid counts as solid.
    pub fn of_scene(scene: &Scene) -> Self {
        let Rectangle { min, max } = scene.bounds();
        let at = |x: u32, y: u32| -> Point { Point::new(min.x + x as i32, min.y + y as i32) };
        // No vertex lies inside a cell, so whatever enters one crosses a diagonal.
        let is_solid = |x: u32, y: u32| -> bool {
            !scene.line_of_sight(at(x, y), at(x + 1, y + 1))
                || !scene.line_of_sight(at(x + 1, y), at(x, y + 1))
        };
        Self { origin: min, ..Self::new(max.x.abs_diff(min.x), max.y.abs_diff(min.y), is_solid) }
    }

    pub(crate) fn stride(&self) -> usize {
        self.width as usize + 2
    }

    /// The cell that `point` names if that is open, or else another open one that it touches.
    pub(crate) fn open_cell_at(&self, point: Point) -> Option<usize> {
        let x: usize = usize::try_from(i64::from(point.x) - i64::from(self.origin.x)).ok()?;
        let y: usize = usize::try_from(i64::from(point.y) - i64::from(self.origin.y)).ok()?;
        if x > self.width as usize || y > self.height as usize {
            return None;
        }
        let own: usize = (y + 1) * self.stride() + x + 1;
        [own, own - 1, own - self.stride(), own - self.stride() - 1]
            .into_iter()
            .find(|cell: &usize| self.open[*cell])
    }

    pub(crate) fn point(&self, cell: usize) -> Point {
        let (x, y): (usize, usize) = (cell % self.stride(), cell / self.stride());
        Point::new(self.origin.x + x as i32 - 1, self.origin.y + y as i32 - 1)
    }
}
