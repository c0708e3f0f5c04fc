//! Levels at all the limits at once fit every handset, from loading to leaving.
//!
//! With `--nocapture`, the tests print their figures. `--ignored` plays many more.

#[path = "level_limits/levels.rs"]
mod levels;

use std::time::Duration;

use aee_runtime::Manifest;
use aee_test::{Key, Millis, Package, Phone, Profile};
use fastrand::Rng;
use levels::{Army, TERRAINS, Terrain};
use tank_level_format::{Level, pack};

const STARTED: &str = "started";
const LONGEST_LOADING: Millis = Millis::seconds(5);
const LEAST_FRAME_RATE: u64 = 4;
const UNTIL_RESULTS: Millis = Millis::seconds(4);
/// Long enough for the most crowded field to be painted under a dialog.
const REPAINT: Millis = Millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    /// From a file, with no menus and no saves.
    File,
    Autopilot,
    /// From a pack's menu, so that each pause saves the whole field.
    Pack,
}

#[derive(Clone, Copy, Debug)]
struct Game {
    terrain: Terrain,
    army: Army,
    way: Way,
    seed: u64,
    seconds: u64,
}

impl Game {
    /// Twelve turns in a row try every army in every way. The seed picks the language.
    fn new(terrain: Terrain, turn: u64, round: u64, seconds: u64) -> Self {
        let army: Army = [Army::Mixed, Army::Bosses, Army::Spread][turn as usize % 3];
        let way: Way = [Way::File, Way::Pack, Way::Autopilot, Way::Pack][turn as usize % 4];
        Self { terrain, army, way, seed: turn / 4 + 101 * round, seconds }
    }

    fn start(self, profile: Profile) -> Phone {
        let level: Level = levels::generate(self.terrain, self.army, self.seed);
        let phone = Phone::with(&aee_test::preloaded("tank"))
            .profile(profile)
            .seed(self.seed)
            .language(["en", "zh-CN"][self.seed as usize % 2]);
        if self.way == Way::Pack {
            let resources = pack::resources(level.name.clone(), &[level]).into_iter().collect();
            let pack = Package::add_on(Manifest::add_on("limits", "tank"), resources).unwrap();
            let mut phone: Phone = phone.install(&pack).arg("menu=limits").start();
            phone.wait(REPAINT).tap(Key::Select).tap(Key::Select);
            return phone;
        }
        let phone = phone.file("limits.level", &level.to_bytes()).arg("file=limits.level");
        if self.way == Way::Autopilot { phone.arg("autopilot").start() } else { phone.start() }
    }

    fn play(self, profile: Profile) {
        println!("{self:?}");
        let mut phone: Phone = self.start(profile);
        let loading: Duration = load(&mut phone);
        let (began, frames_before): (Millis, u64) = (phone.now(), phone.report().frames);
        self.fight(phone.tap(Key::Star));
        let frame_rate: u64 =
            (phone.report().frames - frames_before) * 1000 / (phone.now() - began).0;
        self.play_again(&mut phone);
        if self.way == Way::File {
            tap(&mut phone, &[Key::Clr, Key::Clr]);
        } else if phone.is_open() {
            tap(&mut phone, &[Key::End]);
        }

        let report = phone.report();
        println!(
            "  {}x{}: worst event {}, {} KiB, loaded in {} ms, {frame_rate} frames a second, worst wait {} ms",
            phone.screen().size().width,
            phone.screen().size().height,
            report.worst_event.as_ref().unwrap().cycles().unwrap(),
            report.peak_memory_bytes.div_ceil(1024),
            loading.as_millis(),
            report.worst_latency.as_millis(),
        );
        assert!(!phone.is_open(), "it was never left");
        assert!(frame_rate >= LEAST_FRAME_RATE, "only {frame_rate} frames a second");
        phone.assert_within_budget().assert_memory_at_most(profile.memory_bytes());
    }

    /// Drives about and fires, until the time is up or the game is over.
    fn fight(self, phone: &mut Phone) {
        let mut random = Rng::with_seed(self.seed);
        let end: Millis = phone.now() + Millis::seconds(self.seconds);
        phone.press(Key::Select);
        while phone.is_open() && phone.now() < end && !has_ended(phone) {
            let key: Key = [Key::Up, Key::Up, Key::Left, Key::Right, Key::Down][random.usize(..5)];
            phone.hold(key, Millis(random.u64(100..500)));
            if self.way == Way::Pack && !has_ended(phone) && random.u8(..6) == 0 {
                phone.release(Key::Select).tap(Key::Clr).wait(REPAINT).tap(Key::Select);
                phone.press(Key::Select);
            }
        }
        phone.release(Key::Select);
    }

    /// Restarts a file from the pause or the results, or leaves a pack's level and takes it up again.
    fn play_again(self, phone: &mut Phone) {
        match (self.way, has_ended(phone)) {
            (Way::Autopilot, _) | (Way::Pack, true) => {
                phone.wait(UNTIL_RESULTS);
                return;
            }
            (Way::File, true) => _ = phone.wait(UNTIL_RESULTS).tap(Key::Select),
            (Way::File, false) => {
                tap(phone, &[Key::Clr, Key::Down]);
                phone.tap(Key::Select);
            }
            (Way::Pack, false) => {
                tap(phone, &[Key::Clr, Key::Clr]);
                phone.tap(Key::Select).tap(Key::Select);
            }
        }
        load(phone);
        phone.wait(REPAINT);
    }
}

/// Waits for play to start, and answers how long a player would have, by the later clock.
fn load(phone: &mut Phone) -> Duration {
    let asked: Millis = phone.now();
    let lag = |phone: &Phone| phone.events().last().map_or(Duration::ZERO, |event| event.latency);
    let behind: Duration = lag(phone);
    phone.wait_for_log(STARTED, LONGEST_LOADING);
    let waited: Duration =
        Duration::from_millis((phone.now() - asked).0) + lag(phone).saturating_sub(behind);
    assert!(waited <= Duration::from_millis(LONGEST_LOADING.0), "loading took {waited:?}");
    waited
}

fn has_ended(phone: &Phone) -> bool {
    phone.log().iter().any(|line| line.ends_with(" lost") || line.ends_with(" cleared"))
}

fn tap(phone: &mut Phone, keys: &[Key]) {
    for &key in keys {
        phone.tap(key).wait(REPAINT);
    }
}

/// Plays every terrain. Each `round` gives it the next turn.
fn play_round(profile: Profile, round: u64, seconds: u64) {
    for (turn, terrain) in (round..).zip(TERRAINS) {
        Game::new(terrain, turn, round, seconds).play(profile);
    }
}

#[test]
fn levels_at_the_limits_fit_the_basic_handset() {
    play_round(Profile::BASIC, 0, 8);
}

#[test]
fn they_fit_it_with_other_armies_and_in_the_other_language() {
    play_round(Profile::BASIC, 1, 8);
}

#[test]
fn levels_at_the_limits_fit_the_standard_handset() {
    play_round(Profile::STANDARD, 2, 2);
}

#[test]
fn levels_at_the_limits_fit_the_large_handset() {
    play_round(Profile::LARGE, 3, 2);
}

#[test]
#[ignore = "takes many minutes"]
fn a_wide_sweep_of_levels_fits_every_handset() {
    for round in 4..16 {
        play_round(Profile::BASIC, round, 30);
    }
    for round in 16..19 {
        play_round(Profile::STANDARD, round, 10);
        play_round(Profile::LARGE, round, 10);
    }
}
