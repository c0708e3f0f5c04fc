//! A level in play, as bytes.

use super::convert::each;
use super::v1;
use crate::clock::Ticks;
use crate::world::{Enemy, World};

/// Room for a campaign level, since growing the buffer step by step costs cycles.
const USUAL_BYTES: usize = 2048;

/// Everything that has changed since the level began.
pub fn capture(world: &World) -> Vec<u8> {
    let snapshot = v1::Snapshot {
        difficulty: world.difficulty.into(),
        now: world.now.0,
        scoreboard: world.scoreboard.into(),
        player: (&world.player).into(),
        enemies: each(&world.enemies),
        reinforcements: each(&world.reinforcements),
        base: world.base.as_ref().map(Into::into),
        shells: each(world.shells.iter().copied()),
        pickups: each(world.pickups.iter().copied()),
        wrecks: each(world.wrecks.iter().copied()),
        wall_damage: world.walls.all().iter().map(|wall| wall.damage).collect(),
    };
    postcard::to_extend(&snapshot, Vec::with_capacity(USUAL_BYTES)).unwrap_or_default()
}

/// Takes up a snapshot in a new world of the same level, before any slice of it is loaded.
/// A snapshot that cannot be read leaves the world as it was.
pub fn restore(world: &mut World, bytes: &[u8]) -> Result<(), postcard::Error> {
    let snapshot: v1::Snapshot = postcard::from_bytes(bytes)?;
    let enemies: Vec<Enemy> = live_enemies(snapshot.enemies)?;
    world.reinforcements = live_enemies(snapshot.reinforcements)?;
    world.enemies = enemies;
    world.difficulty = snapshot.difficulty.into();
    world.now = Ticks(snapshot.now);
    world.scoreboard = snapshot.scoreboard.into();
    world.player = snapshot.player.into();
    world.base = snapshot.base.map(Into::into);
    world.shells = each(snapshot.shells);
    world.pickups = each(snapshot.pickups);
    world.wrecks = each(snapshot.wrecks);
    world.resume(&snapshot.wall_damage);
    Ok(())
}

fn live_enemies(stored: Vec<v1::Enemy>) -> Result<Vec<Enemy>, postcard::Error> {
    stored.into_iter().map(Enemy::try_from).collect()
}
