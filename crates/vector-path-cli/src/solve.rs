//! `vector-path solve`.

use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use vector_path::{NoRoute, Point};
use vector_path_cli::Query;

use crate::input::Input;
use crate::measure::{Measurement, length};
use crate::picture;
use crate::solver::{Method, Solver};

#[derive(Serialize)]
struct Answer {
    length: Option<f64>,
    path: Option<Vec<[i32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub fn one(
    input: &Input,
    method: Method,
    query: Query,
    png: Option<&Path>,
    json: bool,
) -> Result<String> {
    let mut solver: Solver = Solver::build(input, method)?;
    let found: Result<Vec<Point>, NoRoute> = solver.find(query).map(<[Point]>::to_vec);
    let route: Option<&[Point]> = found.as_deref().ok();
    if let Some(file) = png {
        picture::save(file, &input.drawing, solver.table(), query, route.unwrap_or_default())?;
    }
    if json {
        return Ok(serde_json::to_string(&Answer {
            length: route.map(length),
            path: route.map(|route: &[Point]| {
                route.iter().map(|point: &Point| [point.x, point.y]).collect()
            }),
            reason: found.as_ref().err().map(NoRoute::to_string),
        })?);
    }
    Ok(match found {
        Ok(route) => {
            let points: Vec<String> =
                route.iter().map(|point: &Point| format!("{},{}", point.x, point.y)).collect();
            format!("length {:.6}\npath {}", length(&route), points.join(" "))
        }
        Err(reason) => format!("no path: {reason}"),
    })
}

pub fn scenario(input: &Input, method: Method, queries: &[Query], json: bool) -> Result<String> {
    let measurement: Measurement = Measurement::take(input, method, queries)?;
    if json {
        return Ok(serde_json::to_string(&measurement)?);
    }
    let Measurement { lengths, build_ms, index_bytes, mean_query_us, .. } = measurement;
    let line = |length: Option<f64>| -> String {
        length.map_or_else(|| "no path\n".to_owned(), |length: f64| format!("{length:.6}\n"))
    };
    let lines: String = lengths.into_iter().map(line).collect();
    Ok(format!("{lines}built in {build_ms} ms, {index_bytes} bytes, {mean_query_us:.2} µs a query"))
}
