//! The rules of play: terrain, power-ups, lives, objectives and the two control schemes.

use aee_sdk::Key;
use tank_applet::internals::{
    Controls, Difficulty, Heading, Keypad, Outcome, PIXEL, Pilot, Steering, Tank, Ticks, Turn,
    Vector, World,
};
use tank_level_format::EnemyKind::{Guard, Hunter, Sniper};
use tank_level_format::PolygonKind::{Brick, Cover, Wall, Water};
use tank_level_format::{Enemy, Level, Objective, Point, PolygonKind, PowerUp, PowerUpKind};

use crate::worlds::*;

/// The player below a long strip of terrain, and a guard just above it.
fn across(kind: PolygonKind) -> World {
    loaded(field_with(vec![standing(Guard, 300, 256)], vec![block(kind, 220, 272, 160, 12)]))
}

/// The player stands on a power-up, and picks it up in the first tick.
fn on_power_up(kind: PowerUpKind, enemies: Vec<Enemy>) -> World {
    let power_ups = vec![PowerUp { kind, position: Point::new(300, 300) }];
    loaded(Level { power_ups, ..field_with(enemies, vec![]) })
}

#[test]
fn walls_stop_both_sides_shells_and_water_does_not() {
    for (kind, passes) in [(Wall, false), (Water, true)] {
        let mut world = across(kind);
        run(&mut world, 60, IDLE);
        run(&mut world, 200, FIRE);
        assert_eq!(
            [world.scoreboard.hits > 0, world.scoreboard.damage > 0],
            [passes; 2],
            "{kind:?}"
        );
    }
}

#[test]
fn a_tank_stops_at_a_wall_or_water_and_slides_along_it_at_an_angle() {
    for kind in [Wall, Water] {
        let mut world = loaded(field_with(vec![], vec![block(kind, 220, 272, 160, 12)]));
        run(&mut world, 30, FORWARD);
        let touching = Vector::pixels(300, 284) + Vector::new(0, Tank::RADIUS);
        assert_eq!(world.player.tank.position, touching);
        run(&mut world, 1, Controls { turn: Some(Turn::Right), ..IDLE });
        run(&mut world, 30, FORWARD);
        assert_eq!(world.player.tank.position.y, touching.y);
        assert!(world.player.tank.position.x > touching.x + Tank::WIDTH);
    }
}

#[test]
fn a_slanted_wall_leads_a_tank_along_it() {
    let mut wedge = block(Wall, 200, 100, 240, 240);
    wedge.corners.remove(2);
    let mut world =
        loaded(Level { start: Point::new(280, 300), ..field_with(vec![], vec![wedge]) });
    run(&mut world, 90, FORWARD);
    let Vector { x, y } = world.player.tank.position.scaled(1, PIXEL);
    assert!(x > 320 && (550..=552).contains(&(x + y)), "at {x}, {y}");
}

#[test]
fn three_shells_or_a_push_bring_a_brick_wall_down() {
    let wall = || loaded(field_with(vec![], vec![block(Brick, 284, 260, 32, 12)]));
    let has_fallen = |world: &World| !world.walls.all()[0].stands();
    let mut shot = wall();
    let mut rammed = wall();
    assert!(run_until(&mut shot, 90, FIRE, has_fallen) && shot.now < Ticks(3 * 14));
    assert!(run_until(&mut rammed, 90, FORWARD, has_fallen));
    run(&mut rammed, 40, FORWARD);
    assert!(rammed.player.tank.position.y < 260 * PIXEL);
}

#[test]
fn a_fallen_brick_opens_a_route_once_the_table_is_repaired() {
    let terrain = vec![
        block(Wall, 0, 240, 280, 16),
        block(Brick, 280, 240, 40, 16),
        block(Wall, 320, 240, 280, 16),
    ];
    let guard = Enemy { patrol: vec![Point::new(100, 300)], ..standing(Guard, 100, 200) };
    let mut world = loaded(field_with(vec![guard], terrain));
    run(&mut world, 300, IDLE);
    assert_eq!(world.enemies[0].navigator.routes_served, 0);

    assert!((0..90).any(|_| {
        world.tick(FIRE);
        world.pathfinder.table().is_none()
    }));
    assert!(run_until(&mut world, 30, IDLE, |world| world.enemies[0].navigator.routes_served > 0));
}

