//! Random keys, and answers, orders and states that make no sense.

use aee_catalogue::ShopCounter;
use aee_runtime::{Input, Privileges, Profile};
use aee_sdk::{Key, Millis};
use aee_session::{Counter, Session};
use aee_shop::Shop;
use aee_shop::answer::Answer;
use fastrand::Rng;

use super::trip::{Trip, config, no_files};
use super::world::{add_on, applet, plain};
use crate::kit::Twin;

fn small_world() -> Twin {
    let greedy = applet("greedy", |manifest| manifest.privileges = Privileges::all());
    let world = Twin::offering(&[plain("chess"), add_on("openings", "chess"), greedy]);
    world.facts().built_in.extend(["a", "b", "c"].map(plain));
    world
}

fn random_input(random: &mut Rng) -> Input {
    let often = [Key::Select, Key::Select, Key::Select, Key::Down, Key::Right, Key::Soft2];
    match random.u8(..40) {
        0 => Input::Call,
        1..=3 => Input::Hangup,
        4..=9 => Input::Tap(Key::ALL[random.usize(..Key::ALL.len())]),
        _ => Input::Tap(often[random.usize(..often.len())]),
    }
}

fn damaged(mut bytes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    // Most of a page is pixels, and all that can go wrong is near its ends.
    let near = random.usize(..bytes.len().min(60));
    let at = if random.bool() { near } else { bytes.len() - 1 - near };
    match random.u8(..8) {
        0 => bytes.truncate(at),
        1 => bytes.resize(1 << 20, 0xFF),
        2 | 3 => drop(bytes.splice(at..=at, [0xFF, 0xFF, 0xFF, 0xFF, 0x0F])),
        _ => bytes[at] = random.u8(..4) * random.u8(..64),
    }
    bytes
}

#[test]
fn a_trip_of_random_keys_and_rewinds_replays() {
    let mut installs = 0;
    for seed in 0..12 {
        let (mut random, mut trip) = (Rng::with_seed(seed), Trip::to(&small_world()));
        for _ in 0..120 {
            trip.input(random_input(&mut random)).wait(Millis(random.u64(..300)));
            if random.u8(..20) == 0 {
                trip.run.rewind(Millis(random.u64(..1000))).unwrap();
            }
        }
        installs += trip.world.versions().len();
        trip.wait(Millis(1));
        trip.assert_replays();
    }
    assert!(installs >= 6, "only {installs} installs were tried");
}

/// Damages some orders and some answers, and gives others that are sound but out of turn.
struct Unreliable(ShopCounter, Rng, Vec<Vec<u8>>);

impl Counter for Unreliable {
    fn answer(&mut self, order: &[u8]) -> Vec<u8> {
        let Self(counter, random, earlier) = self;
        let answer = counter.answer(order);
        assert!(Answer::from_bytes(&answer).is_some());
        earlier.push(answer.clone());
        match random.u8(..10) {
            0 => counter.answer(&damaged(order.into(), random)),
            1 => earlier[random.usize(..earlier.len())].clone(),
            2..=4 => damaged(answer, random),
            _ => answer,
        }
    }
}

#[test]
fn no_answer_crashes_the_shop_or_leads_straight_to_another_order() {
    let tiny = Profile::from_toml("width = 20\nheight = 20").unwrap();
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let profile = [Profile::BASIC, Profile::LARGE, tiny][seed as usize % 3];
        let mut run = Session::new(config(profile, "en"), no_files(), ()).unwrap();
        let counter = ShopCounter::new(Box::new(small_world()));
        run.open_shop(Box::new(Unreliable(counter, random.fork(), Vec::new())));
        run.start().unwrap();
        for _ in 0..150 {
            let until = run.now() + Millis(random.u64(..300));
            loop {
                let was_ordering = run.handset().order().is_some();
                if !run.step(until) {
                    break;
                }
                assert!(!was_ordering || run.handset().order().is_none(), "seed {seed}");
            }
            run.input(random_input(&mut random));
        }
        assert_eq!(run.handset().report().fault, None, "seed {seed}");
    }
}

#[test]
fn without_a_counter_the_shop_says_so_once_and_can_be_left() {
    let mut run = Session::new(config(Profile::BASIC, "en"), no_files(), ()).unwrap();
    run.start().unwrap();
    run.run_until(Millis::seconds(60));
    assert_eq!((run.replay().answers.len(), run.handset().report().frames), (1, 1));
    run.input(Input::Tap(Key::Clr));
    assert!(!run.is_applet_open());
}

#[test]
fn a_saved_shop_of_another_version_or_length_is_refused() {
    let saved = Shop::default().save();
    assert!(Shop::restore(&saved).is_some());
    assert!((1..saved.len()).all(|length| Shop::restore(&saved[..length]).is_none()));
    assert!(Shop::restore(&[&saved[..], &[0]].concat()).is_none());
    assert!(Shop::restore(&[&[2], &saved[1..]].concat()).is_none());
}
