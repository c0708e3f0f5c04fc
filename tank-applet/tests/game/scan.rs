//! The scanning state machine, row by row.

use tank_applet::internals::tuning::{AIM_COUNT, GUARD_SENSES};
use tank_applet::internals::{Heading, Scanner, State, Vector};

const UP: Heading = Heading::new(0);

fn above(distance: i32) -> Option<Vector> {
    Some(Vector::new(0, -distance))
}

fn in_firing_circle() -> Option<Vector> {
    above(GUARD_SENSES.firing_radius)
}

fn between_the_circles() -> Option<Vector> {
    above(GUARD_SENSES.firing_radius + 1)
}

/// One tick from `state` with the counter at 1: the state, counter, turret and shot that follow.
fn tick(state: State, mut turret: Heading, target: Option<Vector>) -> (State, u32, Heading, bool) {
    let mut scanner = Scanner { state, aim_counter: 1 };
    let fired = scanner.tick(&GUARD_SENSES, &mut turret, target);
    (scanner.state, scanner.aim_counter, turret, fired)
}

#[test]
fn row_1_with_nothing_in_the_scan_circle_it_patrols() {
    let turret = Heading::new(4);
    for state in [State::Patrol, State::Aim, State::Fire] {
        for target in [None, above(GUARD_SENSES.scan_radius + 1)] {
            assert_eq!(tick(state, turret, target), (State::Patrol, 0, turret, false));
        }
    }
}

#[test]
fn row_2_a_turret_off_target_turns_one_step_the_shorter_way() {
    for hour in 1..12 {
        let expected =
            (State::Aim, 0, Heading::new(if hour < 6 { hour - 1 } else { hour + 1 }), false);
        for state in [State::Patrol, State::Aim, State::Fire] {
            assert_eq!(tick(state, Heading::new(hour), in_firing_circle()), expected);
        }
        assert_eq!(tick(State::Patrol, Heading::new(hour), between_the_circles()), expected);
    }
}

#[test]
fn row_3_on_target_outside_the_firing_circle_it_waits() {
    for state in [State::Patrol, State::Aim] {
        for target in [between_the_circles(), above(GUARD_SENSES.scan_radius)] {
            assert_eq!(tick(state, UP, target), (State::Aim, 0, UP, false));
        }
    }
}

#[test]
fn row_4_compares_the_old_count_and_then_raises_it() {
    for (before, after, fires) in
        [(0, 1, false), (AIM_COUNT, AIM_COUNT + 1, false), (AIM_COUNT + 1, 0, true)]
    {
        let mut scanner = Scanner { state: State::Aim, aim_counter: before };
        assert_eq!(scanner.tick(&GUARD_SENSES, &mut { UP }, in_firing_circle()), fires);
        assert_eq!((scanner.state, scanner.aim_counter), (State::Fire, after));
    }
}

#[test]
fn shots_come_every_aim_count_plus_two_ticks_once_the_turret_is_round() {
    let period = AIM_COUNT + 2;
    for steps_to_turn in 0..=6 {
        let mut scanner = Scanner::default();
        let mut turret = Heading::new(steps_to_turn as u8);
        let shots: Vec<u32> = (1..=steps_to_turn + 3 * period)
            .filter(|_| scanner.tick(&GUARD_SENSES, &mut turret, in_firing_circle()))
            .collect();
        assert_eq!(shots, [1, 2, 3].map(|shot| steps_to_turn + shot * period));
    }
}

#[test]
fn a_target_that_escapes_the_firing_circle_sends_it_to_patrol_and_then_to_aim() {
    for turret in [UP, Heading::new(3)] {
        assert_eq!(
            tick(State::Fire, turret, between_the_circles()),
            (State::Patrol, 0, turret, false)
        );
        assert_eq!(tick(State::Patrol, turret, between_the_circles()).0, State::Aim);
    }
}
