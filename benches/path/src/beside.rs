//! This version beside release 0.1: the index on each map, and the table on uneven scenes.

use anyhow::{Result, ensure};
use cpu_time::ProcessTime;
use fastrand::Rng;
use vector_path::{Index, Point, Rectangle, Scene, Table, Work};
use vector_path_cli::{Map, Query};

use crate::timing::mean_microseconds;

// The module `released`, from the build script.
include!(concat!(env!("OUT_DIR"), "/module.rs"));

const MOST_MEMORY: f64 = 0.5;
const MOST_QUERY_TIME: f64 = 1.25;
const LEAST_LOAD_GAIN: f64 = 20.0;
const LEAST_UNEVEN_GAIN: f64 = 20.0;
/// The two versions take turns, so that both meet the machine's quiet moments.
const TURNS: usize = 15;
const LOADS: usize = 3;

fn timed<T>(job: impl FnOnce() -> T) -> (T, f64) {
    let began: ProcessTime = ProcessTime::now();
    (job(), began.elapsed().as_secs_f64())
}

fn old(point: Point) -> released::Point {
    released::Point::new(point.x, point.y)
}

/// Prints a table of ratios, and notes the targets that are missed.
pub fn indexes(maps: &[(String, Map, Vec<Query>)], misses: &mut Vec<String>) -> Result<()> {
    println!(
        "\n| Map | Memory over 0.1 | Query time over 0.1 | Build time over 0.1 | Build over load |\n{}|",
        "| --- ".repeat(5)
    );
    for (name, map, queries) in maps {
        let is_solid = |x: u32, y: u32| -> bool { map.is_solid(x, y) };
        let scene: Scene = Scene::from_grid(map.width, map.height, is_solid)?;
        let old_scene: released::Scene =
            released::Scene::from_grid(map.width, map.height, is_solid)?;
        let (before, old_build): (released::Index, f64) = timed(|| released::Index::new(old_scene));
        let (mut index, build): (Index, f64) = timed(|| Index::new(scene.clone()));
        let memory: f64 = index.memory_bytes() as f64 / before.memory_bytes() as f64;
        let file: Vec<u8> = index.to_bytes();
        let mut load: f64 = f64::INFINITY;
        for _ in 0..LOADS {
            let (loaded, seconds) = timed(|| Index::from_bytes(scene.clone(), &file));
            (index, load) = (loaded?, load.min(seconds));
        }
        let (mut query, mut old_query): (f64, f64) = (f64::INFINITY, f64::INFINITY);
        for _ in 0..TURNS {
            query = query.min(mean_microseconds(queries, |ends| index.find(ends.start, ends.goal)));
            old_query = old_query.min(mean_microseconds(queries, |ends| {
                before.find(old(ends.start), old(ends.goal))
            }));
        }
        let (query, gain): (f64, f64) = (query / old_query, build / load);
        println!("| {name} | {memory:.3} | {query:.2} | {:.2} | {gain:.0} |", build / old_build);
        if memory > MOST_MEMORY || query > MOST_QUERY_TIME || gain < LEAST_LOAD_GAIN {
            misses.push(format!(
                "{name} is past {MOST_MEMORY} of the memory or {MOST_QUERY_TIME} of the query time, \
                 or loads less than {LEAST_LOAD_GAIN} times as fast as it builds"
            ));
        }
    }
    Ok(())
}

/// The same for the table's build. The first scene is even, and has no target.
pub fn tables(misses: &mut Vec<String>) -> Result<()> {
    let block = |x: i32, y: i32, width: i32, height: i32| -> Rectangle {
        Rectangle::new(Point::new(x, y), Point::new(x + width, y + height))
    };
    let mut random = Rng::with_seed(1);
    let mut place = |step: i32| -> i32 { 1000 + 9 * step + random.i32(0..3) };
    let squares: Vec<Rectangle> =
        (0..1000).map(|i| block(place(i % 31), place(i / 31), 6, 6)).collect();
    let far: Vec<Rectangle> = [&squares[..], &[block(990_000, 990_000, 5, 5)]].concat();
    let slats: Vec<Rectangle> = (0..500).map(|i| block(1000, 1000 + 70 * i, 990_000, 20)).collect();
    println!(
        "\n| Scene | Edges | Table CPU s | Gain over 0.1 | Gain in `Work` |\n{}|",
        "| --- ".repeat(5)
    );
    for (name, size, blocks) in [
        ("tight", 1400, &squares),
        ("wide", 1_000_000, &squares),
        ("far", 1_000_000, &far),
        ("slats", 1_000_000, &slats),
    ] {
        let bounds: Rectangle = block(0, 0, size, size);
        let mut scene: Scene = Scene::new(bounds)?;
        let mut old_scene =
            released::Scene::new(released::Rectangle::new(old(bounds.min), old(bounds.max)))?;
        for block in blocks {
            scene.add_rectangle(*block)?;
            old_scene.add_rectangle(released::Rectangle::new(old(block.min), old(block.max)))?;
        }
        let (mut table, mut before) = (Table::new(scene), released::Table::new(old_scene));
        let seconds: f64 = timed(|| table.advance(Work::UNLIMITED)).1;
        let gain: f64 = timed(|| before.advance(released::Work::UNLIMITED)).1 / seconds;
        let edges: usize = table.edges().count();
        ensure!(edges == before.edges().count(), "the tables of {name} differ");
        let work: f64 = before.spent().0 as f64 / table.spent().0 as f64;
        println!("| {name} | {edges} | {seconds:.3} | {gain:.1} | {work:.1} |");
        if name != "tight" && gain < LEAST_UNEVEN_GAIN {
            misses.push(format!(
                "{name} builds less than {LEAST_UNEVEN_GAIN} times as fast as in 0.1"
            ));
        }
    }
    Ok(())
}