#[test]
fn cover_hides_the_player_until_a_shot_but_not_from_a_guard() {
    let in_cover = |kind| {
        let mut world = loaded(field_with(
            vec![standing(kind, 350, 300)],
            vec![block(Cover, 280, 280, 40, 40)],
        ));
        run(&mut world, 90, IDLE);
        world
    };
    assert!(in_cover(Guard).scoreboard.damage > 0);
    let mut world = in_cover(Sniper);
    assert!(!world.enemies[0].is_engaged() && world.scoreboard.damage == 0);
    run(&mut world, 1, FIRE);
    assert!(run_until(&mut world, 10, IDLE, |world| world.enemies[0].is_engaged()));
}

#[test]
fn the_turret_does_not_lock_an_enemy_under_cover() {
    for (kind, locks) in [(Cover, false), (Water, true)] {
        let terrain = vec![block(Cover, 280, 280, 40, 40), block(kind, 335, 280, 40, 40)];
        let mut world = loaded(field_with(vec![standing(Sniper, 350, 300)], terrain));
        run(&mut world, 10, IDLE);
        assert_eq!(world.player.target.is_some(), locks);
    }
}

#[test]
fn a_tank_goes_round_another_and_not_through_it() {
    let mut world = guard_at(Vector::pixels(0, -30));
    for _ in 0..70 {
        run(&mut world, 1, FORWARD);
        let gap = world.player.tank.position - world.enemies[0].tank.position;
        assert!(!gap.within(Tank::RADIUS * 7 / 4), "{gap:?}");
    }
    assert!(world.player.tank.position.y < world.enemies[0].tank.position.y);
}

#[test]
fn a_press_during_the_reload_fires_once_the_gun_is_loaded() {
    let mut world = loaded(field_with(vec![], vec![]));
    for (ticks, controls) in [(1, FIRE), (2, IDLE), (1, FIRE), (90, IDLE)] {
        run(&mut world, ticks, controls);
    }
    assert_eq!(world.scoreboard.shots, 2);
}

#[test]
fn a_repair_kit_waits_until_the_tank_is_hurt() {
    let mut world = on_power_up(PowerUpKind::Repair, vec![]);
    run(&mut world, 1, IDLE);
    assert_eq!(world.pickups.len(), 1);
    world.player.tank.armour = 1;
    run(&mut world, 1, IDLE);
    assert_eq!((world.pickups.len(), world.player.tank.armour), (0, 6));
}

#[test]
fn a_shield_stops_all_damage_for_eight_seconds() {
    let mut world = on_power_up(PowerUpKind::Shield, vec![standing(Guard, 300, 260)]);
    run(&mut world, 8 * 30, IDLE);
    assert_eq!(world.scoreboard.damage, 0);
    run(&mut world, 30, IDLE);
    assert!(world.scoreboard.damage > 0);
}

#[test]
fn rapid_fire_doubles_the_rate_and_keeps_the_gun_cool_for_fifteen_seconds() {
    let mut world = on_power_up(PowerUpKind::Rapid, vec![]);
    let [boosted, both] = [(); 2].map(|()| {
        run(&mut world, 15 * 30, FIRE);
        world.scoreboard.shots
    });
    assert_eq!([boosted, both - boosted], [64, 13]);
}

#[test]
fn power_triples_the_damage_speed_is_faster_and_a_life_is_one_more() {
    let mut world = on_power_up(PowerUpKind::Power, vec![standing(Guard, 300, 260)]);
    world.enemies[0].tank.hull = Heading::new(6);
    run(&mut world, 1, IDLE);
    assert!(run_until(&mut world, 30, FIRE, |world| world.scoreboard.hits == 1));
    assert_eq!(world.enemies[0].tank.full_armour - world.enemies[0].tank.armour, 3);

    let [fast, plain] = [PowerUpKind::Speed, PowerUpKind::Life].map(|kind| {
        let mut world = on_power_up(kind, vec![]);
        run(&mut world, 60, FORWARD);
        ((world.player.tank.position - CENTRE).length(), world.scoreboard.lives)
    });
    assert!(fast.0 > plain.0 * 4 / 3);
    assert_eq!((fast.1, plain.1), (3, 4));
}

