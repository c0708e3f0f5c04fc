//! Small worlds to test in.
#![allow(dead_code, reason = "each test file uses a part")]

use fastrand::Rng;
use tank_applet::internals::{Controls, Heading, Kind, Level, Pilot, Spawn, Theme, Vector, World};

/// Where the player starts in [`field_with`].
pub const CENTRE: Vector = Vector::pixels(300, 300);

/// An offset of at most `length`, clockwise from straight up.
pub fn at_bearing(degrees: f64, length: i32) -> Vector {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    Vector::new((sine * f64::from(length)) as i32, (-cosine * f64::from(length)) as i32)
}

/// An enemy with no patrol, at an offset from the player.
pub fn standing(kind: Kind, offset: Vector) -> Spawn {
    Spawn {
        kind,
        position: CENTRE + offset,
        heading: Heading::new(0),
        patrol: vec![],
        alerted: false,
    }
}

pub fn field_with(enemies: Vec<Spawn>) -> Level {
    let size = CENTRE + CENTRE;
    Level { theme: Theme::Meadow, size, walls: vec![], start: CENTRE, enemies, repair_kits: vec![] }
}

pub fn block(x: i32, y: i32, width: i32, height: i32) -> Vec<Vector> {
    let corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)];
    corners.map(|(x, y)| Vector::pixels(x, y)).to_vec()
}

pub fn loaded(level: Level, pilot: Pilot, seed: u64) -> World {
    let mut world = World::new(level, pilot, Rng::with_seed(seed)).unwrap();
    while !world.load_slice().unwrap() {}
    world
}

/// Runs ticks, with the three slices of searching that fit between two.
pub fn run(world: &mut World, ticks: u32, controls: Controls) {
    for _ in 0..ticks {
        world.tick(controls);
        (0..3).for_each(|_| world.search_slice());
    }
}
