//! A run that is saved and loaded goes on with the same frames, cycles and sound.

use aee_runtime::{Handset, Happening, Mixer, Package, Profile, Setup};
use aee_sdk::Millis;
use aee_session::{RunConfig, preloaded};
use fastrand::Rng;

use super::kit::*;

/// What a mixer plays from one moment to another, as it is told of these happenings.
fn heard(mut mixer: Mixer, seen: &[(Millis, Happening)], from: Millis, to: Millis) -> Vec<i16> {
    let place = |moment: Millis| (moment.0 * 441 / 10 - from.0 * 441 / 10) as usize;
    let mut samples = vec![0; place(to)];
    let mut done = 0;
    for (at, happening) in seen {
        if let Happening::Sound(command) = happening {
            mixer.render(&mut samples[done..place(*at)]);
            mixer.apply(command);
            done = place(*at);
        }
    }
    mixer.render(&mut samples[done..]);
    samples
}

/// Saves a run after some of its steps, even between two of one instant, and goes on from each.
/// `look` sees the handset at each of those moments. Answers whether anything was heard.
fn check(config: RunConfig, length: Millis, states: usize, mut look: impl FnMut(&Handset)) -> bool {
    let seed = config.setup.seed;
    let mut random = Rng::with_seed(seed);
    let script = random_script(&mut random, length);
    let mut moments: Vec<Millis> = (0..states).map(|_| Millis(random.u64(..length.0))).collect();
    moments.sort();
    let mut whole = ready(config.clone());
    whole.schedule(&script);
    whole.start().unwrap();
    let mut saves = Vec::new();
    for moment in moments {
        whole.run_until(moment);
        (0..random.u8(..3)).for_each(|_| _ = whole.step(length));
        look(whole.handset());
        let inputs = whole.replay().script.steps().len();
        saves.push((saved(&mut whole), whole.observer().seen.len(), inputs));
    }
    whole.run_until(length);
    let end = whole.handset().now();
    let files = config.copy_files(whole.storage()).unwrap();
    let all = &whole.observer().seen;
    let sound = heard(Mixer::default(), all, Millis(0), end);
    for (state, seen, inputs) in saves {
        let case = format!("{} with seed {seed} at {}", state.label().title, state.now());
        let mut rest = resumed(&state);
        let mixer = rest.handset().mixer();
        let later = script.steps()[inputs..].iter().map(|&(at, input)| (at - state.now(), input));
        rest.schedule(&later.collect());
        rest.run_until(length - state.now());
        assert_alike(&rest.observer().seen, &all[seen..], &case);
        let samples = heard(mixer, &rest.observer().seen, state.now(), end);
        assert!(sound.ends_with(&samples), "the sound of {case}");
        assert_eq!(rest.handset().report().frames_hash, whole.handset().report().frames_hash);
        assert_eq!(config.copy_files(rest.storage()).unwrap(), files);
    }
    sound.iter().any(|sample| *sample != 0)
}

#[test]
fn during_calls_with_several_applets_and_with_classes_in_use() {
    let mut met = [0; 5];
    for seed in 0..12 {
        let is_heard = check(busy_config(seed), Millis::seconds(12), 8, |handset| {
            let has_class = handset.loaded().any(|package| package.manifest().name == "counter");
            let has_failed = handset.report().fault.is_some();
            let cases = [
                handset.is_in_call(),
                handset.stack().count() >= 3,
                has_class,
                has_failed,
                handset.held_keys().count() > 1,
            ];
            met.iter_mut().zip(cases).for_each(|(count, is_met)| *count += usize::from(is_met));
        });
        assert!(is_heard);
    }
    assert!(met.iter().all(|count| *count >= 3), "the states met each case {met:?} times");
}

#[test]
fn in_every_preloaded_applet() {
    for (name, seed) in preloaded::names().zip(1..) {
        let setup = Setup::new(Profile::BASIC, seed);
        let mut config = RunConfig::new(setup, &preloaded::package(name).unwrap()).unwrap();
        config.has_launcher = true;
        check(config, Millis::seconds(8), 4, |_| {});
    }
}

#[test]
fn in_both_forms_of_a_brew_module() {
    let mut calls = 0;
    for seed in 0..6 {
        let is_heard = check(brew_config(seed), Millis::seconds(8), 6, |handset| {
            assert_eq!(handset.report().fault, None);
            calls += usize::from(handset.is_in_call());
        });
        assert!(is_heard);
    }
    assert!(calls >= 3, "{calls} states were in a call");
}

#[test]
fn in_a_package_of_the_first_release() {
    let snake = Package::from_bytes(include_bytes!("../../../../../tests/fixtures/0.1/snake.aee"));
    check(config_of(&snake.unwrap()), Millis::seconds(5), 6, |_| {});
}

#[test]
fn with_music_that_has_gone_round_many_times() {
    let mut run = started(config_of(&preloaded::package("tank").unwrap()));
    let (moment, end) = (Millis(100_007), Millis(101_000));
    run.run_until(moment);
    let mixer = resumed(&saved(&mut run)).handset().mixer();
    let seen = run.observer().seen.len();
    run.run_until(end);
    let all = &run.observer().seen;
    let samples = heard(mixer, &all[seen..], moment, end);
    assert!(samples.iter().any(|sample| *sample != 0));
    assert!(heard(Mixer::default(), all, Millis(0), end).ends_with(&samples));
}

#[test]
fn the_same_moment_gives_the_same_file_however_it_was_reached() {
    let mut run = started(busy_config(3));
    play(&mut run, &mut Rng::with_seed(3), Millis::seconds(5));
    let file = run.save_state(0).unwrap().to_bytes().unwrap();
    assert!(resumed(&saved(&mut run)).save_state(0).unwrap().to_bytes().unwrap() == file);
}
