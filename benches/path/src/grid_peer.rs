//! The `pathfinding` crate on a map's cells.

use std::collections::HashSet;

use pathfinding::prelude::{astar, bfs_reach};
use vector_path::Point;
use vector_path_cli::{Map, Query};

pub const SIDES: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONALS: [(i32, i32); 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
const STRAIGHT_COST: u32 = 408;
const DIAGONAL_COST: u32 = 577;

fn is_open(map: &Map, x: i32, y: i32) -> bool {
    (x as u32) < map.width && (y as u32) < map.height && !map.is_solid(x as u32, y as u32)
}

/// A* by eight moves that cut no corner, with integer costs and the octile estimate.
pub fn find(map: &Map, Query { start, goal }: Query) -> Option<(Vec<Point>, u32)> {
    let moves = |&Point { x, y }: &Point| {
        (SIDES.into_iter().chain(DIAGONALS))
            .filter(move |(right, down): &(i32, i32)| {
                is_open(map, x + right, y + down)
                    && is_open(map, x + right, y)
                    && is_open(map, x, y + down)
            })
            .map(move |(right, down): (i32, i32)| {
                (
                    Point::new(x + right, y + down),
                    if right * down == 0 { STRAIGHT_COST } else { DIAGONAL_COST },
                )
            })
    };
    let estimate = |cell: &Point| -> u32 {
        let across: u32 = cell.x.abs_diff(goal.x);
        let down: u32 = cell.y.abs_diff(goal.y);
        across.abs_diff(down) * STRAIGHT_COST + across.min(down) * DIAGONAL_COST
    };
    astar(&start, moves, estimate, |cell: &Point| *cell == goal)
}

/// The open cells that are joined to one by their sides.
pub fn region(map: &Map, cell: Point) -> HashSet<Point> {
    let beside = |&Point { x, y }: &Point| {
        (SIDES.map(|(right, down): (i32, i32)| Point::new(x + right, y + down)).into_iter())
            .filter(|next: &Point| is_open(map, next.x, next.y))
    };
    bfs_reach(cell, beside).collect()
}
