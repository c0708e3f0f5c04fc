//! Heat, weak sides, and what a clearing is worth.

use tank_applet::internals::{Cannon, Heading, Outcome, Scoreboard, Ticks, Vector, World};
use tank_level_format::EnemyKind::{Guard, Heavy};
use tank_level_format::PolygonKind::Brick;
use tank_level_format::{Level, Objective};

use crate::worlds::*;

/// A guard that nothing destroys, at an offset from a player whom nothing destroys.
fn range(offset: Vector) -> World {
    let mut world = guard_at(offset);
    (world.enemies[0].tank.armour, world.player.tank.armour) = (1000, 1000);
    world
}

fn shots_until_it_jams(mut world: World) -> u32 {
    assert!(run_until(&mut world, 600, FIRE, |world| world.player.cannon.is_jammed));
    world.scoreboard.shots
}

#[test]
fn a_held_trigger_jams_the_gun_and_far_sooner_unless_the_hull_faces_a_target() {
    let offsets = [(0, -50), (25, -43), (50, 0), (0, 50), (0, -200)];
    assert_eq!(
        offsets.map(|(x, y)| shots_until_it_jams(range(Vector::pixels(x, y)))),
        [14, 14, 4, 4, 4]
    );
}

#[test]
fn a_jammed_gun_fires_again_only_once_it_is_cold() {
    let mut world = range(Vector::pixels(0, -200));
    run_until(&mut world, 600, FIRE, |world| world.player.cannon.is_jammed);
    let (jammed_at, shots) = (world.now, world.scoreboard.shots);
    assert!(run_until(&mut world, 600, FIRE, |world| world.scoreboard.shots > shots));
    assert_eq!(world.now - jammed_at, Cannon::HEAT_LIMIT);
}

#[test]
fn a_hit_does_double_on_a_side_and_triple_behind_to_either_tank() {
    for (hour, damage) in (0..).zip([1, 1, 2, 2, 2, 3, 3, 3, 2, 2, 2, 1]) {
        let mut world = range(Vector::pixels(0, -50));
        world.enemies[0].tank.hull = Heading::new(6 + hour);
        world.player.tank.hull = Heading::new(hour);
        run(&mut world, 1, FIRE);
        assert!(run_until(&mut world, 90, IDLE, |world| world.scoreboard.damage > 0));
        assert_eq!(
            [1000 - world.enemies[0].tank.armour, world.scoreboard.damage],
            [damage; 2],
            "at {hour}"
        );
    }
}

#[test]
fn a_shot_at_a_brick_is_no_miss() {
    let mut world = loaded(field_with(vec![], vec![block(Brick, 284, 260, 32, 12)]));
    run(&mut world, 1, FIRE);
    assert_eq!(world.scoreboard.accuracy(), 0);
    run(&mut world, 30, IDLE);
    assert_eq!(world.scoreboard.accuracy(), 100);
}

#[test]
fn stars_need_no_life_lost_and_then_both_speed_and_accuracy() {
    let stars = |lives_lost, hits, seconds| {
        let scoreboard = Scoreboard { lives_lost, hits, shots: 100, ..Scoreboard::default() };
        scoreboard.stars(Ticks::seconds(seconds), Ticks::seconds(60))
    };
    assert_eq!(
        [stars(0, 60, 60), stars(0, 59, 60), stars(0, 60, 61), stars(1, 100, 1)],
        [3, 2, 2, 1]
    );
}

#[test]
fn time_misses_damage_and_lives_lost_each_cost_score() {
    let score = |handicap: fn(&mut World)| {
        let level = field_with(vec![standing(Guard, 300, 260), standing(Heavy, 40, 560)], vec![]);
        let mut world = loaded(Level { objective: Objective::Destroy, ..level });
        world.enemies.pop();
        handicap(&mut world);
        assert_eq!(outcome_within(&mut world, 10, FIRE), Some(Outcome::Cleared));
        world.scoreboard.score
    };
    let best = score(|_| ());
    assert_eq!(best - score(|world| world.now = Ticks::seconds(10)), 2 * 10 * 10);
    assert_eq!(best - score(|world| world.player.tank.armour -= 3), 2 * 3 * 20);
    assert_eq!(best - score(|world| world.scoreboard.lives_lost = 1), 2 * (10 * 20 + 200));
    assert!(score(|world| world.scoreboard.shots = 20) < best);
}
