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

/// A query, with what its line says of the map that it was made for.
pub struct Row {
    pub line: usize,
    pub query: Query,
    pub map_name: String,
    /// Nothing where the line has placeholders, such as zeros.
    pub map_size: Option<Point>,
}

pub fn read_scenario(path: &Path) -> Result<Vec<Row>> {
    parse_file(path, |text: &str| {
        let mut lines = numbered_lines(text).peekable();
        lines
            .next_if(|(_, line): &(usize, &str)| line.trim().to_lowercase().starts_with("version"));
        let mut rows: Vec<Row> = Vec::new();
        for (number, line) in lines {
            ensure!(
                rows.len() < QUERY_LIMIT,
                "line {number}: past the limit of {QUERY_LIMIT} queries"
            );
            rows.push(parse_row(number, line).with_context(|| format!("line {number}"))?);
        }
        ensure!(!rows.is_empty(), "there are no queries");
        Ok(rows)
    })
}

/// Fields are counted from the right, since the map's name may hold spaces.
fn parse_row(line: usize, text: &str) -> Result<Row> {
    let fields: Vec<&str> = text.split_whitespace().rev().collect();
    ensure!(
        fields.len() >= FIELDS,
        "expected {FIELDS} fields: bucket, map, width, height, start x and y, goal x and y, length"
    );
    let number = |place: usize, name: &str| -> Result<i32> {
        fields[place].parse().with_context(|| format!("the {name} must be a whole number"))
    };
    let query = Query {
        start: Point::new(number(4, "start's x")?, number(3, "start's y")?),
        goal: Point::new(number(2, "goal's x")?, number(1, "goal's y")?),
    };
    let side = |place: usize| fields[place].parse().ok().filter(|side: &i32| *side > 0);
    let name_words: Vec<&str> = fields[7..fields.len() - 1].iter().rev().copied().collect();
    Ok(Row {
        line,
        query,
        map_name: name_words.join(" "),
        map_size: side(6).zip(side(5)).map(|(width, height)| Point::new(width, height)),
    })
}
