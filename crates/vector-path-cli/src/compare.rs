//! `vector-path compare`.

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;
use vector_path_cli::Query;

use crate::input::Input;
use crate::measure::Measurement;
use crate::solver::Method;
use crate::terminal;

const HEADING: &str = "method      build ms  query time µs  peak memory KB  nodes visited  \
                       length/optimum     worst  optimal   found";
/// A route counts as optimal if it is no longer than the optimum times this.
const TIE: f64 = 1.000_001;

#[derive(Serialize)]
struct Row {
    method: String,
    build_ms: u128,
    mean_query_us: f64,
    peak_bytes: usize,
    mean_nodes_visited: f64,
    mean_length_ratio: f64,
    worst_length_ratio: f64,
    optimal: usize,
    found: usize,
}

impl Row {
    fn new(method: Method, measured: &Measurement, optima: &[Option<f64>]) -> Self {
        let ratios: Vec<f64> = (measured.lengths.iter().zip(optima))
            .filter_map(|(length, optimum): (&Option<f64>, &Option<f64>)| length.zip(*optimum))
            .map(
                |(length, optimum): (f64, f64)| if optimum == 0.0 { 1.0 } else { length / optimum },
            )
            .collect();
        Self {
            method: method.to_string(),
            build_ms: measured.build_ms,
            mean_query_us: measured.mean_query_us,
            peak_bytes: measured.peak_bytes,
            mean_nodes_visited: measured.mean_nodes_visited,
            mean_length_ratio: ratios.iter().sum::<f64>() / ratios.len() as f64,
            worst_length_ratio: ratios.iter().copied().fold(f64::NAN, f64::max),
            optimal: ratios.iter().filter(|ratio: &&f64| **ratio <= TIE).count(),
            found: measured.lengths.iter().flatten().count(),
        }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ratio = |ratio: f64| -> String {
            if ratio.is_nan() { "-".to_owned() } else { format!("{ratio:.4}") }
        };
        write!(
            formatter,
            "{:<10} {:>9} {:>14.2} {:>15} {:>14.1} {:>15} {:>9} {:>8} {:>7}",
            self.method,
            self.build_ms,
            self.mean_query_us,
            self.peak_bytes.div_ceil(1000),
            self.mean_nodes_visited,
            ratio(self.mean_length_ratio),
            ratio(self.worst_length_ratio),
            self.optimal,
            self.found,
        )
    }
}

/// The table's lengths are the optimum. A method that the scene is too large for is left out.
pub fn every_method(input: &Input, queries: &[Query], json: bool) -> Result<String> {
    let exact: Measurement = Measurement::take(input, Method::Table, queries)?;
    let mut rows: Vec<Row> = Vec::new();
    for &method in Method::value_variants() {
        if method == Method::Table {
            rows.push(Row::new(method, &exact, &exact.lengths));
            continue;
        }
        match Measurement::take(input, method, queries) {
            Ok(measured) => rows.push(Row::new(method, &measured, &exact.lengths)),
            Err(error) => terminal::report("warning", &format!("{method} is left out: {error:#}")),
        }
    }
    if json {
        return Ok(serde_json::to_string(&rows)?);
    }
    Ok(rows.iter().fold(HEADING.to_owned(), |text: String, row: &Row| format!("{text}\n{row}")))
}
