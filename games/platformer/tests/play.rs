//! Plays the packed game on the smallest handset.

use aee_test::{Cycles, Key, Millis, Phone, Picture, Profile};

/// A line for each level, and a letter for each five frames: `l`, `r` or `.` for the direction,
/// or `L`, `R` or `J` with the jump key down. A change to a level or the rules needs new routes.
const ROUTES: &str = include_str!("routes.txt");
const MOVE: Millis = Millis(5 * 33);
const SECOND: Millis = Millis::seconds(1);

fn start(arg: &str) -> Phone {
    Phone::with(&aee_test::preloaded("platformer")).profile(Profile::BASIC).arg(arg).start()
}

fn clear(level: usize) -> Phone {
    let mut phone: Phone = start(&format!("level={level}"));
    let mut before: char = '.';
    for letter in ROUTES.lines().nth(level - 1).expect("a route").chars() {
        for (key, letters) in [(Key::Left, "lL"), (Key::Right, "rR"), (Key::Up, "LRJ")] {
            match (letters.contains(before), letters.contains(letter)) {
                (false, true) => _ = phone.press(key),
                (true, false) => _ = phone.release(key),
                _ => {}
            }
        }
        phone.wait(MOVE);
        before = letter;
    }
    phone.wait(SECOND).assert_logged(&format!("level {level} cleared"));
    phone
}

fn assert_healthy(phone: &Phone) {
    phone.assert_cycles_at_most(Cycles(320_000)).assert_memory_at_most(320 * 1024);
    assert!(phone.report().warnings.is_empty(), "{:?}", phone.report().warnings);
}

#[test]
fn every_level_can_be_cleared_well_within_budget() {
    for level in 1..=9 {
        let mut phone: Phone = clear(level);
        // On to the next level, or to the ending.
        phone.tap(Key::Select).wait(SECOND);
        assert_healthy(&phone);
    }
}

#[test]
fn a_call_pauses_the_game_until_select() {
    let mut phone: Phone = start("level=2");
    phone.wait(SECOND).call().wait(SECOND).hang_up().assert_logged("paused");
    let paused: Picture = phone.screen().clone();
    phone.hold(Key::Right, SECOND);
    assert!(*phone.screen() == paused, "the game went on while paused");
    phone.tap(Key::Select).wait(SECOND);
    assert!(*phone.screen() != paused, "the game stayed paused");
    assert_healthy(&phone);
}

#[test]
fn later_levels_are_locked_at_first() {
    let mut phone: Phone = start("");
    phone.wait(SECOND).tap(Key::Select).tap(Key::Right).wait(SECOND).tap(Key::Select);
    phone.assert_logged("level 1 started");
    assert_healthy(&phone);
}

#[test]
fn progress_lasts_over_a_restart() {
    let mut phone: Phone = clear(1);
    // CLR pauses, and then leaves for the chooser.
    phone.restart().wait(SECOND).tap(Key::Clr).tap(Key::Clr);
    phone.tap(Key::Right).wait(SECOND).tap(Key::Select);
    phone.assert_logged("level 2 started");
    assert_healthy(&phone);
}

#[test]
fn clr_on_the_title_closes_the_game() {
    assert!(!start("").wait(SECOND).tap(Key::Clr).wait(SECOND).is_open());
}
