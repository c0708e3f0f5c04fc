//! The rules. They know nothing of screens or events.

use std::collections::VecDeque;

pub const COLUMNS: usize = 20;
pub const ROWS: usize = 24;
pub const CELLS: usize = COLUMNS * ROWS;

/// Counted row by row from the top left.
pub type Cell = usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

/// The next cell that way, unless that is off the board.
pub fn neighbour(cell: Cell, direction: Direction) -> Option<Cell> {
    match direction {
        Direction::Up => cell.checked_sub(COLUMNS),
        Direction::Down => Some(cell + COLUMNS).filter(|&next| next < CELLS),
        Direction::Left => (!cell.is_multiple_of(COLUMNS)).then(|| cell - 1),
        Direction::Right => Some(cell + 1).filter(|next| !next.is_multiple_of(COLUMNS)),
    }
}

pub struct Game {
    /// Head first.
    pub snake: VecDeque<Cell>,
    pub rocks: Vec<Cell>,
    pub apple: Cell,
    pub heading: Direction,
    pub is_over: bool,
}

impl Default for Game {
    fn default() -> Self {
        let head: Cell = ROWS / 2 * COLUMNS + 3;
        let snake: VecDeque<Cell> = [head, head - 1, head - 2].into();
        Self {
            snake,
            rocks: Vec::new(),
            apple: head + 6,
            heading: Direction::Right,
            is_over: false,
        }
    }
}

impl Game {
    pub fn score(&self) -> u32 {
        self.snake.len() as u32 - 3
    }

    fn is_free(&self, cell: Cell) -> bool {
        !self.snake.contains(&cell) && !self.rocks.contains(&cell)
    }

    /// The snake cannot turn back into its own neck.
    pub fn turn(&mut self, direction: Direction) {
        if neighbour(self.snake[0], direction) != Some(self.snake[1]) {
            self.heading = direction;
        }
    }

    /// Moves one cell, and answers whether that ate the apple. The next one lands near `luck`.
    pub fn step(&mut self, luck: Cell) -> bool {
        let Some(head) = neighbour(self.snake[0], self.heading).filter(|&cell| self.is_free(cell))
        else {
            self.is_over = true;
            return false;
        };
        self.snake.push_front(head);
        if head != self.apple {
            self.snake.pop_back();
            return false;
        }
        self.apple = (luck..CELLS).chain(0..luck).find(|&cell| self.is_free(cell)).unwrap_or(head);
        true
    }
}
