//! Cuts an outline into the convex pieces that the game needs.

use earcut::Earcut;
use tank_level_format::Point;
use vector_path::{Rectangle, Scene, SceneError};

pub(crate) type Ring = Vec<Point>;

/// Convex, clockwise pieces that cover exactly the inside of `ring`.
pub(crate) fn pieces(mut ring: Ring) -> Result<Vec<Ring>, String> {
    require_simple(&ring)?;
    ring.dedup();
    if ring.first() == ring.last() {
        ring.pop();
    }
    ring = clockwise(without_straight_corners(&ring));
    if is_convex(&ring) {
        return Ok(vec![from_top_left(ring)]);
    }
    let mut pieces: Vec<Ring> = Vec::new();
    for mut piece in triangles(&ring) {
        while let Some((index, both)) = (pieces.iter().enumerate())
            .find_map(|(index, other): (usize, &Ring)| Some((index, joined(&piece, other)?)))
        {
            pieces.remove(index);
            piece = both;
        }
        pieces.push(piece);
    }
    Ok(pieces.iter().map(|piece: &Ring| from_top_left(without_straight_corners(piece))).collect())
}

pub(crate) fn path_point(point: Point) -> vector_path::Point {
    vector_path::Point::new(point.x.into(), point.y.into())
}

fn require_simple(ring: &[Point]) -> Result<(), String> {
    let bounds = Rectangle::new(Default::default(), vector_path::Point::new(1, 1));
    let corners: Vec<vector_path::Point> = ring.iter().copied().map(path_point).collect();
    match Scene::new(bounds).and_then(|mut scene: Scene| scene.add_polygon(&corners)) {
        Ok(_) => Ok(()),
        Err(SceneError::SelfCrossing { first_edge: first, second_edge: second, .. }) => {
            Err(format!(
                "in whole pixels, it crosses or touches itself on the edges from {},{} and from {},{}",
                first.x, first.y, second.x, second.y
            ))
        }
        Err(SceneError::NoArea(_)) => Err("it has no area; make it at least a pixel thick".into()),
        Err(other) => Err(other.to_string()),
    }
}

fn triangles(ring: &[Point]) -> Vec<Ring> {
    let mut indices: Vec<usize> = Vec::new();
    let positions = |corner: &Point| -> [f64; 2] { [corner.x.into(), corner.y.into()] };
    Earcut::new().earcut(ring.iter().map(positions), &[], &mut indices);
    indices
        .chunks(3)
        .map(|three: &[usize]| clockwise(three.iter().map(|&index| ring[index]).collect()))
        .filter(|triangle: &Ring| doubled_area(triangle) > 0)
        .collect()
}

/// Two pieces as one, if they share an edge and are convex together.
fn joined(first: &[Point], second: &[Point]) -> Option<Ring> {
    let (at_first, at_second): (usize, usize) =
        edges(first).enumerate().find_map(|(index, (from, to))| {
            Some((index, edges(second).position(|edge: (Point, Point)| edge == (to, from))?))
        })?;
    let after = |ring: &[Point], edge: usize| -> Ring {
        ring.iter().cycle().skip(edge + 1).take(ring.len() - 1).copied().collect()
    };
    Some([after(first, at_first), after(second, at_second)].concat()).filter(|ring| is_convex(ring))
}

pub(crate) fn edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Positive when the way from `from` through `corner` to `to` bends clockwise on the screen.
pub(crate) fn turn(from: Point, corner: Point, to: Point) -> i64 {
    let offset = |point: Point| -> (i64, i64) {
        (i64::from(point.x) - i64::from(from.x), i64::from(point.y) - i64::from(from.y))
    };
    offset(corner).0 * offset(to).1 - offset(corner).1 * offset(to).0
}

fn turn_at(ring: &[Point], index: usize) -> i64 {
    turn(ring[(index + ring.len() - 1) % ring.len()], ring[index], ring[(index + 1) % ring.len()])
}

fn is_convex(ring: &[Point]) -> bool {
    (0..ring.len()).all(|index: usize| turn_at(ring, index) >= 0)
}

fn without_straight_corners(ring: &[Point]) -> Ring {
    (0..ring.len()).filter(|&index| turn_at(ring, index) != 0).map(|index| ring[index]).collect()
}

fn doubled_area(ring: &[Point]) -> i64 {
    edges(ring).map(|(from, to)| turn(Point::default(), from, to)).sum()
}

fn clockwise(mut ring: Ring) -> Ring {
    if doubled_area(&ring) < 0 {
        ring.reverse();
    }
    ring
}

/// The game knows an upright rectangle by this order, and routes round it more cheaply.
fn from_top_left(mut ring: Ring) -> Ring {
    let first: usize = (0..ring.len()).min_by_key(|&at| (ring[at].y, ring[at].x)).unwrap_or(0);
    ring.rotate_left(first);
    ring
}
