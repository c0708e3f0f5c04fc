//! Progress survives calls, exits, full storage and damaged files.

use std::fs;

use aee_test::{Input, Key, Millis, Package, Phone};
use tank_applet::internals::{Best, Difficulty, LevelNumber, Pilot, World, decode, snapshot};
use tank_level_format::{Area, Level, Point};

use crate::campaign::compiled;
use crate::phones::*;
use crate::saves::{SAVE, save_before_the_win};
use crate::worlds::field_with;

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
        (with_byte(4, 3), "has format 3, and this game reads format 2"),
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
fn a_save_of_release_0_1_goes_on_in_its_level_with_its_score_and_lives() {
    let old = fs::read("../tests/fixtures/0.1/tank-save.dat").unwrap();
    let mut phone = game().file(SAVE, &old).start();
    play(&mut phone, 15);
    assert_eq!(phone.log(), ["level 15 started"]);
    let (old, mut new) =
        (decode(&old).unwrap(), decode(&phone.tap(Key::End).file(SAVE).unwrap()).unwrap());
    let scoreboard = {
        let level = Level::from_bytes(compiled(15.into())).unwrap();
        let mut world =
            World::new(&level, Pilot::Keypad, Difficulty::Easy, fastrand::Rng::with_seed(0))
                .unwrap();
        snapshot::restore(&mut world, &new.progress.snapshot).unwrap();
        world.scoreboard
    };
    assert_eq!((scoreboard.score, scoreboard.lives), (31_000, 4));
    new.progress.snapshot.clear();
    new.progress.snapshot_of = old.progress.snapshot_of;
    assert_eq!(new, old);
}

#[test]
fn a_replay_sets_records_and_leaves_the_game_in_progress_alone() {
    const FLAG: Area = Area { min: Point::new(0, 0), max: Point::new(600, 260) };
    let mut resources = GAME.resources().clone();
    resources.insert(
        "1.level".into(),
        Level { exit: Some(FLAG), ..field_with(vec![], vec![]) }.to_bytes(),
    );
    let package = Package::linked(GAME.manifest().clone(), resources, tank_applet::MODULE).unwrap();
    let saved = save_before_the_win(LevelNumber::from(2));
    let mut phone = Phone::with(&package).file(SAVE, &saved).start();
    let mut replay = |dawdling: u64| -> Best {
        tap(phone.restart(), &[Key::Down, Key::Select, Key::Left]);
        play(&mut phone, 1);
        phone.wait(Millis(dawdling)).hold(Key::Up, Millis(1000)).assert_logged("level 1 cleared");
        let (before, after) = (
            decode(&saved).unwrap().progress,
            decode(&phone.file(SAVE).unwrap()).unwrap().progress,
        );
        assert_eq!((&after.run, &after.snapshot), (&before.run, &before.snapshot));
        assert_eq!(after.records[0].stars, 3);
        after.records[0].best.unwrap()
    };
    let [slow, quick, slower] = [3000, 0, 6000].map(&mut replay);
    assert_eq!((slow.time.whole_seconds(), quick.time.whole_seconds()), (3, 0));
    assert!(quick.score > slow.score && quick.difficulty == Difficulty::Normal);
    assert_eq!(slower, quick);

    play(phone.wait(Millis(2000)), 2);
    phone.wait_for_log("level 2 cleared", Millis(40));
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
