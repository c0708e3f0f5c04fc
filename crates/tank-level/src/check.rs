//! `tank-level check`.

use std::path::Path;
use std::process::ExitCode;

use aee_formats::text::printable_path;
use anyhow::Result;
use tank_level_compiler::{Compilation, Remark};
use tank_level_format::limits::MOST_CORNERS;
use tank_level_format::{Level, Polygon};

use crate::output::{BAD_INPUT, compile_aloud, print};

pub fn check(map: &Path, json: bool) -> Result<ExitCode> {
    let compilation: Compilation = compile_aloud(map);
    if json {
        let problems: Vec<String> = compilation.problems.iter().map(Remark::to_string).collect();
        print(&serde_json::json!({"walls": compilation.walls, "problems": problems}).to_string())?;
    } else if let Some(level) = &compilation.level {
        let mut line: String = format!("{}: {}", printable_path(map), summary(level));
        if let Some(project) = compilation.project.as_deref().and_then(Path::file_name) {
            line += &format!("; project: {}", printable_path(project.as_ref()));
        }
        print(&line)?;
    }
    Ok(ExitCode::from(if compilation.level.is_some() { 0 } else { BAD_INPUT }))
}

fn summary(level: &Level) -> String {
    let corners: usize = level.polygons.iter().map(|polygon: &Polygon| polygon.corners.len()).sum();
    format!(
        "no problems. {}x{} pixels; objective: {}; enemies: {}; corners: {corners} of {MOST_CORNERS}",
        level.size.x,
        level.size.y,
        format!("{:?}", level.objective).to_lowercase(),
        level.enemies.len(),
    )
}
