//! Each version of the save, against a file that it wrote.

use fastrand::Rng;
use tank_applet::internals::{
    Behaviour, Best, Difficulty, HighScore, LevelNumber, Pilot, Record, Run, Settings, Steering,
    Ticks, World, decode, encode, snapshot,
};
use tank_level_format::EnemyKind::{Guard, Hunter, Mechanic, Mortar, Rammer};
use tank_level_format::PolygonKind::Brick;
use tank_level_format::{Enemy, Level};

use crate::worlds::{block, field_with, standing};

const VERSION_1: &[u8] = include_bytes!("../../../tests/fixtures/0.1/tank-save.dat");
const VERSION_2: &[u8] = include_bytes!("../../../tests/fixtures/0.1.1/tank-save.dat");

/// The level that version 2's snapshot was taken in.
fn skirmish() -> Level {
    let late = Enemy { delay_seconds: 30, ..standing(Hunter, 40, 40) };
    let enemies = vec![
        standing(Rammer, 300, 250),
        standing(Mortar, 400, 300),
        standing(Mechanic, 420, 330),
        late,
    ];
    field_with(enemies, vec![block(Brick, 200, 40, 16, 16)])
}

fn new_world(level: &Level) -> World {
    World::new(level, Pilot::Keypad, Difficulty::Easy, Rng::with_seed(0)).unwrap()
}

#[test]
fn version_1_keeps_its_settings_stars_scores_and_game() {
    let save = decode(VERSION_1).unwrap();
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
    let stars = [3, 3, 2, 3, 2, 2, 1, 2, 1, 2, 3, 1, 1, 2];
    assert_eq!((save.settings, save.name.as_str()), (settings, "Blue"));
    assert_eq!(save.progress.records, stars.map(|stars| Record { stars, best: None }));
    assert_eq!(save.progress.scores, [score("Ace", 14_250, 9), score("Blue", 3100, 4)]);
    assert_eq!(
        save.progress.run,
        Some(Run { level: LevelNumber::from(15), score: 31_000, lives: 4 })
    );
    assert_eq!(decode(&encode(&save).unwrap()), Ok(save));
}

/// The bytes are made again from the game's own types, so no field can have been lost on the way.
#[test]
fn version_2_is_read_and_written_again_byte_for_byte() {
    let mut save = decode(VERSION_2).unwrap();
    let best = Best { time: Ticks(1234), score: 2750, difficulty: Difficulty::Hard };
    assert_eq!(save.progress.records[1], Record { stars: 3, best: Some(best) });

    let mut world = new_world(&skirmish());
    snapshot::restore(&mut world, &save.progress.snapshot).unwrap();
    while !world.load_slice().unwrap() {}
    assert_eq!(
        (world.difficulty, world.now, world.bombs.len()),
        (Difficulty::Normal, Ticks(85), 1)
    );
    let mechanic = world.enemies.last().unwrap();
    assert!(mechanic.kind == Mechanic && matches!(mechanic.brain.behaviour, Behaviour::Escort(_)));

    save.progress.snapshot = snapshot::capture(&world);
    assert_eq!(encode(&save).unwrap(), VERSION_2);
}

#[test]
fn a_snapshot_that_is_cut_short_or_of_other_enemies_is_refused() {
    let good = decode(VERSION_2).unwrap().progress.snapshot;
    assert!(snapshot::restore(&mut new_world(&skirmish()), &good[..good.len() - 1]).is_err());
    for others in [vec![], vec![standing(Guard, 40, 40); 4]] {
        assert!(snapshot::restore(&mut new_world(&field_with(others, vec![])), &good).is_err());
    }
}
