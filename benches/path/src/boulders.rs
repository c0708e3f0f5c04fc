//! A large map that needs no download: 1024 by 768, strewn with rough boulders.

use fastrand::Rng;
use vector_path::Point;
use vector_path_cli::{Map, Query};

use crate::grid_peer::region;

const WIDTH: i32 = 1024;
const HEIGHT: i32 = 768;
const BOULDERS: usize = 1100;
const QUERIES: usize = 100;

pub fn generate() -> (Map, Vec<Query>) {
    let mut random = Rng::with_seed(1);
    let mut map = Map {
        width: WIDTH as u32,
        height: HEIGHT as u32,
        solid: vec![false; (WIDTH * HEIGHT) as usize],
    };
    for _ in 0..BOULDERS {
        let x: i32 = random.i32(0..WIDTH);
        let y: i32 = random.i32(0..HEIGHT);
        let radius: i32 = random.i32(3..18);
        for row in (y - radius).max(0)..(y + radius).min(HEIGHT) {
            let reach: i32 = (radius * radius - (row - y) * (row - y)).isqrt() + random.i32(0..2);
            for column in (x - reach).max(0)..(x + reach).min(WIDTH) {
                map.solid[(row * WIDTH + column) as usize] = true;
            }
        }
    }
    let mut open: Vec<Point> = Vec::new();
    while open.len() < map.solid.len() / 2 {
        open = region(&map, Point::new(random.i32(0..WIDTH), random.i32(0..HEIGHT)))
            .into_iter()
            .collect();
    }
    open.sort();
    let mut end = || -> Point { open[random.usize(..open.len())] };
    let queries: Vec<Query> = (0..QUERIES).map(|_| Query { start: end(), goal: end() }).collect();
    (map, queries)
}
