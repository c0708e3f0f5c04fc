//! The character of each kind of enemy, and how they share a corridor.

use tank_applet::internals::tuning::{AIM_COUNT, GUARD_SENSES, WARNING_TICKS};
use tank_applet::internals::{
    Behaviour, Heading, Outcome, PIXEL, State, Tank, Vector, World, enemy_kinds,
};
use tank_level_format::EnemyKind::{
    Boss, Flanker, Guard, Heavy, Hunter, Mechanic, Mortar, Skirmisher, Sniper,
};
use tank_level_format::PolygonKind::{Brick, Cover, Wall};
use tank_level_format::{Enemy, Level, Point};

use crate::worlds::*;

#[test]
fn a_guard_halts_fires_on_time_and_patrols_again_once_the_player_is_dead() {
    let guard = Enemy { patrol: vec![Point::new(500, 500)], ..standing(Guard, 300, 360) };
    let mut world = loaded(field_with(vec![guard], vec![]));
    run(&mut world, AIM_COUNT + 1, IDLE);
    assert!(world.shells.is_empty());
    run(&mut world, 1, IDLE);
    let post = Vector::pixels(300, 360);
    assert_eq!((world.shells.len(), world.enemies[0].tank.position), (1, post));

    world.scoreboard.lives = 1;
    assert_eq!(outcome_within(&mut world, 120, IDLE), Some(Outcome::Lost));
    run(&mut world, 150, IDLE);
    assert_eq!(world.enemies[0].scanner.state, State::Patrol);
    assert_ne!(world.enemies[0].tank.position, post);
}

#[test]
fn a_guard_hits_a_still_player_from_any_bearing() {
    for degrees in (0..360).step_by(7) {
        let mut world = guard_at(at_bearing(degrees.into(), GUARD_SENSES.firing_radius));
        run(&mut world, AIM_COUNT + 60, IDLE);
        assert!(world.scoreboard.damage > 0, "from {degrees} degrees");
    }
}

#[test]
fn only_a_guard_or_a_mortar_engages_through_a_wall() {
    for kind in enemy_kinds() {
        let mut world = facing(kind, 44, vec![block(Wall, 220, 272, 160, 12)]);
        let engages = run_until(&mut world, 120, IDLE, |world| world.enemies[0].is_engaged());
        assert_eq!(engages, kind == Guard || kind == Mortar, "{kind:?}");
    }
}

#[test]
fn every_kind_warns_before_each_shot() {
    for kind in enemy_kinds().filter(|&kind| kind != Mechanic) {
        let mut world = facing(kind, 44, vec![]);
        world.player.tank.armour = 1000;
        for _ in 0..3 {
            let mut warned = 0;
            assert!(run_until(&mut world, 600, IDLE, |world| {
                if !has_fired(world) {
                    warned = if world.enemies[0].is_about_to_fire() { warned + 1 } else { 0 };
                }
                has_fired(world)
            }));
            assert!(warned >= WARNING_TICKS, "{kind:?} warns for {warned} ticks");
        }
    }
}

#[test]
fn a_hunter_that_hears_a_shot_comes_round_the_wall() {
    let mut world = facing(Hunter, 44, vec![block(Wall, 220, 272, 160, 12)]);
    run(&mut world, 1, FIRE);
    assert!(run_until(&mut world, 600, IDLE, |world| world.scoreboard.damage > 0));
}

#[test]
fn a_hunter_drives_to_where_it_last_saw_the_player_searches_and_goes_home() {
    let mut world = facing(Hunter, 100, vec![]);
    assert!(run_until(&mut world, 10, IDLE, is_doing(Behaviour::Chase)));
    run(&mut world, 2, IDLE);
    let last_seen = world.player.tank.position;
    world.player.tank.armour = 0;
    assert!(run_until(&mut world, 300, IDLE, is_doing(Behaviour::Search)));
    assert!((world.enemies[0].tank.position - last_seen).within(Tank::WIDTH));
    let home = Vector::pixels(300, 200);
    assert!(run_until(&mut world, 300, IDLE, |world| {
        (world.enemies[0].tank.position - home).within(Tank::RADIUS)
    }));
}

#[test]
fn a_sniper_hits_a_player_who_holds_a_course_and_misses_one_who_stops() {
    for (then, hits) in [(FORWARD, true), (IDLE, false)] {
        let mut world = loaded(field_with(vec![standing(Sniper, 370, 240)], vec![]));
        assert!(run_until(&mut world, 90, FORWARD, has_fired));
        run(&mut world, 35, then);
        assert_eq!(world.scoreboard.damage > 0, hits);
    }
}

#[test]
fn a_guard_misses_a_player_who_drives_across_its_line() {
    let mut world = guard_at(Vector::pixels(45, 0));
    assert!(run_until(&mut world, 90, IDLE, has_fired));
    run(&mut world, 35, FORWARD);
    assert_eq!(world.scoreboard.damage, 0);
}

