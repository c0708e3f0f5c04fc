//! Shapes as Tiled draws them, in fractions of a pixel.

use std::f64::consts::FRAC_PI_2;

use tank_level_format::Point;

use crate::tiled::{Object, Position, Shape};

/// Sides in a quarter of an ellipse that is to look round.
const SMOOTH_STEPS: u32 = 16;
/// How far the game's ellipses may fall inside the drawn ones, in pixels.
const ROUGHNESS: f64 = 1.5;

#[derive(Clone, Copy)]
pub(crate) enum Curves {
    Smooth,
    /// With few corners, since a level has few to spend.
    Rough,
}

/// The object's corners on the map. A point or a text has one.
pub(crate) fn of(object: &Object, offset: Position, curves: Curves) -> Vec<Position> {
    let half: Position = object.size.map(|side: f64| side / 2.0);
    let mut corners: Vec<Position> = match &object.shape {
        Shape::Rectangle => rectangle([0.0; 2], object.size),
        Shape::Tile { top_left } => rectangle(*top_left, object.size),
        Shape::Ellipse => rounded(half, half.map(f64::abs), curves),
        Shape::Capsule => rounded(half, [half[0].abs().min(half[1].abs()); 2], curves),
        Shape::Polygon(points) | Shape::Polyline(points) if !points.is_empty() => points.clone(),
        Shape::Polygon(_) | Shape::Polyline(_) | Shape::Point | Shape::Text => vec![[0.0; 2]],
    };
    // Tiled turns an object clockwise about its position.
    let (sine, cosine): (f64, f64) = object.rotation.to_radians().sin_cos();
    let origin: Position = [offset[0] + object.position[0], offset[1] + object.position[1]];
    for corner in &mut corners {
        let [x, y]: Position = *corner;
        *corner = [origin[0] + x * cosine - y * sine, origin[1] + x * sine + y * cosine].map(tidy);
    }
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    corners
}

/// To a thousandth of a pixel, which hides the last bits in which machines' sines differ.
fn tidy(coordinate: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (coordinate * 1000.0).round() / 1000.0 + 0.0
}

fn rectangle([left, top]: Position, [width, height]: Position) -> Vec<Position> {
    vec![[left, top], [left + width, top], [left + width, top + height], [left, top + height]]
}

/// The box from the origin to twice `half`, with a quarter of an ellipse at each corner.
fn rounded(half: Position, radii: Position, curves: Curves) -> Vec<Position> {
    let sag =
        |steps: u32| radii[0].max(radii[1]) * (1.0 - (FRAC_PI_2 / f64::from(2 * steps)).cos());
    let steps: u32 = match curves {
        Curves::Smooth => SMOOTH_STEPS,
        Curves::Rough => (2..SMOOTH_STEPS).find(|&n| sag(n) <= ROUGHNESS).unwrap_or(SMOOTH_STEPS),
    };
    let mut corners: Vec<Position> = Vec::new();
    for (quarter, sides) in (0..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
        let centre = |axis: usize| half[axis] + sides[axis] * (half[axis].abs() - radii[axis]);
        for step in 0..=steps {
            let angle: f64 = FRAC_PI_2 * f64::from(quarter * steps + step) / f64::from(steps);
            corners.push([centre(0) + radii[0] * angle.cos(), centre(1) + radii[1] * angle.sin()]);
        }
    }
    corners
}

/// The top left and bottom right of the upright box round some corners.
pub(crate) fn extent(corners: &[Position]) -> [Position; 2] {
    [f64::min, f64::max].map(|pick: fn(f64, f64) -> f64| {
        [0, 1].map(|axis: usize| corners.iter().map(|corner| corner[axis]).fold(f64::NAN, pick))
    })
}

/// The nearest whole pixel. One that is far off the map stays far off it.
pub(crate) fn pixel([x, y]: Position) -> Point {
    Point::new(x.round() as i16, y.round() as i16)
}
