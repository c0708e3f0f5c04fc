//! Shapes as Tiled draws them, in fractions of a pixel.

use std::f64::consts::FRAC_PI_2;

use tank_level_format::Point;
use tiled::{Object, ObjectAlignment, ObjectShape, ObjectTile, Tileset};

pub(crate) type Position = [f64; 2];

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
    let mut corners: Vec<Position> = match object.shape {
        ObjectShape::Rect { width, height } => {
            let size: Position = [width.into(), height.into()];
            let [left, top]: Position =
                object.get_tile().map_or([0.0; 2], |tile: ObjectTile| tile_origin(&tile, size));
            let right: f64 = left + size[0];
            let bottom: f64 = top + size[1];
            vec![[left, top], [right, top], [right, bottom], [left, bottom]]
        }
        ObjectShape::Ellipse { width, height } => {
            let half: Position = halves(width, height);
            rounded(half, half.map(f64::abs), curves)
        }
        ObjectShape::Capsule { width, height } => {
            let half: Position = halves(width, height);
            rounded(half, [half[0].abs().min(half[1].abs()); 2], curves)
        }
        ObjectShape::Polygon { ref points } | ObjectShape::Polyline { ref points } => {
            points.iter().map(|&(x, y)| [x.into(), y.into()]).collect()
        }
        ObjectShape::Point(..) | ObjectShape::Text { .. } => vec![[0.0; 2]],
    };
    // Tiled turns an object clockwise about its position.
    let (sine, cosine): (f64, f64) = f64::from(object.rotation).to_radians().sin_cos();
    let origin: Position = [offset[0] + f64::from(object.x), offset[1] + f64::from(object.y)];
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

fn halves(width: f32, height: f32) -> Position {
    [f64::from(width) / 2.0, f64::from(height) / 2.0]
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

/// The top left of a tile object, which hangs from its position as its tileset says.
fn tile_origin(tile: &ObjectTile, size: Position) -> Position {
    let tileset: &Tileset = tile.get_tileset();
    let [across, down]: [f64; 2] = match tileset.object_alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    };
    [-across * size[0], -down * size[1]]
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
