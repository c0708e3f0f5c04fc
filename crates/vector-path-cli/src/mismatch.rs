//! Signs that a scenario was made for another map.

use std::path::Path;

use vector_path::{Point, Scene};
use vector_path_cli::Row;

/// A map's name is quoted up to this many characters.
const LONGEST_NAME: usize = 100;

/// The plainest sign, with the first line that shows it. `scene` is for an agent of no radius.
pub fn find(rows: &[Row], scene: &Scene, scene_path: &Path) -> Option<String> {
    let scene_name: String = scene_path.display().to_string();
    let size: Point = scene.bounds().max;
    let other_size = |row: &Row| -> Option<String> {
        let stated: Point = row.map_size.filter(|stated: &Point| *stated != size)?;
        Some(format!(
            "made for a map of {} by {}, but {scene_name} is {} by {}",
            stated.x, stated.y, size.x, size.y
        ))
    };
    let scene_stem: Option<String> = stem(&scene_name);
    let other_name = |row: &Row| -> Option<String> {
        (stem(&row.map_name)? != *scene_stem.as_ref()?)
            .then(|| format!("made for {:.LONGEST_NAME$}, not for {scene_name}", row.map_name))
    };
    let blocked_end = |row: &Row| -> Option<String> {
        let Point { x, y } =
            [row.query.start, row.query.goal].into_iter().find(|end| !scene.is_free(*end))?;
        Some(format!("{x},{y} is not free in {scene_name}, so it may be for another map"))
    };
    first(rows, other_size).or_else(|| first(rows, other_name)).or_else(|| first(rows, blocked_end))
}

fn first(rows: &[Row], sign: impl Fn(&Row) -> Option<String>) -> Option<String> {
    let mut signs = rows.iter().filter_map(|row: &Row| Some((row.line, sign(row)?)));
    let (line, cause): (usize, String) = signs.next()?;
    Some(format!("line {line}: {cause} ({} of {} queries)", signs.count() + 1, rows.len()))
}

/// A map's name without its folder and ending. A pipe or a placeholder has none to compare.
fn stem(path: &str) -> Option<String> {
    let name: String = path.rsplit(['/', '\\']).next()?.to_lowercase();
    let (stem, ending): (&str, &str) = name.rsplit_once('.')?;
    // Spaces are as a scenario's fields leave them.
    matches!(ending, "map" | "json")
        .then(|| stem.split_whitespace().collect::<Vec<&str>>().join(" "))
}
