//! Runs to save, and a witness of all that they do.

use aee_end_to_end::pebble;
use aee_runtime::{Handset, Happening, Input, MemoryStorage, Package, Profile, Script, Setup};
use aee_sdk::{Key, Millis};
use aee_session::{Jump, NewerFiles, Observer, Recording, RunConfig, Session, State};
use fastrand::Rng;

/// Each happening and its time.
#[derive(Default)]
pub struct Witness {
    pub seen: Vec<(Millis, Happening)>,
    pub jumps: usize,
}

impl Observer for Witness {
    fn observe(&mut self, handset: &Handset) {
        // A warning is given once in a run, so it may come again in another.
        let is_news = |happening: &&Happening| !matches!(happening, Happening::Warning(_));
        let news = handset.happenings().iter().filter(is_news);
        self.seen.extend(news.map(|happening| (handset.now(), happening.clone())));
    }

    fn jumped(&mut self, _: &Handset, _: Jump) {
        self.jumps += 1;
    }
}

pub type Run = Session<Witness>;

pub fn no_files() -> Box<MemoryStorage> {
    Box::default()
}

pub fn config_of(package: &Package) -> RunConfig {
    RunConfig::new(Setup::new(Profile::BASIC, 0), package).unwrap()
}

/// On a screen so small that a state is mostly what is worth damaging.
pub fn busy_config(seed: u64) -> RunConfig {
    let [applets, class] = aee_end_to_end::busybodies();
    let profile = Profile::from_toml("width = 20\nheight = 20\nmemory_kib = 400").unwrap();
    let mut config = RunConfig::new(Setup::new(profile, seed), &applets).unwrap();
    config.packages.push(class);
    RunConfig { has_launcher: true, ..config }
}

/// The seed chooses the form of `.mod` too.
pub fn brew_config(seed: u64) -> RunConfig {
    let package = pebble::package(pebble::FORMS[seed as usize % 2]);
    let config = RunConfig::new(Setup::new(Profile::BASIC, seed), &package).unwrap();
    RunConfig { has_launcher: true, ..config }
}

pub fn ready(config: RunConfig) -> Run {
    Session::new(config, no_files(), Witness::default()).unwrap()
}

pub fn started(config: RunConfig) -> Run {
    let mut run = ready(config);
    run.start().unwrap();
    run
}

pub fn resumed(state: &State) -> Run {
    let mut run = ready(state.config().clone());
    run.resume(state, NewerFiles::Keep).unwrap();
    run
}

/// By way of its file.
pub fn saved(run: &mut Run) -> State {
    State::from_bytes(&run.save_state(0).unwrap().to_bytes().unwrap()).unwrap()
}

pub fn random_input(random: &mut Rng) -> Input {
    let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Select, Key::Num5, Key::Send];
    let key = keys[random.usize(..keys.len())];
    match random.u8(..40) {
        0 => Input::Call,
        1..=3 => Input::Hangup,
        4 => Input::Message,
        5 => random.choice([Input::StorageFull, Input::MemoryTight, Input::Tap(Key::End)]).unwrap(),
        6..=8 => random.choice([Input::StorageFree, Input::MemoryFree, Input::Char('x')]).unwrap(),
        9..=16 => Input::Press(key),
        17..=24 => Input::Release(key),
        _ => Input::Tap(key),
    }
}

/// About eight inputs a second.
pub fn random_script(random: &mut Rng, length: Millis) -> Script {
    (0..length.0 / 125).map(|_| (Millis(random.u64(..length.0)), random_input(random))).collect()
}

pub fn play(run: &mut Run, random: &mut Rng, length: Millis) {
    let start = run.now();
    for &(at, input) in random_script(random, length).steps() {
        run.run_until(start + at);
        run.input(input);
    }
    run.run_until(start + length);
}

/// Names the first difference, and not the thousands of happenings around it.
#[track_caller]
pub fn assert_alike(one: &[(Millis, Happening)], other: &[(Millis, Happening)], case: &str) {
    assert_eq!(one.iter().zip(other).find(|(one, other)| one != other), None, "{case}");
    assert_eq!(one.len(), other.len(), "{case}");
}

/// Ends a recorded run, and checks that its file repeats it. Tells the file's size.
#[track_caller]
pub fn assert_replays(mut run: Run) -> usize {
    run.shut_down();
    let file = run.take_recording().unwrap().to_bytes().unwrap();
    let (replay, check) = Recording::from_bytes(&file).unwrap().into_check();
    let again = replay.run(check).unwrap();
    again.observer().result().unwrap();
    let totals = |handset: &Handset| {
        let report = handset.report();
        (handset.now(), report.events, report.total_cycles, report.frames_hash)
    };
    assert_eq!(totals(again.handset()), totals(run.handset()));
    file.len()
}
