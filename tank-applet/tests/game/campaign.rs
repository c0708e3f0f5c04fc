//! Every level can be won, and none by doing nothing.

use std::ops::Range;

use tank_applet::internals::{
    Controls, Difficulty, Outcome, Pilot, Tank, World, enemy_kinds, snapshot,
};
use tank_level_format::{Level, Objective};

use crate::worlds::*;

const LONGEST_GAME_SECONDS: u32 = 300;

fn play(level: &Level, pilot: Pilot, controls: Controls, seed: u64) -> World {
    let mut world = load(level.clone(), pilot, Difficulty::default(), seed);
    outcome_within(&mut world, LONGEST_GAME_SECONDS, controls);
    world
}

fn is_cleared(world: &World) -> bool {
    matches!(world.outcome, Some((Outcome::Cleared, _)))
}

/// Plays every level on each seed, and prints a line for each level.
fn prove(seeds: Range<u64>) {
    let mut failures = Vec::new();
    for (number, level) in campaign() {
        let games = |pilot, controls| -> Vec<World> {
            seeds.clone().map(|seed| play(&level, pilot, controls, seed)).collect()
        };
        let [flown, still, firing] =
            [(Pilot::Autopilot, IDLE), (Pilot::Keypad, IDLE), (Pilot::Keypad, FIRE)]
                .map(|(pilot, controls)| games(pilot, controls));
        let [cleared, still, firing] = [&flown, &still, &firing]
            .map(|games| games.iter().filter(|game| is_cleared(game)).count());
        let stalled = flown.iter().filter(|game| game.outcome.is_none()).count();
        let mean =
            |figure: fn(&World) -> u32| flown.iter().map(figure).sum::<u32>() / flown.len() as u32;
        let line = format!(
            "level {number:>2}: autopilot clears {cleared:>2} of {} \
             (stalls {stalled}, mean {:>3} s, damage {:>2}); \
             standing still {still}; holding fire {firing}",
            flown.len(),
            mean(|game| game.now.whole_seconds()),
            mean(|game| game.scoreboard.damage),
        );
        println!("{line}");
        if 2 * cleared < flown.len() || stalled > 0 || still + firing > 0 {
            failures.push(line);
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn on_one_seed_the_autopilot_clears_every_level_and_an_idle_player_none() {
    prove(0..1);
}

#[test]
#[ignore = "plays 900 games; run it in release"]
fn on_twenty_seeds_the_autopilot_clears_at_least_half_and_an_idle_player_none() {
    prove(0..20);
}

#[test]
fn the_campaign_has_every_enemy_and_objective_and_speaks_both_languages() {
    let levels: Vec<Level> = campaign().map(|(_, level)| level).collect();
    assert!(levels.len() >= 12);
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
fn a_snapshot_plays_on_exactly_as_the_game_that_it_was_taken_from() {
    for (number, level) in campaign() {
        let mut first = load(level.clone(), Pilot::Autopilot, Difficulty::Hard, 1);
        run(&mut first, 12 * 30, IDLE);
        while first.has_searches() {
            first.search_slice();
        }
        let mut second =
            World::new(&level, Pilot::Keypad, Difficulty::Easy, fastrand::Rng::with_seed(2))
                .unwrap();
        snapshot::restore(&mut second, &snapshot::capture(&first)).unwrap();
        while !second.load_slice().unwrap() {}
        first.pilot = Pilot::Keypad;
        for world in [&mut first, &mut second] {
            run(world, 60, FIRE);
        }
        assert!(snapshot::capture(&first) == snapshot::capture(&second), "level {number}");
    }
}
