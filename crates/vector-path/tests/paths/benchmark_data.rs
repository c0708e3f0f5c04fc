//! Checks against published maps with known lengths, kept in the folder that `VECTOR_PATH_DATA` names.

use std::path::{Path, PathBuf};

use serde_json::Value;
use vector_path::{Index, Length, Point, Rectangle, Scene, Search};

use crate::scenes::Plan;

const MAPS: [&str; 7] =
    ["arena", "maze512-16-0", "den520d", "AR0011SR", "32room_000", "Berlin_0_512", "AcrosstheCape"];

fn read(name: &str) -> String {
    let folder = PathBuf::from(
        std::env::var_os("VECTOR_PATH_DATA").expect("VECTOR_PATH_DATA must name the data folder"),
    );
    let path: &Path = &folder.join(name);
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn check(name: &str, index: &Index, (start, goal): (Point, Point), expected: Option<f64>) {
    let (scene, ends) = (index.table().scene(), format!("{name}, {start} to {goal}"));
    let searched = Search::new().find(index.table(), start, goal).map(<[Point]>::to_vec);
    check_route(&format!("table on {ends}"), scene, searched.ok().as_deref(), expected);
    let looked_up = index.find(start, goal).ok();
    check_route(&format!("index on {ends}"), scene, looked_up.as_deref(), expected);
}

fn check_route(name: &str, scene: &Scene, route: Option<&[Point]>, expected: Option<f64>) {
    let length = route.map(|route| Length::of_route(route).to_f64());
    let agrees = match (length, expected) {
        (Some(length), Some(expected)) => (length - expected).abs() <= 0.001 + expected * 1e-6,
        _ => length == expected,
    };
    assert!(agrees, "{name}: expected {expected:?}, found {length:?} by {route:?}");
    assert!(route.unwrap_or_default().windows(2).all(|leg| scene.line_of_sight(leg[0], leg[1])));
}

#[test]
#[ignore = "needs the maps: set VECTOR_PATH_DATA"]
fn every_benchmark_query_is_optimal() {
    let mut queries = 0;
    for name in MAPS {
        let map = read(&format!("{name}.map"));
        let rows: Vec<&[u8]> = map.lines().skip(4).map(str::as_bytes).collect();
        let is_solid = |x: u32, y: u32| !b".GS".contains(&rows[y as usize][x as usize]);
        let index = Index::new(
            Scene::from_grid(rows[0].len() as u32, rows.len() as u32, is_solid).unwrap(),
        );
        assert!(index.memory_bytes() <= 64_000_000, "{name}: {} bytes", index.memory_bytes());
        for (query, length) in read(&format!("{name}.map.scen"))
            .lines()
            .skip(1)
            .zip(read(&format!("{name}.euclid")).lines())
        {
            let ends: Vec<i32> = query
                .split_whitespace()
                .skip(4)
                .take(4)
                .map(|field| field.parse().unwrap())
                .collect();
            let ends = (Point::new(ends[0], ends[1]), Point::new(ends[2], ends[3]));
            check(name, &index, ends, Some(length.parse().unwrap()));
            queries += 1;
        }
    }
    assert_eq!(queries, 2861);
}

#[test]
#[ignore = "needs the scenes: set VECTOR_PATH_DATA"]
fn every_degenerate_scene_is_optimal() {
    let point = |pair: &Value| {
        Point::new(pair[0].as_i64().unwrap() as i32, pair[1].as_i64().unwrap() as i32)
    };
    let ring = |vertices: &Value| vertices.as_array().unwrap().iter().map(point).collect();
    let cases: Vec<Value> =
        read("degenerate.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 26);
    for case in cases {
        let plan = Plan {
            bounds: Rectangle::new(Point::new(0, 0), point(&case["bounds"])),
            obstacles: case["obstacles"].as_array().unwrap().iter().map(ring).collect(),
        };
        let (name, ends) =
            (case["name"].as_str().unwrap(), (point(&case["from"]), point(&case["to"])));
        check(name, &Index::new(plan.scene()), ends, case["length"].as_f64());
    }
}
