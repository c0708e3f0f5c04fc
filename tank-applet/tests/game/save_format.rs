//! Version 1 of the save, against a file that release 0.1 wrote in the middle of level 15.

use fastrand::Rng;
use tank_applet::internals::{
    Behaviour, Difficulty, Heading, HighScore, LevelNumber, Pilot, Run, Save, Settings, State,
    Steering, TankId, Target, Ticks, Vector, World, decode, encode, snapshot,
};
use tank_level_format::EnemyKind::{Boss, Flanker, Heavy, Hunter, Skirmisher, Sniper};
use tank_level_format::PolygonKind::Brick;
use tank_level_format::PowerUpKind::{Power, Rapid, Repair, Shield};

use crate::worlds::{block, field_with};

const FIXTURE: &[u8] = include_bytes!("../../../tests/fixtures/0.1/tank-save.dat");

fn saved() -> Save {
    decode(FIXTURE).unwrap()
}

/// It has as many pieces of terrain as level 15 had, so that editing that level breaks nothing.
fn new_world() -> World {
    let level = field_with(vec![], (0..15).map(|x| block(Brick, 20 * x, 40, 16, 16)).collect());
    World::new(&level, Pilot::Keypad, Difficulty::Easy, Rng::with_seed(0)).unwrap()
}

fn restored() -> World {
    let mut world = new_world();
    snapshot::restore(&mut world, &saved().snapshot).unwrap();
    while !world.load_slice().unwrap() {}
    world
}

#[test]
fn the_progress_is_read() {
    let save = saved();
    let settings = Settings {
        difficulty: Difficulty::Normal,
        steering: Steering::Turn,
        graded_lock: true,
        map: true,
        sound: true,
        vibration: true,
        language: None,
    };
    let score =
        |name: &str, score, level: u32| HighScore { name: name.into(), score, level: level.into() };
    assert_eq!(save.settings, settings);
    assert_eq!(save.stars, [3, 3, 2, 3, 2, 2, 1, 2, 1, 2, 3, 1, 1, 2]);
    assert_eq!(save.scores, [score("Ace", 14_250, 9), score("Blue", 3100, 4)]);
    assert_eq!(save.name, "Blue");
    assert_eq!(save.run, Some(Run { level: LevelNumber::from(15), score: 31_000, lives: 4 }));
}

#[test]
fn the_field_is_read() {
    let world = restored();
    let scoreboard = world.scoreboard;
    assert_eq!((world.difficulty, world.now), (Difficulty::Normal, Ticks(785)));
    assert_eq!(
        [scoreboard.score, scoreboard.lives, scoreboard.lives_lost, scoreboard.damage],
        [33_200, 4, 0, 0]
    );
    assert_eq!([scoreboard.shots, scoreboard.hits, scoreboard.destroyed], [33, 32, 2]);
    assert!(world.base.is_none());
    assert_eq!(world.wrecks, [Vector::new(34_848, 69_752), Vector::new(44_110, 74_632)]);

    let pickups: Vec<_> = world.pickups.iter().map(|pickup| pickup.kind).collect();
    assert_eq!(pickups, [Repair, Repair, Rapid, Power, Shield, Repair]);
    assert_eq!(world.pickups[0].position, Vector::pixels(32, 400));

    let shell = world.shells[2];
    assert_eq!((world.shells.len(), shell.gun.shell_speed, shell.gun.damage), (5, 512, 2));
    assert_eq!(shell.position, Vector::new(37_809, 84_629));
    assert_eq!(shell.velocity, Vector::new(-163, 485));
    assert_eq!((shell.age, shell.flight_time), (Ticks(29), Ticks(44)));

    let fallen: Vec<usize> = (0..15).filter(|&wall| !world.walls.all()[wall].stands()).collect();
    assert_eq!(fallen, [9]);
}

#[test]
fn the_player_is_read() {
    let player = restored().player;
    let tank = &player.tank;
    assert_eq!((tank.id, tank.position), (TankId::PLAYER, Vector::new(35_339, 84_088)));
    assert_eq!((tank.hull, tank.turret), (Heading::new(1), Heading::new(1)));
    assert_eq!((tank.speed, tank.velocity), (384, Vector::new(192, -332)));
    assert_eq!((tank.armour, tank.full_armour, tank.hit_radius), (8, 8, 2048));
    assert_eq!((tank.hit_at, tank.fired_at, tank.hidden), (None, Some(Ticks(776)), false));

    let target = Some(Target { id: TankId(1), offset: Vector::new(8675, -9622) });
    assert_eq!((player.target, player.lock.slot(Heading::new(0))), (target, target));
    assert!(player.has_clear_shot && player.boosts.is_empty());

    let navigator = &player.navigator;
    assert_eq!((navigator.goal, navigator.routes_served), (Vector::new(43_918, 74_300), 25));
    assert_eq!(navigator.follower.route().collect::<Vec<_>>(), [Vector::new(42_862, 69_594)]);
    assert_eq!(navigator.longest_wait(Ticks(785)), Ticks(1));
}

#[test]
fn the_enemies_are_read() {
    let world = restored();
    let present: Vec<_> = world.enemies.iter().map(|enemy| (enemy.kind, enemy.tank.id.0)).collect();
    assert_eq!(present, [(Sniper, 2), (Sniper, 3), (Skirmisher, 4), (Skirmisher, 5)]);
    let due: Vec<_> =
        world.reinforcements.iter().map(|enemy| (enemy.kind, enemy.spawns_at.0)).collect();
    assert_eq!(due, [(Flanker, 1500), (Heavy, 1350), (Hunter, 1020), (Boss, 840)]);

    let boss = &world.reinforcements[3];
    assert_eq!(boss.tank.position, Vector::pixels(192, 32));
    assert_eq!((boss.tank.armour, boss.tank.hit_radius), (30, 3072));
    assert_eq!((boss.scanner.state, boss.brain.behaviour), (State::Patrol, Behaviour::Patrol));
}

/// The bytes are made again from the game's own types, so no field can have been lost on the way.
#[test]
fn what_is_read_is_written_again_byte_for_byte() {
    let mut save = saved();
    save.snapshot = snapshot::capture(&restored());
    assert_eq!(encode(&save).unwrap(), FIXTURE);
}

#[test]
fn a_snapshot_that_is_cut_short_or_has_an_unknown_enemy_leaves_the_world_alone() {
    const LAST_ENEMYS_KIND_AT: usize = 561;
    let good = saved().snapshot;
    let mut unknown = good.clone();
    assert_eq!(unknown[LAST_ENEMYS_KIND_AT..][..2], [Boss as u8, 7], "its kind, then its ID");
    unknown[LAST_ENEMYS_KIND_AT] = 127;
    for bad in [&good[..good.len() - 1], &unknown] {
        let mut world = new_world();
        assert!(snapshot::restore(&mut world, bad).is_err());
        assert_eq!(snapshot::capture(&world), snapshot::capture(&new_world()));
    }
}
