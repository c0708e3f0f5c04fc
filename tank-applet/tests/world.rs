//! The rules of play, with the three algorithms at work in them.

mod common;

use common::{CENTRE, at_bearing, block, field_with, loaded, run, standing};
use tank_applet::internals::tuning::{AIM_COUNT, GUARD_SENSES};
use tank_applet::internals::{
    Controls, Kind, Level, Outcome, Pilot, Spawn, State, Tank, Throttle, Turn, Vector, World,
};

const IDLE: Controls = Controls { turn: None, throttle: Throttle::Stop, fire: false };
const FORWARD: Controls = Controls { throttle: Throttle::Forward, ..IDLE };
const FIRE: Controls = Controls { fire: true, ..IDLE };

fn outcome_within(world: &mut World, seconds: u32, controls: Controls) -> Option<Outcome> {
    (0..seconds).find_map(|_| {
        run(world, 30, controls);
        world.outcome.map(|(outcome, _)| outcome)
    })
}

/// The player below a long wall, and one enemy just above it.
fn across_a_wall(kind: Kind) -> World {
    let level = field_with(vec![standing(kind, Vector::pixels(0, -44))]);
    loaded(Level { walls: vec![block(220, 272, 160, 12)], ..level }, Pilot::Keypad, 0)
}

#[test]
fn a_guard_halts_fires_on_time_and_patrols_again_once_the_player_is_dead() {
    let guard = standing(Kind::Guard, Vector::new(0, GUARD_SENSES.firing_radius));
    let post = guard.position;
    let patrol = vec![Vector::pixels(500, 500)];
    let mut world = loaded(field_with(vec![Spawn { patrol, ..guard }]), Pilot::Keypad, 0);
    run(&mut world, AIM_COUNT + 1, IDLE);
    assert!(world.shells.is_empty());
    run(&mut world, 1, IDLE);
    assert_eq!((world.shells.len(), world.enemies[0].tank.position), (1, post));

    assert_eq!(outcome_within(&mut world, 120, IDLE), Some(Outcome::Lost));
    run(&mut world, 150, IDLE);
    assert_eq!(world.enemies[0].scanner.state, State::Patrol);
    assert_ne!(world.enemies[0].tank.position, post);
}

#[test]
fn a_guard_hits_a_still_player_from_any_bearing() {
    for degrees in (0..360).step_by(7) {
        let guard = standing(Kind::Guard, at_bearing(degrees.into(), GUARD_SENSES.firing_radius));
        let mut world = loaded(field_with(vec![guard]), Pilot::Keypad, 0);
        run(&mut world, AIM_COUNT + 50, IDLE);
        assert!(world.player.tank.armour < world.player.tank.full_armour, "from {degrees} degrees");
    }
}

#[test]
fn a_guard_engages_through_a_wall_which_stops_both_sides_shells() {
    let mut world = across_a_wall(Kind::Guard);
    run(&mut world, 300, FIRE);
    assert_eq!(world.enemies[0].scanner.state, State::Fire);
    assert!(world.tally.shots > 0);
    assert_eq!((world.tally.hits, world.player.tank.armour), (0, world.player.tank.full_armour));
}

#[test]
fn a_hunter_comes_round_the_wall() {
    assert_eq!(outcome_within(&mut across_a_wall(Kind::Hunter), 60, IDLE), Some(Outcome::Lost));
}

#[test]
fn a_tank_stops_at_a_wall_and_slides_along_it_at_an_angle() {
    let mut world = loaded(
        Level { walls: vec![block(220, 272, 160, 12)], ..field_with(vec![]) },
        Pilot::Keypad,
        0,
    );
    run(&mut world, 30, FORWARD);
    let touching = Vector::pixels(300, 284) + Vector::new(0, Tank::RADIUS);
    assert_eq!(world.player.tank.position, touching);
    run(&mut world, 1, Controls { turn: Some(Turn::Right), ..IDLE });
    run(&mut world, 30, FORWARD);
    assert_eq!(world.player.tank.position.y, touching.y);
    assert!(world.player.tank.position.x > touching.x + 2 * Tank::RADIUS);
}

#[test]
fn a_tank_goes_round_another_and_not_through_it() {
    let mut world =
        loaded(field_with(vec![standing(Kind::Guard, Vector::pixels(0, -30))]), Pilot::Keypad, 0);
    for _ in 0..70 {
        run(&mut world, 1, FORWARD);
        let gap = world.player.tank.position - world.enemies[0].tank.position;
        assert!(!gap.within(Tank::RADIUS * 7 / 4), "{gap:?}");
    }
    assert!(world.player.tank.position.y < world.enemies[0].tank.position.y);
}

#[test]
fn a_repair_kit_waits_until_the_tank_is_hurt() {
    let mut world =
        loaded(Level { repair_kits: vec![CENTRE], ..field_with(vec![]) }, Pilot::Keypad, 0);
    run(&mut world, 1, IDLE);
    assert_eq!(world.repair_kits.len(), 1);
    world.player.tank.armour -= 1;
    run(&mut world, 1, IDLE);
    assert_eq!(
        (world.repair_kits.len(), world.player.tank.armour),
        (0, world.player.tank.full_armour)
    );
}

#[test]
fn a_press_during_the_reload_fires_once_the_gun_is_loaded() {
    let mut world = loaded(field_with(vec![]), Pilot::Keypad, 0);
    for (ticks, controls) in [(1, FIRE), (2, IDLE), (1, FIRE), (90, IDLE)] {
        run(&mut world, ticks, controls);
    }
    assert_eq!(world.tally.shots, 2);
}

#[test]
fn the_autopilot_clears_each_level_on_most_seeds_and_never_stalls() {
    for level in Level::campaign() {
        let play =
            |seed| outcome_within(&mut loaded(level.clone(), Pilot::Autopilot, seed), 240, IDLE);
        let outcomes: Vec<Option<Outcome>> = (0..20).map(play).collect();
        let cleared = outcomes.iter().filter(|&&outcome| outcome == Some(Outcome::Cleared)).count();
        println!("{:?}: {cleared} of 20 cleared", level.theme);
        assert!(cleared > 10 && !outcomes.contains(&None), "{:?}: {outcomes:?}", level.theme);
    }
}

#[test]
fn holding_fire_clears_no_level() {
    for level in Level::campaign() {
        let outcome = outcome_within(&mut loaded(level, Pilot::Keypad, 0), 120, FIRE);
        assert_ne!(outcome, Some(Outcome::Cleared));
    }
}

#[test]
fn every_patrol_keeps_moving() {
    for level in Level::campaign() {
        let mut world = loaded(level, Pilot::Keypad, 0);
        world.player.tank.armour = 0;
        run(&mut world, 1800, IDLE);
        let before: Vec<u32> =
            world.enemies.iter().map(|enemy| enemy.navigator.routes_served).collect();
        run(&mut world, 1800, IDLE);
        for (enemy, before) in world.enemies.iter().zip(before) {
            assert!(enemy.navigator.routes_served > before + 2, "{:?}", enemy.tank);
        }
    }
}
