//! The three grid searches that the paper rejects.

use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use vector_path::{NoRoute, Point, Status};

use crate::{Findings, Grid, Stepwise, extend_route};

const MOVES: [(isize, isize); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// Their ratio is the square root of 2 to within a part in ten million.
const STRAIGHT_COST: u64 = 2378;
const DIAGONAL_COST: u64 = 3363;
/// A cell's mark is 0 until it is reached. Its low bits then hold the move that led to it.
const MOVE_BITS: u8 = 0b111;
const REACHED: u8 = 0b1000;
const VISITED: u8 = 0b1_0000;

/// The order in which a [`GridSearch`] visits cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Always the first open move, and back from a dead end.
    DepthFirst,
    /// Ring by ring, which gives the fewest moves.
    BreadthFirst,
    /// By length so far plus the least left, which gives the shortest route on the grid.
    AStar,
}

/// A search over cells by eight moves. A diagonal move needs both cells beside it open.
#[derive(Clone, Debug)]
pub struct GridSearch {
    grid: Grid,
    order: Order,
    ends: (Point, Point),
    first: usize,
    last: usize,
    /// The cell visited last.
    current: usize,
    /// Where depth-first search stands, which after a dead end is behind `current`.
    tip: usize,
    marks: Vec<u8>,
    costs: Vec<u64>,
    ring: VecDeque<usize>,
    /// The least estimate first, and among equals the cell nearest the goal.
    heap: BinaryHeap<Reverse<(u64, u32, u32)>>,
    visited: usize,
    status: Status,
    route: Vec<Point>,
}

impl GridSearch {
    /// A search with nothing to do yet.
    pub fn new(grid: Grid, order: Order) -> Self {
        let cells: usize = grid.open.len();
        Self {
            grid,
            order,
            ends: Default::default(),
            first: 0,
            last: 0,
            current: 0,
            tip: 0,
            marks: vec![0; cells],
            costs: vec![0; if order == Order::AStar { cells } else { 0 }],
            ring: VecDeque::new(),
            heap: BinaryHeap::new(),
            visited: 0,
            status: Status::Failed(NoRoute::NotStarted),
            route: Vec::new(),
        }
    }

    fn neighbour(&self, cell: usize, way: usize) -> Option<usize> {
        let right: isize = MOVES[way].0;
        let down: isize = MOVES[way].1 * self.grid.stride() as isize;
        let is_open = |offset: isize| -> bool { self.grid.open[cell.wrapping_add_signed(offset)] };
        (is_open(right) && is_open(down) && is_open(right + down))
            .then(|| cell.wrapping_add_signed(right + down))
    }

    fn parent(&self, cell: usize) -> usize {
        let (right, down): (isize, isize) = MOVES[usize::from(self.marks[cell] & MOVE_BITS)];
        if cell == self.first {
            cell
        } else {
            cell.wrapping_add_signed(-right - down * self.grid.stride() as isize)
        }
    }

    fn visit(&mut self, cell: usize) {
        self.marks[cell] |= VISITED;
        self.visited += 1;
        self.current = cell;
        if cell == self.last {
            self.finish();
        }
    }

    fn step_depth_first(&mut self) -> Option<()> {
        let fresh: Option<(usize, usize)> = (0..MOVES.len()).find_map(|way: usize| {
            Some((
                way,
                self.neighbour(self.tip, way).filter(|next: &usize| self.marks[*next] == 0)?,
            ))
        });
        match fresh {
            Some((way, next)) => {
                self.marks[next] = REACHED | way as u8;
                self.tip = next;
                self.visit(next);
            }
            None if self.tip == self.first => return None,
            None => self.tip = self.parent(self.tip),
        }
        Some(())
    }

    fn step_breadth_first(&mut self) -> Option<()> {
        let cell: usize = self.ring.pop_front()?;
        for way in 0..MOVES.len() {
            if let Some(next) =
                self.neighbour(cell, way).filter(|next: &usize| self.marks[*next] == 0)
            {
                self.marks[next] = REACHED | way as u8;
                self.ring.push_back(next);
            }
        }
        self.visit(cell);
        Some(())
    }

    fn step_a_star(&mut self) -> Option<()> {
        let cell: usize = self.heap.pop()?.0.2 as usize;
        if self.marks[cell] & VISITED != 0 {
            return Some(());
        }
        let goal: Point = self.grid.point(self.last);
        for way in 0..MOVES.len() {
            let cost: u64 = self.costs[cell] + if way < 4 { STRAIGHT_COST } else { DIAGONAL_COST };
            if let Some(next) = self.neighbour(cell, way)
                && (self.marks[next] == 0 || cost < self.costs[next])
            {
                (self.marks[next], self.costs[next]) = (REACHED | way as u8, cost);
                let left: u64 = octile(self.grid.point(next), goal);
                self.heap.push(Reverse((cost + left, left as u32, next as u32)));
            }
        }
        self.visit(cell);
        Some(())
    }

    fn finish(&mut self) {
        self.route.push(self.ends.1);
        let mut cell: usize = self.last;
        extend_route(&mut self.route, self.grid.point(cell));
        while cell != self.first {
            let way: u8 = self.marks[cell];
            let parent: usize = self.parent(cell);
            cell = parent;
            if self.marks[cell] != way || cell == self.first {
                extend_route(&mut self.route, self.grid.point(cell));
            }
        }
        extend_route(&mut self.route, self.ends.0);
        self.route.reverse();
        self.status = Status::Found;
    }
}

impl Stepwise for GridSearch {
    type Shared = ();

    fn start(&mut self, (): &(), start: Point, goal: Point) {
        self.marks.fill(0);
        self.ring.clear();
        self.heap.clear();
        self.route.clear();
        (self.ends, self.visited) = ((start, goal), 0);
        self.status = match (self.grid.open_cell_at(start), self.grid.open_cell_at(goal)) {
            (None, _) => Status::Failed(NoRoute::StartBlocked),
            (_, None) => Status::Failed(NoRoute::GoalBlocked),
            (Some(first), Some(last)) => {
                (self.first, self.last, self.tip, self.current) = (first, last, first, first);
                self.marks[first] = REACHED;
                match self.order {
                    Order::DepthFirst => {}
                    Order::BreadthFirst => self.ring.push_back(first),
                    Order::AStar => {
                        self.costs[first] = 0;
                        self.heap.push(Reverse((0, 0, first as u32)));
                    }
                }
                Status::Searching
            }
        };
    }

    fn step(&mut self, (): &()) -> Status {
        if self.status == Status::Searching {
            let stepped: Option<()> = match self.order {
                Order::DepthFirst if self.visited == 0 => {
                    self.visit(self.first);
                    Some(())
                }
                Order::DepthFirst => self.step_depth_first(),
                Order::BreadthFirst => self.step_breadth_first(),
                Order::AStar => self.step_a_star(),
            };
            if stepped.is_none() {
                self.status = Status::Failed(NoRoute::Unreachable);
            }
        }
        self.status
    }

    fn findings(&self) -> Findings<'_> {
        let last_visit: (Point, Point) =
            (self.grid.point(self.parent(self.current)), self.grid.point(self.current));
        Findings { route: &self.route, visited: self.visited, last_visit }
    }
}

fn octile(from: Point, to: Point) -> u64 {
    let across: u64 = from.x.abs_diff(to.x).into();
    let down: u64 = from.y.abs_diff(to.y).into();
    across.abs_diff(down) * STRAIGHT_COST + across.min(down) * DIAGONAL_COST
}
