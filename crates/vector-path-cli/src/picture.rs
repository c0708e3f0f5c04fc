//! Draws a scene, its table and a route.

use std::path::Path;

use anyhow::{Context, Result};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};
use vector_path::{Point, Table};
use vector_path_cli::{Drawing, Map, Query};

/// The picture's longer side is at most this, and at least half of it.
const SIDE: f32 = 1024.0;
/// A table with more edges is drawn fainter.
const FEW_EDGES: f32 = 300.0;

/// Red, green, blue and opacity.
type Rgba = [u8; 4];
const GROUND: Rgba = [250, 248, 242, 255];
const SOLID: Rgba = [62, 68, 82, 255];
const EDGE: Rgba = [70, 130, 200, 110];
const ROUTE: Rgba = [235, 110, 20, 255];
const START: Rgba = [20, 150, 70, 255];
const GOAL: Rgba = [205, 30, 50, 255];

struct Canvas {
    pixels: Pixmap,
    scale: f32,
}

pub fn save(
    file: &Path,
    drawing: &Drawing,
    table: Option<&Table>,
    query: Query,
    route: &[Point],
) -> Result<()> {
    let mut canvas: Canvas = Canvas::of(drawing).context("the scene has no area to draw")?;
    if let Some(table) = table {
        let width: f32 = (FEW_EDGES / table.edges().count() as f32).sqrt().clamp(0.15, 1.0);
        for (from, to) in table.edges() {
            canvas.line(&[from, to], width, EDGE);
        }
    }
    canvas.line(route, 3.5, ROUTE);
    canvas.dot(query.start, START);
    canvas.dot(query.goal, GOAL);
    canvas.pixels.save_png(file).with_context(|| file.display().to_string())
}

impl Canvas {
    fn of(drawing: &Drawing) -> Option<Self> {
        let (width, height): (f32, f32) = match drawing {
            Drawing::Map(map) => (map.width as f32, map.height as f32),
            Drawing::Polygons(polygons) => (polygons.size.x as f32, polygons.size.y as f32),
        };
        let fit: f32 = SIDE / width.max(height);
        let scale: f32 = if fit >= 1.0 { fit.floor() } else { fit };
        let pixels = Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)?;
        let mut canvas = Self { pixels, scale };
        canvas.pixels.fill(color(GROUND));
        match drawing {
            Drawing::Map(map) => canvas.cells(map),
            Drawing::Polygons(polygons) => {
                for ring in &polygons.obstacles {
                    canvas.fill(canvas.outline(ring), SOLID);
                }
            }
        }
        Some(canvas)
    }

    fn cells(&mut self, map: &Map) {
        let width: u32 = self.pixels.width();
        let cell = |pixel: u32, cells: u32| -> u32 {
            (((pixel as f32 + 0.5) / self.scale) as u32).min(cells - 1)
        };
        for (place, pixel) in (0..).zip(self.pixels.data_mut().chunks_exact_mut(SOLID.len())) {
            if map.is_solid(cell(place % width, map.width), cell(place / width, map.height)) {
                pixel.copy_from_slice(&SOLID);
            }
        }
    }

    fn outline(&self, points: &[Point]) -> Option<tiny_skia::Path> {
        let mut path = PathBuilder::new();
        for point in points {
            let (x, y): (f32, f32) = (point.x as f32 * self.scale, point.y as f32 * self.scale);
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        path.finish()
    }

    fn line(&mut self, points: &[Point], width: f32, colour: Rgba) {
        if let Some(path) = self.outline(points) {
            let stroke = Stroke { width, ..Stroke::default() };
            self.pixels.stroke_path(&path, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    fn dot(&mut self, centre: Point, colour: Rgba) {
        self.fill(
            PathBuilder::from_circle(
                centre.x as f32 * self.scale,
                centre.y as f32 * self.scale,
                8.0,
            ),
            colour,
        );
    }

    fn fill(&mut self, path: Option<tiny_skia::Path>, colour: Rgba) {
        if let Some(path) = path {
            self.pixels.fill_path(
                &path,
                &paint(colour),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }
}

fn color([red, green, blue, opacity]: Rgba) -> Color {
    Color::from_rgba8(red, green, blue, opacity)
}

fn paint(colour: Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color(colour));
    paint
}
