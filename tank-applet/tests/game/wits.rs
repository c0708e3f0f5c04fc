//! How enemies think at each difficulty.

use tank_applet::internals::Difficulty::{self, Hard, Normal};
use tank_applet::internals::{Behaviour, Controls, Pilot, Ticks, Turn, World};
use tank_level_format::Enemy;
use tank_level_format::EnemyKind::{Boss, Flanker, Guard, Heavy, Hunter, Skirmisher, Sniper};

use crate::players::{Habit, Player, Trigger};
use crate::worlds::*;

fn among(enemies: Vec<Enemy>, difficulty: Difficulty) -> World {
    load(field_with(enemies, vec![]), Pilot::Keypad, difficulty, 0)
}

/// The shots that one enemy fires at a player who circles, and how many of them hit.
fn against_circling(enemy: Enemy, difficulty: Difficulty) -> (u32, u32) {
    let mut world = among(vec![enemy], difficulty);
    world.player.tank.armour = 1000;
    let (mut shots, mut hits) = (0, 0);
    for tick in 0..900 {
        run(&mut world, 1, Controls { turn: (tick % 3 == 0).then_some(Turn::Right), ..FORWARD });
        shots += u32::from(has_fired(&world));
        hits += u32::from(world.player.tank.hit_at == Some(world.now));
    }
    (shots, hits)
}

#[test]
fn above_easy_enemies_hit_a_player_who_circles() {
    for kind in [Hunter, Sniper, Flanker, Heavy, Skirmisher, Boss] {
        for difficulty in [Normal, Hard] {
            let (shots, hits) = against_circling(standing(kind, 300, 240), difficulty);
            assert!(
                shots >= 5 && 10 * hits >= 7 * shots,
                "{kind:?} on {difficulty:?}: {hits} of {shots}"
            );
        }
    }
}

#[test]
fn a_harder_enemy_needs_less_of_a_steady_course_to_aim_ahead_of_it() {
    for (driven, hits) in [(4, [false; 3]), (12, [false, false, true]), (24, [false, true, true])] {
        let hit = |difficulty| {
            let mut world = among(vec![standing(Heavy, 345, 300)], difficulty);
            assert!(run_until(&mut world, 90, IDLE, |world| world.enemies[0].scanner.aim_counter
                == 35 - driven));
            assert!(run_until(&mut world, 90, FORWARD, has_fired));
            world.enemies[0].aim.y < world.player.tank.position.y - world.enemies[0].tank.position.y
        };
        assert_eq!(Difficulty::ALL.map(hit), hits, "after {driven} ticks");
    }
}

#[test]
fn circling_with_the_trigger_held_loses_to_the_first_boss() {
    let mut world = among(vec![standing(Boss, 300, 200)], Normal);
    Player::Blind(Habit::Circling, Trigger::Held).play_on(&mut world, 0, Ticks::seconds(120));
    assert_eq!(world.scoreboard.lives, 0);
}

#[test]
fn hunters_come_for_a_player_who_waits_and_more_and_sooner_when_it_is_harder() {
    let party = |difficulty| {
        let mut world =
            among((0..4).map(|index| standing(Hunter, 40 + 30 * index, 560)).collect(), difficulty);
        let chasing = |world: &World| {
            world.enemies.iter().filter(|enemy| enemy.brain.behaviour == Behaviour::Chase).count()
        };
        assert!(run_until(&mut world, 900, IDLE, |world| chasing(world) > 0));
        (world.now.whole_seconds(), chasing(&world))
    };
    assert_eq!(Difficulty::ALL.map(party), [(25, 1), (10, 2), (6, 3)]);
}

#[test]
fn an_enemy_that_spots_the_player_calls_others_from_further_off_when_it_is_harder() {
    let called = |difficulty| {
        let mut world = among(
            vec![standing(Guard, 300, 240), standing(Hunter, 300, 170), standing(Hunter, 300, 90)],
            difficulty,
        );
        run(&mut world, 2, IDLE);
        world.enemies.iter().filter(|enemy| enemy.brain.behaviour == Behaviour::Chase).count()
    };
    assert_eq!(Difficulty::ALL.map(called), [0, 1, 2]);
}

#[test]
fn only_on_hard_does_a_hunter_go_round_to_the_side() {
    for difficulty in Difficulty::ALL {
        let mut world = among(vec![standing(Hunter, 300, 200)], difficulty);
        let flanks = run_until(&mut world, 150, IDLE, |world| {
            matches!(world.enemies[0].brain.behaviour, Behaviour::Flank(_))
        });
        assert_eq!(flanks, difficulty == Hard);
    }
}

#[test]
fn the_guard_only_ever_aims_straight_and_keeps_to_its_patrol() {
    let mut world = among(vec![standing(Guard, 305, 235), standing(Guard, 40, 560)], Hard);
    world.player.tank.armour = 1000;
    assert!(run_until(&mut world, 90, FORWARD, has_fired));
    assert_eq!(world.enemies[0].aim, world.player.tank.position - world.enemies[0].tank.position);
    assert!(!run_until(&mut world, 900, IDLE, |world| world.enemies[1].brain.behaviour
        != Behaviour::Patrol));
}
