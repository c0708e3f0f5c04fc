//! Turns polygons and grids into walls, and grows them.

use alloc::vec::Vec;

use crate::agent::Agent;
use crate::error::SceneError;
use crate::geometry::{Point, Rectangle, Vector};
use crate::obstacle_id::ObstacleId;
#[cfg(feature = "large-scenes")]
use crate::uneven::{planting::Planting, tree::Tree};
use crate::wall::{WALL_LIMIT, Wall};
use crate::work::price;

/// Testing edges in pairs can take the square of their number.
#[cfg(feature = "large-scenes")]
const MOST_PAIRED_EDGES: usize = 1024;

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
    if Wall::around(&ring).all(|wall: Wall| wall.turn() == 0) {
        return Err(SceneError::NoArea(obstacle));
    }
    if let Some((first_edge, second_edge)) = find_crossing(&ring) {
        return Err(SceneError::SelfCrossing { obstacle, first_edge, second_edge });
    }
    // The least vertex is convex, so the turn there gives the winding.
    if Wall::around(&ring)
        .min_by_key(|wall: &Wall| wall.from)
        .is_some_and(|wall: Wall| wall.turn() < 0)
    {
        ring.reverse();
    }
    Ok(Wall::around(&ring).collect())
}

/// The ring that an agent with a bevel sweeps round a convex polygon.
pub(crate) fn of_bevelled_convex(
    vertices: &[Point],
    agent: Agent,
    obstacle: ObstacleId,
) -> Result<Vec<Point>, SceneError> {
    Ok(agent.sweep_round(&of_grown_convex(vertices, Agent::square(0), obstacle)?))
}

/// The ring that a square agent sweeps round a convex polygon.
pub(crate) fn of_grown_convex(
    vertices: &[Point],
    agent: Agent,
    obstacle: ObstacleId,
) -> Result<Vec<Point>, SceneError> {
    let radius: i32 = agent.radius as i32;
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

/// The starts of two edges that meet, other than where one leads into the next.
fn find_crossing(ring: &[Point]) -> Option<(Point, Point)> {
    let mut walls: Vec<Wall> = Wall::around(ring).collect();
    #[cfg(feature = "large-scenes")]
    if walls.len() > MOST_PAIRED_EDGES {
        return find_crossing_in_tree(&walls);
    }
    walls.sort_unstable_by_key(|wall: &Wall| wall.extent().min.x);
    walls.iter().enumerate().find_map(|(index, wall): (usize, &Wall)| {
        walls[index + 1..]
            .iter()
            .take_while(|other: &&Wall| other.extent().min.x <= wall.extent().max.x)
            .find(|other: &&Wall| meet(wall, other))
            .map(|other: &Wall| (wall.from, other.from))
    })
}

#[cfg(feature = "large-scenes")]
fn find_crossing_in_tree(walls: &[Wall]) -> Option<(Point, Point)> {
    let mut planting: Planting = Planting::default();
    planting.add(walls);
    let tree: Tree = planting.finish();
    tree.walls.iter().find_map(|wall: &Wall| {
        (tree.along(wall.from, wall.to).flatten())
            .find(|other: &&Wall| !core::ptr::eq(wall, *other) && meet(wall, other))
            .map(|other: &Wall| (wall.from, other.from))
    })
}

/// Whether two edges of a ring meet, other than where one leads into the next.
#[inline(always)]
pub(crate) fn meet(wall: &Wall, other: &Wall) -> bool {
    starts_on(wall, other)
        || starts_on(other, wall)
        || (straddles(wall, other) && straddles(other, wall))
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
pub(crate) fn of_grid(size: Point, is_solid: impl Fn(u32, u32) -> bool) -> Vec<Wall> {
    let solid = |x: i32, y: i32| -> bool { is_solid_in(size, &is_solid, x, y) };
    let mut walls: Vec<Wall> = Vec::new();
    for (x, y) in (0..size.y).flat_map(|y: i32| (0..size.x).map(move |x: i32| (x, y))) {
        if !solid(x, y) || walls.len() > WALL_LIMIT {
            continue;
        }
        for side in 0..Side::COUNT {
            let side: Side = Side::of(Point::new(x, y), side);
            if side.is_exposed(0, &solid) && !side.is_exposed(-1, &solid) {
                let run: usize =
                    (0..).take_while(|steps: &i32| side.is_exposed(*steps, &solid)).count();
                walls.push(side.wall(run as i32, &solid));
            }
        }
    }
    walls
}

#[inline(always)]
pub(crate) fn is_solid_in(
    size: Point,
    is_solid: &impl Fn(u32, u32) -> bool,
    x: i32,
    y: i32,
) -> bool {
    (0..size.x).contains(&x) && (0..size.y).contains(&y) && is_solid(x as u32, y as u32)
}

/// One side of a grid's cell.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    cell: Point,
    from: Point,
    step: Point,
}

impl Side {
    pub const COUNT: usize = 4;

    #[inline(always)]
    pub fn of(cell: Point, side: usize) -> Self {
        let (right, down, step_x, step_y): (i32, i32, i32, i32) =
            [(0, 0, 1, 0), (1, 0, 0, 1), (1, 1, -1, 0), (0, 1, 0, -1)][side];
        Self {
            cell,
            from: Point::new(cell.x + right, cell.y + down),
            step: Point::new(step_x, step_y),
        }
    }

    /// Whether solid meets open ground at this side of the cell that is `steps` further along it.
    #[inline(always)]
    pub fn is_exposed(self, steps: i32, solid: &impl Fn(i32, i32) -> bool) -> bool {
        let (x, y): (i32, i32) =
            (self.cell.x + steps * self.step.x, self.cell.y + steps * self.step.y);
        solid(x, y) && !solid(x + self.step.y, y - self.step.x)
    }

    /// The wall that begins here and passes `run` cells.
    #[inline(always)]
    pub fn wall(self, run: i32, solid: &impl Fn(i32, i32) -> bool) -> Wall {
        let Self { cell, from, step } = self;
        let leftward: i32 = if solid(cell.x - step.x, cell.y - step.y) { -1 } else { 1 };
        Wall {
            before: Point::new(from.x - leftward * step.y, from.y + leftward * step.x),
            from,
            to: Point::new(from.x + run * step.x, from.y + run * step.y),
        }
    }
}

pub(crate) fn price_of_growing(agent: Agent) -> u64 {
    if agent.bevel > 0 { price::BEVEL_WALL } else { price::GROW_WALL }
}

/// Adds the outline that an agent sweeps along each wall, until they are past the limit.
pub(crate) fn grow(walls: &mut Vec<Wall>, agent: Agent) {
    for index in 0..walls.len().min(WALL_LIMIT / 4) {
        grow_along(walls[index], agent, walls);
    }
}

#[inline(always)]
pub(crate) fn grow_along(wall: Wall, agent: Agent, walls: &mut Vec<Wall>) {
    if agent.bevel > 0 {
        add_bevelled_sweep(wall, agent, walls);
    } else if wall.from.x == wall.to.x || wall.from.y == wall.to.y {
        walls.extend(Wall::around(&wall.extent().grown(agent.radius as i32).vertices()));
    } else {
        add_hexagon(wall, agent.radius as i32, walls);
    }
}

#[inline(never)]
fn add_bevelled_sweep(wall: Wall, agent: Agent, walls: &mut Vec<Wall>) {
    walls.extend(Wall::around(&agent.sweep_round(&[wall.from, wall.to])));
}

#[inline(never)]
fn add_hexagon(wall: Wall, radius: i32, walls: &mut Vec<Wall>) {
    let along: Vector = wall.from.to(wall.to);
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
