//! Times queries.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;
use vector_path_cli::Query;

const PASSES: usize = 3;

/// The best of a few passes over the queries, in this thread's CPU time.
pub fn mean_microseconds<T>(queries: &[Query], mut find: impl FnMut(Query) -> T) -> f64 {
    let pass = |_| -> Duration {
        let began: ThreadTime = ThreadTime::now();
        for query in queries {
            black_box(find(black_box(*query)));
        }
        began.elapsed()
    };
    (0..PASSES).map(pass).min().unwrap_or_default().as_secs_f64() * 1e6 / queries.len() as f64
}
