//! Small worlds to test in.

use fastrand::Rng;
use tank_applet::internals::{
    Behaviour, Controls, Difficulty, LevelNumber, Outcome, Pilot, Throttle, Vector, World,
};
use tank_level_format::{
    Area, Enemy, EnemyKind, Heading, Level, Objective, Point, Polygon, PolygonKind,
};

use crate::campaign::{compiled, last_level};

/// Where the player starts in [`field_with`], facing up.
pub const CENTRE: Vector = Vector::pixels(300, 300);

pub const IDLE: Controls = Controls { turn: None, throttle: Throttle::Stop, fire: false };
pub const FORWARD: Controls = Controls { throttle: Throttle::Forward, ..IDLE };
pub const FIRE: Controls = Controls { fire: true, ..IDLE };

/// An offset of at most `length`, clockwise from straight up.
pub fn at_bearing(degrees: f64, length: i32) -> Vector {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    Vector::new((sine * f64::from(length)) as i32, (-cosine * f64::from(length)) as i32)
}

/// An enemy with no patrol.
pub fn standing(kind: EnemyKind, x: i16, y: i16) -> Enemy {
    Enemy {
        kind,
        position: Point::new(x, y),
        heading: Heading(0),
        patrol: vec![],
        delay_seconds: 0,
    }
}

pub fn block(kind: PolygonKind, x: i16, y: i16, width: i16, height: i16) -> Polygon {
    let corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)];
    Polygon { kind, corners: corners.map(|(x, y)| Point::new(x, y)).into() }
}

/// A map 600 pixels square. Its flag is in a corner, so play goes on when no enemy is left.
pub fn field_with(enemies: Vec<Enemy>, polygons: Vec<Polygon>) -> Level {
    Level {
        size: Point::new(600, 600),
        start: Point::new(300, 300),
        objective: Objective::Reach,
        exit: Some(Area { min: Point::new(0, 0), max: Point::new(20, 20) }),
        enemies,
        polygons,
        ..Level::default()
    }
}

pub fn load(level: Level, pilot: Pilot, difficulty: Difficulty, seed: u64) -> World {
    let mut world = World::new(&level, pilot, difficulty, Rng::with_seed(seed)).unwrap();
    while !world.load_slice().unwrap() {}
    world
}

pub fn loaded(level: Level) -> World {
    load(level, Pilot::Keypad, Difficulty::Normal, 0)
}

/// A world with one guard, at an offset from the player that need not be whole pixels.
pub fn guard_at(offset: Vector) -> World {
    let Vector { x, y } = (CENTRE + offset).scaled(1, 256);
    let mut world =
        loaded(field_with(vec![standing(EnemyKind::Guard, x as i16, y as i16)], vec![]));
    world.enemies[0].tank.position = CENTRE + offset;
    world
}

pub fn campaign() -> impl Iterator<Item = (LevelNumber, Level)> {
    last_level().and_earlier().map(|number| (number, Level::from_bytes(compiled(number)).unwrap()))
}

/// Runs ticks, with the three slices of searching that fit between two.
pub fn run(world: &mut World, ticks: u32, controls: Controls) {
    for _ in 0..ticks {
        world.tick(controls);
        (0..3).for_each(|_| world.search_slice());
    }
}

/// Answers whether `goal` is met within `ticks`, and stops there.
pub fn run_until(
    world: &mut World,
    ticks: u32,
    controls: Controls,
    mut goal: impl FnMut(&World) -> bool,
) -> bool {
    (0..ticks).any(|_| {
        run(world, 1, controls);
        goal(world)
    })
}

pub fn outcome_within(world: &mut World, seconds: u32, controls: Controls) -> Option<Outcome> {
    run_until(world, 30 * seconds, controls, |world| world.outcome.is_some());
    world.outcome.map(|(outcome, _)| outcome)
}

/// One enemy straight ahead of the player.
pub fn facing(kind: EnemyKind, distance: i16, terrain: Vec<Polygon>) -> World {
    loaded(field_with(vec![standing(kind, 300, 300 - distance)], terrain))
}

pub fn has_fired(world: &World) -> bool {
    world.enemies[0].tank.fired_at == Some(world.now)
}

pub fn is_doing(behaviour: Behaviour) -> impl Fn(&World) -> bool {
    move |world| world.enemies[0].brain.behaviour == behaviour
}
