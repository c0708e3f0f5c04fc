//! Progress survives calls, exits, full storage and damaged files.

use std::fs;

use aee_test::{Input, Key, Millis, Phone};
use tank_applet::internals::LevelNumber;

use crate::phones::*;
use crate::saves::{SAVE, save_before_the_win};

/// The whole state of play, once the fight has gone on for a while.
fn fought_on(phone: &mut Phone) -> Vec<u8> {
    phone.hold(Key::Up, Millis(2500)).tap(Key::End).file(SAVE).unwrap()
}

#[test]
fn a_call_pauses_the_game_and_loses_nothing() {
    let mut paused = in_a_fight();
    tap(&mut paused, &[Key::Clr]);

    let mut phone = in_a_fight();
    let events = phone.call().report().events;
    assert_eq!(phone.wait(Millis(5000)).report().events, events, "timers run on during the call");
    assert!(phone.hang_up().wait(Millis(1000)).screen() == paused.screen());
    tap(&mut phone, &[Key::Select]);
    tap(&mut paused, &[Key::Select]);
    assert!(fought_on(&mut phone) == fought_on(&mut paused));
}

#[test]
fn end_in_mid_level_loses_nothing_even_during_a_call() {
    let mut unbroken = in_a_fight();
    tap(&mut unbroken, &[Key::Clr, Key::Select]);
    let expected = fought_on(&mut unbroken);
    for inputs in [&[Input::Tap(Key::End)][..], &[Input::Call]] {
        let mut phone = in_a_fight();
        inputs.iter().for_each(|&input| _ = phone.input(input));
        play(phone.restart(), 1);
        assert!(fought_on(&mut phone) == expected, "{inputs:?}");
    }
    assert!(fought_on(&mut playing()) != expected);
}

#[test]
fn a_call_during_loading_only_delays_the_level() {
    let mut phone = game().arg("level=2").start();
    assert!(phone.wait(Millis(10)).call().wait(Millis(5000)).log().is_empty());
    phone.hang_up().wait_for_log("level 2 started", LOADING);
}

#[test]
fn a_save_that_cannot_be_read_is_reported_and_set_aside() {
    let good = in_a_fight().tap(Key::End).file(SAVE).unwrap();
    let with_byte = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bad, report) in [
        (vec![], "is damaged"),
        (good[..good.len() - 1].to_vec(), "is damaged"),
        (with_byte(40, !good[40]), "is damaged"),
        (with_byte(4, 2), "has format 2, and this game reads format 1"),
    ] {
        let mut phone = game().file(SAVE, &bad).start();
        phone.wait(PAINTING).assert_logged(&format!("{SAVE} {report}"));
        assert_eq!(frames_in(&mut phone, 1000), 0, "a notice covers the title");
        tap(&mut phone, &[Key::Select]);
        play(&mut phone, 1);
        phone.restart();
        assert!(phone.log().is_empty(), "it is reported once");
        assert_eq!(phone.file(SAVE), Some(bad));
        assert!(phone.file("save-2.dat").is_some());
    }
}

#[test]
fn full_storage_is_reported_and_the_save_catches_up_once_there_is_room() {
    let mut phone = in_a_fight();
    phone.fill_storage().tap(Key::Clr).wait(Millis(100)).assert_logged("progress is not saved");
    assert!(phone.file(SAVE).is_none());
    phone.input(Input::StorageFree).tap(Key::End);
    assert_eq!(phone.file(SAVE), in_a_fight().tap(Key::End).file(SAVE));
}

#[test]
fn a_save_of_version_0_1_still_opens() {
    let saved = fs::read("../tests/fixtures/0.1/tank-save.dat").unwrap();
    let mut phone = game().file(SAVE, &saved).start();
    tap(&mut phone, &[Key::Up, Key::Select, Key::Right]);
    assert!(phone.file(SAVE).unwrap() != saved);
    tap(&mut phone, &[Key::Left]);
    assert!(
        phone.file(SAVE).unwrap() == saved,
        "with the setting put back, it is written as it was"
    );
    play(phone.restart(), 15);
    assert_eq!(phone.log(), ["level 15 started"]);
}

#[test]
fn choosing_a_level_ends_the_game_in_progress_only_once_play_begins() {
    let saved = in_a_fight().tap(Key::End).file(SAVE).unwrap();
    let continued_after = |keys: &[Key]| {
        let mut phone = game().file(SAVE, &saved).start();
        keys.iter().for_each(|&key| _ = phone.tap(key).wait(Millis(1000)));
        play(&mut phone, 1);
        fought_on(&mut phone)
    };
    let expected = continued_after(&[]);
    assert!(continued_after(&[Key::Down, Key::Select, Key::Select, Key::Clr]) == expected);
    assert!(continued_after(&[Key::Down, Key::Select]) != expected);
}

#[test]
fn a_win_is_saved_at_once_and_leads_on_to_the_next_level() {
    let winning = || {
        let mut phone = game().file(SAVE, &save_before_the_win(LevelNumber::FIRST)).start();
        play(&mut phone, 1);
        phone.wait_for_log("level 1 cleared", Millis(40));
        phone
    };
    play(winning().wait(Millis(2000)), 2);
    play(game().file(SAVE, &winning().file(SAVE).unwrap()).start().wait(Millis(1)), 2);
}
