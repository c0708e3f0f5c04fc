//! A level in play, as bytes.

use postcard::Error;

use super::convert::Storable;
use super::v2;
use crate::clock::Ticks;
use crate::world::{Enemy, World};

/// Room for a campaign level, since growing the buffer step by step costs cycles.
const USUAL_BYTES: usize = 2048;

/// Everything that has changed since the level began.
pub fn capture(world: &World) -> Vec<u8> {
    let due = |enemy: &Enemy| (enemy.tank.id, enemy.spawns_at).store();
    let snapshot = v2::Snapshot {
        difficulty: world.difficulty.store(),
        now: world.now.store(),
        scoreboard: world.scoreboard.store(),
        wave: world.waves.as_ref().map(|waves| (waves.number, waves.seed)),
        player: world.player.store(),
        enemies: world.enemies.iter().map(store_enemy).collect(),
        reinforcements: world.reinforcements.iter().map(due).collect(),
        base: world.base.store(),
        shells: world.shells.store(),
        bombs: world.bombs.store(),
        pickups: world.pickups.store(),
        wrecks: world.wrecks.store(),
        wall_damage: world.walls.all().iter().map(|wall| wall.damage).collect(),
    };
    postcard::to_extend(&snapshot, Vec::with_capacity(USUAL_BYTES)).unwrap_or_default()
}

fn store_enemy(enemy: &Enemy) -> v2::Enemy {
    let Enemy { kind, tank, scanner, brain, navigator, aim, spawns_at: _ } = enemy;
    v2::Enemy {
        kind: *kind as u32,
        tank: tank.store(),
        scanner: scanner.store(),
        brain: brain.store(),
        navigator: navigator.store(),
        aim: aim.store(),
    }
}

/// Takes up a snapshot in a new world of the same level, before any slice of it is loaded.
/// After an error, the world is of no use.
pub fn restore(world: &mut World, bytes: &[u8]) -> Result<(), Error> {
    let snapshot: v2::Snapshot = postcard::from_bytes(bytes)?;
    if let Some((number, seed)) = snapshot.wave {
        world.repeat_wave(number, seed);
    }
    let mut cast: Vec<Option<Enemy>> = Vec::new();
    cast.resize_with(1 + world.enemies_left(), || None);
    for enemy in world.enemies.drain(..).chain(world.reinforcements.drain(..)) {
        let id = usize::from(enemy.tank.id.0);
        cast[id] = Some(enemy);
    }
    let mut take =
        |id: u16| cast.get_mut(usize::from(id)).and_then(Option::take).ok_or(Error::SerdeDeCustom);
    for stored in snapshot.enemies {
        world.enemies.push(restore_enemy(take(stored.tank.id)?, stored)?);
    }
    for (id, spawns_at) in snapshot.reinforcements {
        world.reinforcements.push(Enemy { spawns_at: Ticks(spawns_at), ..take(id)? });
    }
    world.difficulty = Storable::restore(snapshot.difficulty);
    world.now = Storable::restore(snapshot.now);
    world.scoreboard = Storable::restore(snapshot.scoreboard);
    world.player = Storable::restore(snapshot.player);
    world.base = Storable::restore(snapshot.base);
    world.shells = Storable::restore(snapshot.shells);
    world.bombs = Storable::restore(snapshot.bombs);
    world.pickups = Storable::restore(snapshot.pickups);
    world.wrecks = Storable::restore(snapshot.wrecks);
    world.resume(&snapshot.wall_damage);
    Ok(())
}

/// `fresh` is the same enemy as the level began, and has its patrol.
fn restore_enemy(fresh: Enemy, stored: v2::Enemy) -> Result<Enemy, Error> {
    if stored.kind != fresh.kind as u32 {
        return Err(Error::SerdeDeCustom);
    }
    let mut enemy = Enemy {
        tank: Storable::restore(stored.tank),
        scanner: Storable::restore(stored.scanner),
        brain: Storable::restore(stored.brain),
        navigator: Storable::restore(stored.navigator),
        aim: Storable::restore(stored.aim),
        ..fresh
    };
    enemy.brain.patrol = fresh.brain.patrol;
    Ok(enemy)
}
