//! Runs one method over a scenario, and measures it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::ProgressBar;
use peak_alloc::PeakAlloc;
use serde::Serialize;
use vector_path::Point;
use vector_path_cli::Query;

use crate::input::Input;
use crate::solver::{Method, Solver, progress_bar};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const TIMED_PASSES: u64 = 3;

#[derive(Serialize)]
pub struct Measurement {
    pub lengths: Vec<Option<f64>>,
    pub build_ms: u128,
    /// What the method holds on the heap once it is built.
    pub index_bytes: usize,
    pub mean_query_us: f64,
    /// The most that it held, building or searching.
    pub peak_bytes: usize,
    pub mean_nodes_visited: f64,
}

impl Measurement {
    pub fn take(input: &Input, method: Method, queries: &[Query]) -> Result<Self> {
        let mut lengths: Vec<Option<f64>> = Vec::with_capacity(queries.len());
        HEAP.reset_peak_usage();
        let before: usize = HEAP.current_usage();
        let began = Instant::now();
        let mut solver: Solver = Solver::build(input, method)?;
        let build_ms: u128 = began.elapsed().as_millis();
        let index_bytes: usize = HEAP.current_usage().saturating_sub(before);

        let bar: ProgressBar = progress_bar(&format!("Running {method}"));
        bar.set_length(queries.len() as u64 * (1 + TIMED_PASSES));
        let mut nodes: usize = 0;
        for query in queries {
            lengths.push(solver.find(*query).ok().map(length));
            nodes += solver.nodes_visited(*query);
            bar.inc(1);
        }
        let mut best: Duration = Duration::MAX;
        for _ in 0..TIMED_PASSES {
            let began: Instant = Instant::now();
            for query in queries {
                _ = black_box(solver.find(black_box(*query)));
            }
            best = best.min(began.elapsed());
            bar.inc(queries.len() as u64);
        }
        Ok(Self {
            lengths,
            build_ms,
            index_bytes,
            mean_query_us: best.as_secs_f64() * 1e6 / queries.len() as f64,
            peak_bytes: HEAP.peak_usage().saturating_sub(before),
            mean_nodes_visited: nodes as f64 / queries.len() as f64,
        })
    }
}

pub fn length(route: &[Point]) -> f64 {
    let leg = |ends: &[Point]| -> f64 {
        f64::from(ends[1].x - ends[0].x).hypot(f64::from(ends[1].y - ends[0].y))
    };
    route.windows(2).map(leg).sum()
}
