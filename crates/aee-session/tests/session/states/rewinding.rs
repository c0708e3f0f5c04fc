//! Going back in a run.

use aee_runtime::{Happening, Input, Profile, Setup};
use aee_sdk::{Key, Millis};
use aee_session::{RunConfig, preloaded};
use fastrand::Rng;

use super::kit::*;

fn rewindable(config: RunConfig) -> Run {
    let mut run = ready(config);
    run.record();
    run.keep_history();
    run.start().unwrap();
    run
}

fn state_file(run: &mut Run) -> Vec<u8> {
    run.save_state(0).unwrap().to_bytes().unwrap()
}

#[test]
fn a_rewound_run_is_as_if_it_had_never_gone_further() {
    for config in (0..8).map(busy_config).chain((0..4).map(brew_config)) {
        let seed = config.setup.seed;
        let mut random = Rng::with_seed(seed);
        let mut run = rewindable(config);
        for _ in 0..6 {
            play(&mut run, &mut random, Millis(2000));
            let (now, seen) = (run.now(), run.observer().seen.len());
            let times = [(); 3].map(|()| Millis(random.u64(1..600)));
            times.iter().for_each(|time| assert!(run.rewind(*time).unwrap()));
            assert_eq!(run.now(), times.iter().fold(now, |now, time| now - *time));
            assert_eq!(run.observer().seen.len(), seen, "nothing is seen or heard twice");

            let replay = run.replay();
            let mut straight = replay.session(Witness::default()).unwrap();
            straight.start().unwrap();
            straight.run_until(replay.end);
            assert!(state_file(&mut run) == state_file(&mut straight), "seed {seed} at {now}");
            assert_eq!(run.handset().report(), straight.handset().report());
        }
        assert_eq!(run.observer().jumps, 18);
        assert_replays(run);
    }
}

#[test]
fn stepping_back_and_forward_meets_the_same_events() {
    let mut run = ready(busy_config(5));
    run.schedule(&random_script(&mut Rng::with_seed(5), Millis(3000)));
    run.keep_history();
    run.start().unwrap();
    let mut steps = Vec::new();
    while run.now() < Millis(2000) {
        let (events, seen) = (run.handset().report().events, run.observer().seen.len());
        run.step(Millis(3000));
        if run.handset().report().events > events {
            steps.push((events, run.observer().seen[seen..].to_vec()));
        }
    }
    for (events, happenings) in steps.iter().rev() {
        assert!(run.step_back().unwrap());
        assert_eq!(run.handset().report().events, *events);
        let seen = run.observer().seen.len();
        run.step(Millis(3000));
        assert_alike(&run.observer().seen[seen..], happenings, "the step forward");
        assert!(run.step_back().unwrap());
    }
    assert!(steps.len() > 50);
    assert!(!run.step_back().unwrap(), "the start cannot be undone");
}

#[test]
fn a_key_after_a_step_back_still_replays() {
    let mut random = Rng::with_seed(1);
    let mut run = rewindable(busy_config(1));
    for _ in 0..60 {
        play(&mut run, &mut random, Millis(250));
        (0..random.u8(1..5)).for_each(|_| _ = run.step_back().unwrap());
        run.input(Input::Tap(Key::Up));
    }
    assert_replays(run);
}

#[test]
fn the_tank_on_large_goes_back_a_minute() {
    let tank = preloaded::package("tank").unwrap();
    let mut config = RunConfig::new(Setup::new(Profile::LARGE, 0), &tank).unwrap();
    config.args = vec!["mode=survival".into(), "autopilot".into()];
    let mut run = rewindable(config);
    run.run_until(Millis::seconds(15));
    let screen = run.handset().screen().clone();
    run.run_until(Millis::seconds(75));
    assert!(run.rewind(Millis::seconds(60)).unwrap());
    assert_eq!(run.now(), Millis::seconds(15));
    assert!(*run.handset().screen() == screen);
}

#[test]
fn the_oldest_history_gives_way_when_much_changes() {
    // It fills 2 MiB with new numbers every half second.
    let churner = aee_end_to_end::guest(
        r#"(import "aee" "set_timer" (func $timer (param i32 i32) (result i64)))
        (global $count (mut i32) (i32.const 0))"#,
        "(drop (memory.grow (i32.sub (i32.const 32) (memory.size))))
        (local.set $word (i32.const 0x200000))
        (loop $again
            (global.set $count (i32.add (global.get $count) (i32.const 1)))
            (i32.store (local.tee $word (i32.sub (local.get $word) (i32.const 4096))) (global.get $count))
            (br_if $again (local.get $word)))
        (drop (call $timer (i32.const 0) (i32.const 500)))",
    );
    let mut run = rewindable(RunConfig::new(Setup::new(Profile::LARGE, 0), &churner).unwrap());
    run.run_until(Millis::seconds(30));
    assert!(run.rewind(Millis::seconds(30)).unwrap());
    assert_eq!(run.now(), Millis::seconds(19), "23 checkpoints fit");
    assert!(!run.rewind(Millis(1)).unwrap());
}

#[test]
fn a_crash_can_be_rewound() {
    let fragile = aee_end_to_end::guest(
        "",
        "(if (i32.eq (local.get $code) (i32.const 0x100)) (then unreachable))",
    );
    let mut run = rewindable(config_of(&fragile));
    run.run_until(Millis(700));
    run.input(Input::Tap(Key::Up));
    assert!(run.is_over());
    assert!(run.observer().seen.iter().any(|(_, what)| matches!(what, Happening::Fault(_))));
    assert!(run.rewind(Millis(100)).unwrap());
    assert!(!run.is_over() && run.handset().report().fault.is_none());
}
