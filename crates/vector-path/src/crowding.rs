//! How thickly a scene's edges lie, which decides what the dearest step of a job can cost.

use alloc::vec;
use alloc::vec::Vec;

use crate::error::SceneError;
use crate::geometry::Point;
use crate::scene::Scene;
use crate::wall::Wall;

/// Counts of the edges that a scene's grid lists. An edge counts in every cell that it crosses.
///
/// A job stops only between steps, and one step may read a whole cell or a whole line of cells.
/// So a caller that must bound every slice, whatever the obstacles, bounds these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crowding {
    /// In the fullest cell.
    pub cell: usize,
    /// In the fullest row or column of cells.
    pub line: usize,
    /// In all cells together.
    pub total: usize,
}

impl Crowding {
    /// Whether no count is above that of `limit`.
    pub fn is_within(self, limit: Self) -> bool {
        self.cell <= limit.cell && self.line <= limit.line && self.total <= limit.total
    }
}

impl Scene {
    /// How crowded the present grid would be after [`add_convex`](Self::add_convex).
    pub fn crowding_with(&self, vertices: &[Point]) -> Result<Crowding, SceneError> {
        let mut counts: Vec<usize> = self.cells.lengths().collect();
        for wall in Wall::around(&self.grown_convex(vertices)?) {
            self.layout.all_along(wall.from, wall.to, |cell: usize| {
                counts[cell] += 1;
                true
            });
        }
        let mut crowding = Crowding::default();
        let mut columns: Vec<usize> = vec![0; self.layout.columns as usize];
        for row in counts.chunks(columns.len()) {
            let mut in_row: usize = 0;
            for (in_column, &count) in columns.iter_mut().zip(row) {
                *in_column += count;
                in_row += count;
                crowding.cell = crowding.cell.max(count);
            }
            crowding.line = crowding.line.max(in_row);
            crowding.total += in_row;
        }
        crowding.line = columns.into_iter().fold(crowding.line, usize::max);
        Ok(crowding)
    }
}
