//! Moving AI's `.scen` files.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use vector_path::Point;

use crate::text_file::{numbered_lines, parse_file};

const QUERY_LIMIT: usize = 100_000;
const FIELDS: usize = 9;

#[derive(Clone, Copy, Debug)]
pub struct Query {
    pub start: Point,
    pub goal: Point,
}

pub fn read_scenario(path: &Path) -> Result<Vec<Query>> {
    parse_file(path, |text: &str| {
        let mut lines = numbered_lines(text).peekable();
        lines
            .next_if(|(_, line): &(usize, &str)| line.trim().to_lowercase().starts_with("version"));
        let mut queries: Vec<Query> = Vec::new();
        for (number, line) in lines {
            ensure!(
                queries.len() < QUERY_LIMIT,
                "line {number}: past the limit of {QUERY_LIMIT} queries"
            );
            queries.push(parse_row(line).with_context(|| format!("line {number}"))?);
        }
        ensure!(!queries.is_empty(), "there are no queries");
        Ok(queries)
    })
}

/// Fields are counted from the right, since the map's name may hold spaces.
fn parse_row(line: &str) -> Result<Query> {
    let fields: Vec<&str> = line.split_whitespace().rev().take(FIELDS).collect();
    ensure!(
        fields.len() == FIELDS,
        "expected {FIELDS} fields: bucket, map, width, height, start x and y, goal x and y, length"
    );
    let number = |place: usize, name: &str| -> Result<i32> {
        fields[place].parse().with_context(|| format!("the {name} must be a whole number"))
    };
    Ok(Query {
        start: Point::new(number(4, "start's x")?, number(3, "start's y")?),
        goal: Point::new(number(2, "goal's x")?, number(1, "goal's y")?),
    })
}
