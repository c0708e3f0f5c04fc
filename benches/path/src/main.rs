//! Times `vector-path` against its peers on every map of a folder, and exits 1 if a target is missed.

extern crate alloc;

#[cfg(has_release)]
mod beside;
mod boulders;
mod grid_peer;
mod mesh_peer;
mod timing;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use cpu_time::ProcessTime;
use vector_path::{Index, Length, Point, Scene, Search};
use vector_path_cli::{Drawing, Map, Query, Row, read_scenario};

use crate::mesh_peer::MeshPeer;
use crate::timing::mean_microseconds;

const INDEX_GAIN: f64 = 15.0;
const TABLE_GAIN: f64 = 10.0;
const MAP_LIMITS: Limits = Limits { megabytes: 64.0, seconds: 15.0 };
const LARGE_MAP_LIMITS: Limits = Limits { megabytes: 256.0, seconds: 60.0 };
/// A map with this many corners has the larger limits.
const LARGE_MAP_CORNERS: usize = 17_000;

struct Limits {
    megabytes: f64,
    seconds: f64,
}

/// Query times are means, in microseconds.
struct Figures {
    corners: usize,
    megabytes: f64,
    build: Duration,
    build_cpu: Duration,
    indexed: f64,
    table: f64,
    polyanya: f64,
    grid: f64,
    /// How many of polyanya's lengths equal ours.
    agreed: usize,
}

fn measure(map: &Map, queries: &[Query]) -> Result<Figures> {
    let began: Instant = Instant::now();
    let began_cpu: ProcessTime = ProcessTime::now();
    let index = Index::new(Scene::from_grid(map.width, map.height, |x, y| map.is_solid(x, y))?);
    let build: Duration = began.elapsed();
    let build_cpu: Duration = began_cpu.elapsed();
    let peer = MeshPeer::new(map, queries);
    let mut search = Search::new();
    let mut agreed: usize = 0;
    for &query in queries {
        let length = |route: &[Point]| -> f64 { Length::of_route(route).to_f64() };
        let ours: f64 = length(&index.find(query.start, query.goal)?);
        let searched: f64 = length(search.find(index.table(), query.start, query.goal)?);
        ensure!((ours - searched).abs() < 1e-3, "index and table disagree on {query:?}");
        agreed += usize::from(
            peer.find(query).is_some_and(|path| (f64::from(path.length) - ours).abs() < 0.01),
        );
    }
    Ok(Figures {
        corners: index.table().corners().count(),
        megabytes: index.memory_bytes() as f64 / 1e6,
        build,
        build_cpu,
        indexed: mean_microseconds(queries, |query: Query| index.find(query.start, query.goal)),
        polyanya: mean_microseconds(queries, |query: Query| peer.find(query)),
        table: mean_microseconds(queries, |query: Query| {
            search.find(index.table(), query.start, query.goal).map(<[Point]>::to_vec)
        }),
        grid: mean_microseconds(queries, |query: Query| grid_peer::find(map, query)),
        agreed,
    })
}

/// Prints a map's row, and notes the targets that it misses.
fn run(name: &str, map: &Map, queries: &[Query], misses: &mut Vec<String>) -> Result<Figures> {
    let figures: Figures = measure(map, queries).with_context(|| name.to_owned())?;
    let Figures { corners, megabytes, indexed, table, polyanya, grid, agreed, .. } = figures;
    let build: f64 = figures.build.as_secs_f64();
    let cpu: f64 = figures.build_cpu.as_secs_f64();
    println!(
        "| {name} | {corners} | {megabytes:.1} | {build:.2}; {cpu:.2} | {indexed:.2} | {polyanya:.1} \
         | {:.0} | {table:.1} | {grid:.0} | {:.0} | {agreed}/{} |",
        polyanya / indexed,
        grid / table,
        queries.len()
    );
    let limits: Limits = if corners < LARGE_MAP_CORNERS { MAP_LIMITS } else { LARGE_MAP_LIMITS };
    if megabytes > limits.megabytes || build > limits.seconds {
        misses.push(format!("{name} is past {} MB or {} s", limits.megabytes, limits.seconds));
    }
    if indexed > polyanya {
        misses.push(format!("polyanya is faster on {name}"));
    }
    Ok(figures)
}

fn maps_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut maps: Vec<PathBuf> = Vec::new();
    for entry in folder.read_dir().with_context(|| folder.display().to_string())? {
        maps.push(entry?.path());
    }
    maps.retain(|file: &PathBuf| file.extension().is_some_and(|extension| extension == "map"));
    maps.sort();
    ensure!(!maps.is_empty(), "{} holds no .map file", folder.display());
    Ok(maps)
}

fn main() -> Result<ExitCode> {
    let folder: PathBuf = std::env::args_os()
        .nth(1)
        .context("name a folder of NAME.map and NAME.map.scen files")?
        .into();
    let mut all: Vec<Figures> = Vec::new();
    let mut misses: Vec<String> = Vec::new();
    let mut maps: Vec<(String, Map, Vec<Query>)> = Vec::new();
    for file in maps_in(&folder)? {
        let Drawing::Map(map) = Drawing::read(&file)? else {
            bail!("{} is not a grid map", file.display())
        };
        let rows: Vec<Row> = read_scenario(&file.with_extension("map.scen"))?;
        let name: String = file.file_stem().unwrap_or_default().to_string_lossy().into();
        maps.push((name, map, rows.iter().map(|row: &Row| row.query).collect()));
    }
    let (boulders, queries): (Map, Vec<Query>) = boulders::generate();
    maps.push(("boulders (generated)".into(), boulders, queries));
    println!(
        "| Map | Corners | Index MB | Build s; CPU s | `indexed` µs | polyanya µs | Gain \
         | `table` µs | Grid A* µs | Gain | polyanya agrees |\n{}|",
        "| --- ".repeat(11)
    );
    for (name, map, queries) in &maps {
        all.push(run(name, map, queries, &mut misses)?);
    }
    let corners: usize = all.pop().map_or(0, |boulders: Figures| boulders.corners);
    ensure!(corners >= LARGE_MAP_CORNERS, "the generated map has only {corners} corners");

    let mean = |gain: fn(&Figures) -> f64| -> f64 {
        (all.iter().map(gain).map(f64::ln).sum::<f64>() / all.len() as f64).exp()
    };
    println!("\nGeometric means over the folder's {} maps:", all.len());
    for (name, gain, target) in [
        ("indexed over polyanya", mean(|map: &Figures| map.polyanya / map.indexed), INDEX_GAIN),
        ("table over grid A*", mean(|map: &Figures| map.grid / map.table), TABLE_GAIN),
    ] {
        println!("{name}: {gain:.1} times (target {target})");
        if gain < target {
            misses.push(format!("{name} is below {target} times"));
        }
    }
    #[cfg(has_release)]
    beside::indexes(&maps, &mut misses).and_then(|()| beside::tables(&mut misses))?;
    #[cfg(not(has_release))]
    misses.push("git had no commit 4c44c4a to compare with: fetch it, and `cargo clean`".into());
    misses.iter().for_each(|miss: &String| eprintln!("missed: {miss}"));
    Ok(if misses.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
