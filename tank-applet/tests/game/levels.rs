//! What holds for every level of the campaign.

use tank_applet::internals::{
    Difficulty, EnemyType, Pilot, Tank, Ticks, World, enemy_kinds, snapshot,
};
use tank_level_format::{Level, Objective, Theme};

use crate::campaign::resource;
use crate::players::Player;
use crate::worlds::*;

#[test]
fn the_campaign_has_every_enemy_and_objective_and_speaks_both_languages() {
    let levels: Vec<Level> = campaign().map(|(_, level)| level).collect();
    let bosses = enemy_kinds().filter(|&kind| EnemyType::of(kind).is_boss).count();
    assert_eq!((levels.len(), enemy_kinds().count() - bosses, bosses), (24, 10, 2));
    for kind in enemy_kinds() {
        assert!(levels.iter().flat_map(|level| &level.enemies).any(|enemy| enemy.kind == kind));
    }
    for objective in [Objective::Destroy, Objective::Defend, Objective::Reach] {
        assert!(levels.iter().any(|level| level.objective == objective));
    }
    for text in levels.iter().flat_map(|level| [&level.name, &level.briefing]) {
        assert!(!text.english.is_empty() && !text.chinese.is_ascii(), "{text:?}");
    }
}

#[test]
fn every_patrol_keeps_moving() {
    for (number, level) in campaign().filter(|(_, level)| level.base.is_none()) {
        let mut world = loaded(level.clone());
        world.player.tank.armour = 0;
        world.reinforcements.clear();
        run(&mut world, 60 * 30, IDLE);
        let mut still: Vec<Tank> = world.enemies.iter().map(|enemy| enemy.tank.clone()).collect();
        still.retain(|tank| level.enemies[usize::from(tank.id.0) - 1].patrol.len() > 1);
        run_until(&mut world, 15 * 30, IDLE, |world| {
            for enemy in &world.enemies {
                let Tank { id, position, .. } = enemy.tank;
                still.retain(|was| was.id != id || (position - was.position).within(Tank::RADIUS));
            }
            still.is_empty()
        });
        assert!(still.is_empty(), "level {number}: {still:?}");
    }
}

#[test]
fn the_levels_of_release_0_1_keep_their_numbers_and_themes() {
    use Theme::{City, Desert, Meadow, Snow, Volcano};
    let themes = [Meadow, Desert, Snow, City, Volcano].map(|theme| [theme; 3]).concat();
    let levels: Vec<Level> = campaign().map(|(_, level)| level).take(15).collect();
    assert_eq!(levels.iter().map(|level| level.theme).collect::<Vec<_>>(), themes);
    assert_eq!(
        [0, 8, 14].map(|index| &levels[index].name.english),
        ["Boot Camp", "The Warlord", "Twin Kings"]
    );
}

#[test]
fn a_snapshot_plays_on_exactly_as_the_game_that_it_was_taken_from() {
    let survival = Level::from_bytes(resource("survival.level")).unwrap();
    let levels = campaign().map(|(_, level)| (level, false, 12));
    for (level, is_survival, seconds) in
        levels.chain([0, 5, 90].map(|seconds| (survival.clone(), true, seconds)))
    {
        let mut first = load(level.clone(), Pilot::Keypad, Difficulty::Hard, 1);
        let mut second =
            World::new(&level, Pilot::Keypad, Difficulty::Easy, fastrand::Rng::with_seed(2))
                .unwrap();
        if is_survival {
            first.begin_survival(&level);
            second.begin_survival(&level);
        }
        Player::Autopilot.play_on(&mut first, 1, Ticks::seconds(seconds));
        while first.has_searches() {
            first.search_slice();
        }
        snapshot::restore(&mut second, &snapshot::capture(&first)).unwrap();
        while !second.load_slice().unwrap() {}
        for world in [&mut first, &mut second] {
            run(world, 200, FIRE);
        }
        assert!(
            snapshot::capture(&first) == snapshot::capture(&second),
            "{:?} at {seconds} s",
            level.name
        );
    }
}
