//! Sun Chaser on the slowest handset.

use aee_test::{Cycles, Key, Millis, Phone, Profile};

fn phone() -> Phone {
    Phone::start(&aee_test::preloaded("racer"), Profile::BASIC)
}

fn assert_frugal_and_quiet(phone: &Phone) {
    phone.assert_cycles_at_most(Cycles(360_000)).assert_memory_at_most(320 * 1024);
    assert!(phone.report().warnings.is_empty(), "{:?}", phone.report().warnings);
}

#[test]
fn a_good_driver_finishes_and_the_time_outlives_a_restart() {
    let racer = aee_test::preloaded("racer");
    let mut phone: Phone = Phone::with(&racer).profile(Profile::BASIC).arg("autopilot").start();

    for stage in 2..=6 {
        phone.wait_for_log(&format!("stage {stage} reached"), Millis::seconds(50));
    }
    phone.wait_for_log("finished in", Millis::seconds(50)).wait(Millis::seconds(2));

    assert_frugal_and_quiet(&phone);
    let time: Option<&str> = phone.log().iter().find_map(|line| line.strip_prefix("finished in "));
    let best: String = format!("Best {}", time.unwrap());
    phone.restart().assert_logged(&best);
}

#[test]
fn a_driver_who_only_accelerates_fails_the_first_stage() {
    let mut phone: Phone = phone();

    phone.tap(Key::Select).press(Key::Up).wait_for_log("time up", Millis::seconds(60));

    assert!(!phone.log().iter().any(|line| line.contains("reached")), "{:?}", phone.log());
    assert_frugal_and_quiet(&phone);
}

#[test]
fn a_call_pauses_the_race_until_select() {
    let mut phone: Phone = phone();
    phone.tap(Key::Select).wait(Millis::seconds(4));

    phone.call().wait(Millis::seconds(2)).hang_up().wait(Millis(100)).assert_logged("paused");
    let paused = phone.screen().clone();

    assert!(phone.listen(Millis::seconds(1)).iter().all(|&level| level == 0));
    assert!(*phone.wait(Millis::seconds(60)).screen() == paused);
    let resumed: Vec<i16> = phone.tap(Key::Select).listen(Millis::seconds(1));
    assert!(resumed.iter().any(|&level| level != 0));
    assert!(*phone.screen() != paused);
    assert_frugal_and_quiet(&phone);
}

#[test]
fn full_storage_loses_only_the_record() {
    let mut phone: Phone = phone();

    phone.fill_storage().tap(Key::Select).wait_for_log("time up", Millis::seconds(60));

    phone.assert_logged("the records were not saved");
    phone.wait(Millis::seconds(2)).tap(Key::Select).tap(Key::Clr).assert_logged("paused");
}