#[test]
fn a_flanker_fires_from_the_side_and_a_hunter_from_the_front() {
    for (kind, hours) in [(Flanker, 2..=4), (Hunter, 0..=0)] {
        let mut world = facing(kind, 100, vec![]);
        assert!(run_until(&mut world, 300, IDLE, has_fired));
        let bearing = Heading::toward(world.enemies[0].tank.position - CENTRE);
        assert!(hours.contains(&bearing.steps_to(world.player.tank.hull)), "{kind:?} {bearing:?}");
    }
}

#[test]
fn a_skirmisher_fires_once_falls_back_to_cover_and_returns() {
    let mut world = facing(Skirmisher, 50, vec![block(Cover, 320, 200, 50, 40)]);
    assert!(run_until(&mut world, 90, IDLE, has_fired));
    assert!(run_until(&mut world, 90, IDLE, is_doing(Behaviour::Hide)));
    run(&mut world, 30, IDLE);
    assert!(world.enemies[0].tank.hidden && world.scoreboard.damage == 1);
    assert!(run_until(&mut world, 150, IDLE, has_fired));
}

#[test]
fn a_heavy_drives_through_bricks_that_a_hunter_goes_round() {
    for (kind, stands) in [(Heavy, false), (Hunter, true)] {
        let mut world = facing(kind, 100, vec![block(Brick, 260, 220, 80, 12)]);
        // The shot that it hears goes the other way.
        world.player.tank.hull = Heading::new(6);
        world.player.tank.turret = Heading::new(6);
        run(&mut world, 1, FIRE);
        assert!(run_until(&mut world, 600, IDLE, |world| world.scoreboard.damage > 0), "{kind:?}");
        assert_eq!(world.walls.all()[0].stands(), stands, "{kind:?}");
    }
}

#[test]
fn a_boss_fires_three_shells_at_once_and_five_when_hurt() {
    for (armour, shells) in [(22, 3), (21, 5)] {
        let mut world = facing(Boss, 60, vec![]);
        world.enemies[0].tank.armour = armour;
        assert!(run_until(&mut world, 300, IDLE, has_fired));
        assert_eq!(world.shells.len(), shells);
    }
}

/// Two rooms joined by a corridor, with the player far from both.
fn corridor(width: i16, enemies: Vec<Enemy>) -> World {
    let walls =
        vec![block(Wall, 200, 0, 200, 100), block(Wall, 200, 100 + width, 200, 500 - width)];
    loaded(Level { start: Point::new(580, 580), ..field_with(enemies, walls) })
}

fn assert_apart(world: &World) {
    for (index, first) in world.enemies.iter().enumerate() {
        for second in &world.enemies[..index] {
            let gap = (first.tank.position - second.tank.position).length();
            assert!(gap >= Tank::WIDTH - 2 * PIXEL, "{:?} is on {:?}", first.tank, second.tank);
        }
    }
}

#[test]
fn patrols_that_meet_in_a_corridor_neither_stack_nor_jam() {
    for (width, each_way) in [(28, 1), (32, 1), (32, 3), (40, 3), (48, 4)] {
        let shuttle = |index: i16| {
            let y = 60 + index / 2 * 40;
            let [from, to] = if index % 2 == 0 { [150, 450] } else { [450, 150] };
            Enemy {
                patrol: vec![Point::new(to, y), Point::new(from, y)],
                ..standing(Hunter, from, y)
            }
        };
        let mut world = corridor(width, (0..2 * each_way).map(shuttle).collect());
        let mut crossings = vec![0; world.enemies.len()];
        for _ in 0..120 * 30 {
            run(&mut world, 1, IDLE);
            assert_apart(&world);
            for (index, (enemy, crossed)) in world.enemies.iter().zip(&mut crossings).enumerate() {
                let x = enemy.tank.position.x / PIXEL;
                *crossed +=
                    usize::from(if (index + *crossed) % 2 == 0 { x > 400 } else { x < 200 });
            }
        }
        assert!(crossings.iter().all(|&crossed| crossed >= 2), "{width} wide: {crossings:?}");
    }
}

#[test]
fn a_pack_of_hunters_files_through_a_corridor() {
    for width in [28, 30, 32, 40] {
        for (left, top) in [(100, 85), (120, 30), (120, 60), (120, 85), (135, 85)] {
            let hunter = |index: i16| Enemy {
                delay_seconds: 1,
                ..standing(Hunter, left + index % 2 * 30, top + index / 2 * 30)
            };
            let mut world = corridor(width, (0..8).map(hunter).collect());
            world.player.tank.position = Vector::pixels(500, 170);
            world.player.tank.armour = 1000;
            let is_through = run_until(&mut world, 18 * 30, IDLE, |world| {
                assert_apart(world);
                let past = world.enemies.iter().filter(|enemy| enemy.tank.position.x > 400 * PIXEL);
                past.count() == 8
            });
            assert!(is_through, "{width} wide, from {left},{top}");
        }
    }
}
