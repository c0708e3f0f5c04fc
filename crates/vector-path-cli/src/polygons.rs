//! Scenes in JSON.

use anyhow::{Result, ensure};
use serde::Deserialize;
use vector_path::{COORDINATE_LIMIT, Point, Rectangle, Scene};

const VERTEX_LIMIT: usize = 200_000;
/// Testing a polygon for crossings can take the square of this.
const POLYGON_VERTEX_LIMIT: usize = 50_000;

/// A whole number, which some programs write as `4.0`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
struct Coordinate(i32);

impl TryFrom<f64> for Coordinate {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.fract() == 0.0 && number.abs() <= f64::from(COORDINATE_LIMIT) {
            Ok(Self(number as i32))
        } else {
            Err(format!("{number:?} is not a whole number within the limit of ±{COORDINATE_LIMIT}"))
        }
    }
}

#[derive(Deserialize)]
struct SceneFile {
    bounds: [Coordinate; 2],
    obstacles: Vec<Vec<[Coordinate; 2]>>,
}

pub struct Polygons {
    pub size: Point,
    pub obstacles: Vec<Vec<Point>>,
}

impl Polygons {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let SceneFile { bounds, obstacles } = serde_json::from_str(text)?;
        let vertices: usize = obstacles.iter().map(Vec::len).sum();
        ensure!(
            vertices <= VERTEX_LIMIT,
            "{vertices} vertices are past the limit of {VERTEX_LIMIT}"
        );
        for (number, ring) in obstacles.iter().enumerate() {
            ensure!(
                ring.len() <= POLYGON_VERTEX_LIMIT,
                "obstacle {number} is past the limit of {POLYGON_VERTEX_LIMIT} vertices"
            );
        }
        let point = |[x, y]: [Coordinate; 2]| -> Point { Point::new(x.0, y.0) };
        Ok(Self {
            size: point(bounds),
            obstacles: obstacles
                .into_iter()
                .map(|ring| ring.into_iter().map(point).collect())
                .collect(),
        })
    }

    pub(crate) fn scene(&self) -> Result<Scene> {
        let mut scene = Scene::new(Rectangle { min: Point::default(), max: self.size })?;
        for ring in &self.obstacles {
            scene.add_polygon(ring)?;
        }
        Ok(scene)
    }
}