#[test]
fn each_life_starts_afresh_and_a_harder_game_has_fewer_and_is_lost_sooner() {
    let lost_at = [(Difficulty::Easy, 5), (Difficulty::Normal, 3), (Difficulty::Hard, 2)].map(
        |(difficulty, lives)| {
            let level = field_with(vec![standing(Guard, 300, 260)], vec![]);
            let mut world = load(level, Pilot::Keypad, difficulty, 0);
            assert_eq!(outcome_within(&mut world, 120, IDLE), Some(Outcome::Lost));
            assert_eq!(world.scoreboard.lives_lost, lives);
            assert_eq!(world.scoreboard.damage, lives * world.player.tank.full_armour);
            world.now
        },
    );
    assert!(lost_at[0] > lost_at[1] && lost_at[1] > lost_at[2]);
}

#[test]
fn a_level_to_destroy_is_cleared_only_when_the_reserves_are_gone_too() {
    let late = Enemy { delay_seconds: 60, ..standing(Guard, 340, 300) };
    let level = field_with(vec![standing(Guard, 300, 260), late], vec![]);
    let mut world = loaded(Level { objective: Objective::Destroy, ..level });
    assert_eq!(outcome_within(&mut world, 10, FIRE), Some(Outcome::Cleared));
    assert_eq!(
        (world.scoreboard.destroyed, world.scoreboard.score),
        (2, 200 + world.bonus(world.now))
    );
}

#[test]
fn a_player_who_stands_where_a_reinforcement_arrives_does_not_keep_it_away() {
    for (x, y) in [(300, 300), (300, 312), (290, 300)] {
        let mut world =
            loaded(field_with(vec![Enemy { delay_seconds: 1, ..standing(Guard, x, y) }], vec![]));
        run(&mut world, 60, IDLE);
        assert!(!(world.enemies[0].tank.position - CENTRE).within(Tank::WIDTH - PIXEL));
    }
}

#[test]
fn reaching_the_flag_clears_a_level_with_enemies_left() {
    let level = field_with(vec![standing(Guard, 500, 500)], vec![]);
    let mut world = loaded(Level { start: Point::new(10, 100), ..level });
    assert_eq!(outcome_within(&mut world, 5, FORWARD), Some(Outcome::Cleared));
}

#[test]
fn raiders_break_through_to_the_base_and_its_fall_loses_the_level() {
    let level = field_with(vec![standing(Hunter, 40, 40)], vec![block(Brick, 0, 120, 600, 16)]);
    let base = Some(Point::new(40, 220));
    let mut world = loaded(Level { objective: Objective::Defend, base, ..level });
    assert_eq!(outcome_within(&mut world, 90, IDLE), Some(Outcome::Lost));
    assert_eq!(world.scoreboard.lives_lost, 0);
}

/// The player's tank after some keys are held.
fn holding(steering: Steering, keys: &[Key], Ticks(ticks): Ticks) -> Tank {
    let mut world = loaded(field_with(vec![], vec![]));
    let mut keypad = Keypad::default();
    keys.iter().for_each(|&key| keypad.press(key));
    for _ in 0..ticks {
        world.tick(keypad.read(steering, world.player.tank.hull));
    }
    world.player.tank
}

#[test]
fn turn_and_drive_turns_on_the_spot_and_drives_along_the_hull() {
    let held = |key, ticks| holding(Steering::Turn, &[key], Ticks(ticks));
    assert_eq!([1, 5, 6, 9].map(|ticks| held(Key::Right, ticks).hull.index()), [1, 1, 2, 3]);
    assert_eq!((held(Key::Left, 1).hull, held(Key::Left, 30).position), (Heading::new(11), CENTRE));
    assert_eq!(held(Key::Up, 20).position, CENTRE - Vector::pixels(0, 30));
    let reversed = held(Key::Down, 20);
    assert!(reversed.position.y > CENTRE.y && reversed.hull == Heading::new(0));
}

#[test]
fn pointing_drives_the_way_that_the_keys_point() {
    for (keys, hour) in [
        (&[Key::Up][..], 0),
        (&[Key::Right], 3),
        (&[Key::Down], 6),
        (&[Key::Num4], 9),
        (&[Key::Up, Key::Right], 1),
        (&[Key::Num9], 4),
        (&[Key::Down, Key::Left], 8),
        (&[Key::Num1], 11),
    ] {
        let tank = holding(Steering::Point, keys, Ticks::seconds(2));
        let driven = tank.position - CENTRE;
        assert_eq!([tank.hull, Heading::toward(driven)], [Heading::new(hour); 2], "{keys:?}");
        assert!(driven.length() > 80 * PIXEL);
    }
}
