//! Scatters rocks, without ever walling off a part of the board.

use crate::game::{CELLS, COLUMNS, Cell, Direction, Game, neighbour};

pub const ROCKS: usize = 24;

/// Tries one rock, and keeps it if the snake can still reach every other cell.
pub fn try_rock(game: &mut Game, cell: Cell) {
    let is_in_the_way: bool = cell / COLUMNS == game.snake[0] / COLUMNS;
    if !is_in_the_way && !game.rocks.contains(&cell) {
        game.rocks.push(cell);
        if count_reachable(game) + game.rocks.len() < CELLS {
            game.rocks.pop();
        }
    }
}

#[inline(never)] // So that reports can name it.
fn count_reachable(game: &Game) -> usize {
    let mut is_known: Vec<bool> = vec![false; CELLS];
    game.rocks.iter().for_each(|&rock| is_known[rock] = true);
    let mut waiting: Vec<Cell> = vec![game.snake[0]];
    let mut count: usize = 0;
    while let Some(cell) = waiting.pop() {
        if !std::mem::replace(&mut is_known[cell], true) {
            count += 1;
            for direction in [Direction::Up, Direction::Right, Direction::Down, Direction::Left] {
                waiting.extend(neighbour(cell, direction).filter(|&next| !is_known[next]));
            }
        }
    }
    count
}
