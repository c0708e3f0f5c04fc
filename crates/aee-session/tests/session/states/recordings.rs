//! Recordings of runs that begin with a state, or load some on their way.

use aee_runtime::{Input, Profile};
use aee_sdk::{Key, Millis};
use aee_session::{NewerFiles, Recording, preloaded};
use fastrand::Rng;

use super::kit::*;

#[test]
fn any_mix_of_loads_and_rewinds_replays() {
    for seed in 0..10 {
        let mut random = Rng::with_seed(seed);
        let mut other = busy_config(seed + 100);
        other.setup.profile = Profile::BASIC;
        let mut other = started(other);
        play(&mut other, &mut random, Millis(3000));
        let mut states = vec![saved(&mut other)];

        let mut run =
            ready(if seed % 2 == 0 { busy_config(seed) } else { states[0].config().clone() });
        run.record();
        run.keep_history();
        if seed % 2 == 0 { run.start() } else { run.resume(&states[0], NewerFiles::Keep) }.unwrap();
        for _ in 0..20 {
            let length = Millis(random.u64(..3) * 400);
            play(&mut run, &mut random, length);
            match random.u8(..4) {
                0 => states.push(saved(&mut run)),
                1 => _ = run.rewind(Millis(random.u64(..900))).unwrap(),
                2 => run.input(random_input(&mut random)),
                _ => {
                    let (now, state) = (run.now(), random.choice(&states).unwrap());
                    let files = Box::new(run.save_state(0).unwrap().files().clone());
                    run.load_state(state, files, NewerFiles::Keep).unwrap();
                    assert_eq!((run.now(), run.handset().now()), (now, state.now()));
                }
            }
        }
        assert_replays(run);
    }
}

#[test]
fn a_load_after_the_applet_has_closed_replays() {
    let mut run = ready(config_of(&preloaded::package("snake").unwrap()));
    run.record();
    run.start().unwrap();
    run.run_until(Millis(300));
    let state = saved(&mut run);
    run.input(Input::Tap(Key::End));
    assert!(run.is_over());
    run.load_state(&state, no_files(), NewerFiles::Keep).unwrap();
    run.run_until(Millis(900));
    assert_eq!(run.now(), Millis(900));
    assert_replays(run);
}

#[test]
fn a_package_is_kept_once_however_many_states_have_it() {
    let tank = preloaded::package("tank").unwrap();
    let mut run = ready(config_of(&tank));
    run.record();
    run.start().unwrap();
    let state = saved(&mut run);
    (0..4).for_each(|_| run.load_state(&state, no_files(), NewerFiles::Keep).unwrap());
    assert!(
        assert_replays(run) < tank.to_bytes().unwrap().len() + 3 * state.to_bytes().unwrap().len()
    );
}

#[test]
fn at_its_limit_of_states_a_recording_keeps_the_run_so_far() {
    let no_memory = r#"(module (func (export "aee_main") (param i32 i32 i32 i32 i32) (result i32) (i32.const 1)))"#;
    let mut config = config_of(&aee_end_to_end::package_of(no_memory));
    config.setup = busy_config(0).setup;
    let mut run = ready(config);
    run.record();
    run.start().unwrap();
    let state = saved(&mut run);
    for time in 1..=1005 {
        run.run_until(Millis(time));
        run.load_state(&state, no_files(), NewerFiles::Keep).unwrap();
    }
    let file = run.take_recording().unwrap().to_bytes().unwrap();
    let (replay, check) = Recording::from_bytes(&file).unwrap().into_check();
    assert_eq!((replay.loads.len(), replay.end), (1000, Millis(1000)));
    replay.run(check).unwrap().observer().result().unwrap();
}

#[test]
fn a_replay_that_is_rewound_while_it_is_watched_still_matches() {
    let mut run = ready(busy_config(2));
    run.record();
    run.start().unwrap();
    play(&mut run, &mut Rng::with_seed(2), Millis(3000));
    run.shut_down();
    let (replay, check) = run.take_recording().unwrap().into_check();
    let mut watched = replay.session(check).unwrap();
    watched.keep_history();
    watched.start().unwrap();
    watched.run_until(Millis(2500));
    watched.rewind(Millis(1700)).unwrap();
    watched.run_until(replay.end);
    watched.shut_down();
    watched.observer().result().unwrap();
}

#[test]
fn a_run_that_is_not_recorded_can_be_repeated_from_its_last_load() {
    let mut random = Rng::with_seed(4);
    let mut run = started(busy_config(4));
    play(&mut run, &mut random, Millis(1000));
    let state = saved(&mut run);
    play(&mut run, &mut random, Millis(1000));
    run.load_state(&state, no_files(), NewerFiles::Keep).unwrap();
    play(&mut run, &mut random, Millis(700));
    let replay = run.replay();
    assert_eq!((replay.end, replay.until(Millis(1200)).end), (Millis(700), Millis(200)));
    run.shut_down();
    assert_eq!(
        replay.run(()).unwrap().handset().report().frames_hash,
        run.handset().report().frames_hash
    );
}
