//! The methods that the paper compares. None of them is sure to find a shortest route: in a game,
//! use [`vector_path`] itself.
//!
//! Each advances one small step at a time, so that a handset can show it at work.
//!
//! ```
//! use vector_path::Point;
//! use vector_path_compare::{Grid, GridSearch, Order, Stepwise};
//!
//! let grid = Grid::new(4, 3, |x, y| x == 1 && y < 2);
//! let mut search = GridSearch::new(grid, Order::AStar);
//! let route = search.find(&(), Point::new(0, 0), Point::new(2, 0))?;
//! assert_eq!(route, [(0, 0), (0, 2), (2, 2), (2, 0)].map(|(x, y)| Point::new(x, y)));
//! # Ok::<(), vector_path::NoRoute>(())
//! ```

#![no_std]

extern crate alloc;

mod greedy;
mod grid;
mod grid_search;

use vector_path::{NoRoute, Point, Status};

pub use greedy::Greedy;
pub use grid::Grid;
pub use grid_search::{GridSearch, Order};

/// What a search has come to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Findings<'a> {
    /// The start, each bend and the goal, once they are found.
    pub route: &'a [Point],
    /// How many nodes have been visited since the start.
    pub visited: usize,
    /// The node visited last, after the point that it was reached from.
    pub last_visit: (Point, Point),
}

/// A search that visits at most one node in each step.
pub trait Stepwise {
    /// What the search reads but does not own.
    type Shared;

    /// Drops any earlier search and sets the ends of a new one.
    fn start(&mut self, shared: &Self::Shared, start: Point, goal: Point);

    /// Takes one step. Once the search is over, it repeats its answer.
    fn step(&mut self, shared: &Self::Shared) -> Status;

    /// What the search has come to so far.
    fn findings(&self) -> Findings<'_>;

    /// Runs a whole search, and returns its route.
    fn find(
        &mut self,
        shared: &Self::Shared,
        start: Point,
        goal: Point,
    ) -> Result<&[Point], NoRoute> {
        self.start(shared, start, goal);
        loop {
            match self.step(shared) {
                Status::Searching => {}
                Status::Found => return Ok(self.findings().route),
                Status::Failed(reason) => return Err(reason),
            }
        }
    }
}

/// Appends a point, in place of the last one if the route goes straight through that.
fn extend_route(route: &mut alloc::vec::Vec<Point>, point: Point) {
    if let [.., before, last] = route[..] {
        let offset = |from: Point, to: Point| -> (i64, i64) {
            (i64::from(to.x - from.x), i64::from(to.y - from.y))
        };
        let ((x, y), (next_x, next_y)): ((i64, i64), (i64, i64)) =
            (offset(before, last), offset(last, point));
        if x * next_y == y * next_x && x * next_x + y * next_y >= 0 {
            route.pop();
        }
    }
    route.push(point);
}
