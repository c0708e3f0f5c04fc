//! Maps as authors save them, through the compiler's one function.

mod files;
mod geometry;
mod passages;
mod problems;
mod projects;
mod tiled_itself;
mod tiles;

use std::fs;

use tank_level_compiler::{Compilation, compile};
use tank_level_format::*;
use tempfile::TempDir;

/// A player at the bottom left, and a guard at the top right.
const CAST: &str = r#"<object id="1" type="player" x="20" y="236"><point/></object>
    <object id="2" type="guard" x="236" y="20"><point/></object>"#;

/// A map of 256 by 256 pixels.
fn map(inside: &str) -> String {
    let grid = r#"width="32" height="32" tilewidth="8" tileheight="8""#;
    format!(r#"<map version="1.8" orientation="orthogonal" {grid}>{inside}</map>"#)
}

fn layer(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

/// Compiles the first of the files.
fn compile_files(files: &[(&str, &str)]) -> Compilation {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    compile(&folder.path().join(files[0].0))
}

fn compile_text(text: &str) -> Compilation {
    compile_files(&[("map.tmx", text)])
}

fn with_cast(objects: &str) -> Compilation {
    compile_text(&map(&layer(&format!("{CAST}{objects}"))))
}

fn problems(compilation: &Compilation) -> Vec<String> {
    assert_eq!(compilation.level.is_some(), compilation.problems.is_empty());
    compilation.problems.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn level(compilation: Compilation) -> Level {
    assert_eq!(problems(&compilation), [""; 0]);
    compilation.level.unwrap()
}

#[track_caller]
fn assert_problem(compilation: Compilation, words: &str) {
    let found = problems(&compilation);
    assert!(matches!(&found[..], [only] if only.contains(words)), "{found:#?} is not {words:?}");
}

fn example() -> String {
    let manual = include_str!("../../../../docs/levels.md");
    manual.split("```xml").nth(1).unwrap().split("```").next().unwrap().trim().to_owned()
}

#[test]
fn the_manuals_example_is_the_level_that_it_describes() {
    let level = level(compile_text(&example()));
    assert_eq!((level.size, level.start), (Point::new(256, 256), Point::new(128, 224)));
    assert_eq!((&*level.name.english, &*level.name.chinese), ("Farm", "农场"));
    let kinds: Vec<_> = level.polygons.iter().map(|polygon| polygon.kind).collect();
    use PolygonKind::*;
    assert_eq!(kinds, [Wall, Brick, Water, Cover, Cover]);
    let [guard, hunter] = &level.enemies[..] else { panic!("{:?}", level.enemies) };
    assert_eq!((guard.kind, guard.heading), (EnemyKind::Guard, Heading(3)));
    assert_eq!(guard.patrol, [Point::new(48, 64), Point::new(208, 64)]);
    assert_eq!((hunter.kind, hunter.delay_seconds), (EnemyKind::Hunter, 10));
    let repair = PowerUp { kind: PowerUpKind::Repair, position: Point::new(224, 224) };
    assert_eq!(level.power_ups, [repair]);
}

#[test]
fn a_level_compiled_by_the_first_release_is_still_its_map() {
    let fixtures =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/0.1");
    let stored = Level::from_bytes(&fs::read(fixtures.join("farm.level")).unwrap());
    assert_eq!(stored, Ok(level(compile(&fixtures.join("farm.tmx")))));
}

#[test]
fn the_objective_follows_the_objects_unless_the_map_names_it() {
    let base = r#"<object type="base" x="100" y="100" width="16" height="16"/>"#;
    let exit = r#"<object type="exit" x="0" y="0" width="32" height="16"/>"#;
    let defend = level(with_cast(base));
    assert_eq!((defend.objective, defend.base), (Objective::Defend, Some(Point::new(108, 108))));
    let reach = level(with_cast(exit));
    let area = Area { min: Point::new(0, 0), max: Point::new(32, 16) };
    assert_eq!((reach.objective, reach.exit), (Objective::Reach, Some(area)));
    let named = r#"<properties><property name="objective" value="destroy"/></properties>"#;
    let destroy = level(compile_text(&map(&(layer(&format!("{CAST}{exit}")) + named))));
    assert_eq!(destroy.objective, Objective::Destroy);
}
