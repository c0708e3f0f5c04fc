//! Turns polygons and grids into walls, and grows them.

use alloc::vec::Vec;

use crate::error::SceneError;
use crate::geometry::{Point, Rectangle, Vector};
use crate::obstacle_id::ObstacleId;
use crate::wall::{WALL_LIMIT, Wall};

/// The walls of a simple polygon in either winding. Repeated vertices are dropped.
pub(crate) fn of_polygon(
    vertices: &[Point],
    obstacle: ObstacleId,
) -> Result<Vec<Wall>, SceneError> {
    if vertices.len() > WALL_LIMIT {
        return Err(SceneError::TooManyEdges(obstacle));
    }
    if !vertices.iter().all(|vertex: &Point| vertex.is_within_limit()) {
        return Err(SceneError::ObstacleTooLarge(obstacle));
    }
    let mut ring: Vec<Point> = vertices.to_vec();
    ring.dedup();
    if ring.first() == ring.last() {
        ring.pop();
    }
    if Wall::around(&ring).all(|wall: Wall| turn(&wall) == 0) {
        return Err(SceneError::NoArea(obstacle));
    }
    if let Some((first_edge, second_edge)) = find_crossing(&ring) {
        return Err(SceneError::SelfCrossing { obstacle, first_edge, second_edge });
    }
    // The least vertex is convex, so the turn there gives the winding.
    if Wall::around(&ring)
        .min_by_key(|wall: &Wall| wall.from)
        .is_some_and(|wall: Wall| turn(&wall) < 0)
    {
        ring.reverse();
    }
    Ok(Wall::around(&ring).collect())
}

/// The ring that a square of half-side `radius` sweeps round a convex polygon.
pub(crate) fn of_grown_convex(
    vertices: &[Point],
    radius: i32,
    obstacle: ObstacleId,
) -> Result<Vec<Point>, SceneError> {
    let square: [Point; 4] = Rectangle::default().grown(radius).vertices();
    let [mut before, mut vertex]: [Point; 2] =
        *vertices.last_chunk().ok_or(SceneError::NoArea(obstacle))?;
    if !vertices.iter().all(|vertex: &Point| vertex.is_within_limit()) {
        return Err(SceneError::ObstacleTooLarge(obstacle));
    }
    let mut ring: Vec<Point> = Vec::with_capacity(vertices.len() + square.len());
    let mut rounds: usize = 0;
    for &after in vertices {
        let inward: Vector = before.to(vertex);
        let outward: Vector = vertex.to(after);
        if inward.cross(outward) <= 0 {
            return Err(SceneError::NotConvex(obstacle));
        }
        rounds += usize::from(inward.y < 0 && outward.y >= 0);
        // An upright or level edge ends one vertex of the square further on than it starts.
        let mut corner: usize = outermost(inward) + usize::from(inward.x == 0 || inward.y == 0);
        loop {
            let offset: Point = square[corner % 4];
            ring.push(Point::new(vertex.x + offset.x, vertex.y + offset.y));
            if radius == 0 || corner % 4 == outermost(outward) {
                break;
            }
            corner += 1;
        }
        (before, vertex) = (vertex, after);
    }
    if rounds == 1 { Ok(ring) } else { Err(SceneError::NotConvex(obstacle)) }
}

/// The first vertex of an upright square that is furthest to the right of a direction.
#[inline(always)]
fn outermost(along: Vector) -> usize {
    match (along.x, along.y) {
        (1.., ..=0) => 0,
        (0.., 1..) => 1,
        (..0, 0..) => 2,
        _ => 3,
    }
}

fn turn(wall: &Wall) -> i64 {
    wall.before.to(wall.from).cross(wall.from.to(wall.to))
}

/// The starts of two edges that meet, other than where one leads into the next.
fn find_crossing(ring: &[Point]) -> Option<(Point, Point)> {
    let mut walls: Vec<Wall> = Wall::around(ring).collect();
    walls.sort_unstable_by_key(|wall: &Wall| wall.extent().min.x);
    walls.iter().enumerate().find_map(|(index, wall): (usize, &Wall)| {
        walls[index + 1..]
            .iter()
            .take_while(|other: &&Wall| other.extent().min.x <= wall.extent().max.x)
            .find(|other: &&Wall| {
                starts_on(wall, other)
                    || starts_on(other, wall)
                    || (straddles(wall, other) && straddles(other, wall))
            })
            .map(|other: &Wall| (wall.from, other.from))
    })
}

fn starts_on(wall: &Wall, other: &Wall) -> bool {
    wall.from != other.to && other.holds(wall.from)
}

fn straddles(wall: &Wall, other: &Wall) -> bool {
    let side =
        |point: Point| -> i64 { other.from.to(other.to).cross(other.from.to(point)).signum() };
    side(wall.from) * side(wall.to) < 0
}

/// The walls around the solid cells of a grid, each as long as it can be.
pub(crate) fn of_grid(width: i32, height: i32, is_solid: impl Fn(u32, u32) -> bool) -> Vec<Wall> {
    let solid = |x: i32, y: i32| -> bool {
        (0..width).contains(&x) && (0..height).contains(&y) && is_solid(x as u32, y as u32)
    };
    let mut walls: Vec<Wall> = Vec::new();
    for (x, y) in (0..height).flat_map(|y: i32| (0..width).map(move |x: i32| (x, y))) {
        if !solid(x, y) || walls.len() > WALL_LIMIT {
            continue;
        }
        let vertices: [Point; 4] =
            Rectangle::new(Point::new(x, y), Point::new(x + 1, y + 1)).vertices();
        for (from, (step_x, step_y)) in vertices.into_iter().zip([(1, 0), (0, 1), (-1, 0), (0, -1)])
        {
            let inner = |steps: i32| -> bool { solid(x + steps * step_x, y + steps * step_y) };
            let exposed = |steps: i32| -> bool {
                inner(steps) && !solid(x + steps * step_x + step_y, y + steps * step_y - step_x)
            };
            if !exposed(0) || exposed(-1) {
                continue;
            }
            let run: i32 = (0..).take_while(|steps: &i32| exposed(*steps)).count() as i32;
            let leftward: i32 = if inner(-1) { -1 } else { 1 };
            walls.push(Wall {
                before: Point::new(from.x - leftward * step_y, from.y + leftward * step_x),
                from,
                to: Point::new(from.x + run * step_x, from.y + run * step_y),
            });
        }
    }
    walls
}

/// Adds the outline that a square of half-side `radius` sweeps along each wall.
pub(crate) fn grow(walls: &mut Vec<Wall>, radius: i32) {
    for index in 0..walls.len() {
        let wall: Wall = walls[index];
        let along: Vector = wall.from.to(wall.to);
        if along.x == 0 || along.y == 0 {
            walls.extend(Wall::around(&wall.extent().grown(radius).vertices()));
            continue;
        }
        let leading: usize = match (along.x > 0, along.y > 0) {
            (false, false) => 0,
            (true, false) => 1,
            (true, true) => 2,
            (false, true) => 3,
        };
        let vertex = |centre: Point, turns: usize| -> Point {
            Rectangle::new(centre, centre).grown(radius).vertices()[(leading + turns) % 4]
        };
        let from: Point = wall.from;
        let to: Point = wall.to;
        let hexagon: [Point; 6] = [
            vertex(to, 3),
            vertex(to, 0),
            vertex(to, 1),
            vertex(from, 1),
            vertex(from, 2),
            vertex(from, 3),
        ];
        walls.extend(Wall::around(&hexagon));
    }
}
