//! The enemies with weapons of their own: each has one idea, and one answer.

use tank_applet::internals::tuning::{RECOVERY_TIME, WIND_UP_TIME};
use tank_applet::internals::{Behaviour, Bomb, Heading, PIXEL, Vector, World};
use tank_level_format::EnemyKind::{Bulwark, Guard, Juggernaut, Mechanic, Mortar, Rammer};
use tank_level_format::PolygonKind::{Brick, Cover, Wall};

use crate::worlds::*;

fn winds_up(world: &World) -> bool {
    matches!(world.enemies[0].brain.behaviour, Behaviour::WindUp(_))
}

#[test]
fn a_rammer_hits_a_player_who_stays_and_shows_its_back_to_one_who_steps_aside() {
    for (then, damage) in [(IDLE, 4), (FORWARD, 0)] {
        let mut world = loaded(field_with(vec![standing(Rammer, 350, 300)], vec![]));
        assert!(run_until(&mut world, 90, IDLE, winds_up));
        run(&mut world, WIND_UP_TIME.0 - 10, IDLE);
        assert_eq!(world.enemies[0].tank.position, Vector::pixels(350, 300));
        run(&mut world, 14, then);
        assert!(run_until(&mut world, 60, IDLE, is_doing(Behaviour::Recover)));
        let stalled_at = world.enemies[0].tank.position;
        run(&mut world, RECOVERY_TIME.0 - 2, IDLE);
        assert_eq!((world.scoreboard.damage, world.enemies[0].tank.position), (damage, stalled_at));
        assert_eq!(stalled_at.x < CENTRE.x, damage == 0);
    }
}

#[test]
fn a_charge_ends_at_a_wall_and_brings_bricks_down() {
    for kind in [Wall, Brick] {
        let mut world = loaded(field_with(
            vec![standing(Rammer, 350, 300)],
            vec![block(kind, 270, 290, 8, 20)],
        ));
        assert!(run_until(&mut world, 90, IDLE, winds_up));
        run(&mut world, 16, FORWARD);
        assert!(run_until(&mut world, 60, IDLE, is_doing(Behaviour::Recover)));
        assert!(world.enemies[0].tank.position.x >= 286 * PIXEL);
        assert_eq!(world.walls.all()[0].stands(), kind == Wall);
    }
}

#[test]
fn a_plate_stops_every_shell_from_the_front_and_none_from_the_side() {
    for kind in [Bulwark, Juggernaut] {
        for (hull, damage) in [(6, 0), (5, 0), (4, 2), (0, 3)] {
            let mut world = facing(kind, 30, vec![]);
            let mut tank = world.enemies[0].tank.clone();
            (tank.hull, tank.turret) = (Heading::new(hull), Heading::new(hull));
            run(&mut world, 1, FIRE);
            while !world.shells.is_empty() {
                world.enemies[0].tank = tank.clone();
                world.enemies[0].scanner = Default::default();
                world.enemies[0].brain.behaviour = Behaviour::Recover;
                run(&mut world, 1, IDLE);
            }
            assert_eq!(
                tank.armour - world.enemies[0].tank.armour,
                damage,
                "{kind:?} facing {hull}"
            );
        }
    }
}

#[test]
fn a_bulwark_slowly_turns_its_plate_to_the_player() {
    let mut world = facing(Bulwark, 40, vec![]);
    run(&mut world, 60, IDLE);
    assert!(world.enemies[0].tank.hull.steps_to(Heading::new(6)) >= 3);
    run(&mut world, 180, IDLE);
    assert_eq!(world.enemies[0].tank.hull, Heading::new(6));
}

#[test]
fn a_mortar_bombs_over_a_wall_where_the_player_stood() {
    for (then, damage) in [(IDLE, Bomb::DAMAGE), (FORWARD, 0)] {
        let mut world = facing(Mortar, 120, vec![block(Wall, 220, 210, 160, 12)]);
        assert!(run_until(&mut world, 120, IDLE, |world| !world.bombs.is_empty()));
        assert_eq!(world.bombs[0].to, CENTRE);
        run(&mut world, Bomb::FLIGHT_TIME.0, then);
        assert_eq!(world.scoreboard.damage, damage);
    }
}

#[test]
fn a_mortar_cannot_bomb_a_player_who_is_close_or_hidden() {
    for mut world in
        [facing(Mortar, 38, vec![]), facing(Mortar, 100, vec![block(Cover, 280, 280, 40, 40)])]
    {
        assert!(!run_until(&mut world, 300, IDLE, |world| !world.bombs.is_empty()));
    }
}

#[test]
fn a_mechanic_comes_to_mend_a_tank_and_stands_where_it_can_be_shot() {
    let mut world =
        loaded(field_with(vec![standing(Guard, 300, 235), standing(Mechanic, 305, 120)], vec![]));
    world.enemies[0].tank.armour = 1;
    assert!(run_until(&mut world, 300, IDLE, |world| world.enemies[0].tank.armour == 4));
    run(&mut world, 60, IDLE);
    let [patient, mechanic] = [0, 1].map(|index| &world.enemies[index].tank);
    assert_eq!(patient.armour, patient.full_armour);
    assert!((mechanic.position.x - patient.position.x).abs() >= 16 * PIXEL, "{mechanic:?}");
}

#[test]
fn a_hurt_juggernaut_bombs_both_sides_of_its_charge() {
    for (armour, bombs) in [(31, 0), (30, 2)] {
        let mut world = facing(Juggernaut, 60, vec![]);
        world.enemies[0].tank.armour = armour;
        assert!(run_until(&mut world, 90, IDLE, winds_up));
        assert_eq!(world.bombs.len(), bombs);
    }
}
