//! Survival, as a player meets it.

use aee_test::{Key, Millis, Phone};
use tank_applet::internals::{Progress, decode};

use crate::phones::*;
use crate::saves::{SAVE, save_before_the_win};

fn begin(phone: &mut Phone) -> &mut Phone {
    tap(phone, &[Key::Right, Key::Select, Key::Select]);
    phone.wait_for_log("survival started", LOADING)
}

fn progress(phone: &mut Phone) -> Progress {
    decode(&phone.file("survival-1.dat").unwrap()).unwrap().progress
}

#[test]
fn waves_follow_one_another_until_the_game_is_lost() {
    let mut phone = game().arg("mode=survival").arg("difficulty=hard").start();
    phone.press(Key::Select).wait_for_log("survival lost", Millis::seconds(120));
    assert_eq!(phone.log()[..2], ["survival started", "wave 1 started"]);

    let mut phone = game().arg("mode=survival").arg("autopilot").start();
    phone.wait_for_log("wave 3 started", Millis::seconds(90));
}

#[test]
fn it_has_high_scores_of_its_own_and_leaves_the_campaign_alone() {
    let campaign = save_before_the_win(2.into());
    let mut phone = game().file(SAVE, &campaign).start();
    begin(&mut phone);
    while phone.log().last().unwrap() != "survival lost" {
        assert!(phone.tap(Key::Select).wait(Millis(1000)).now() < Millis::seconds(300));
    }
    let Progress { scores, run, .. } = progress(&mut phone);
    let last_wave = format!("wave {} started", scores[0].level);
    assert!(
        run.is_none() && scores[0].score > 0 && phone.log()[phone.log().len() - 2] == last_wave
    );
    assert_eq!(phone.file(SAVE), Some(campaign));
}

#[test]
fn a_game_that_is_left_goes_on_where_it_was() {
    let mut phone = game().start();
    begin(&mut phone).wait(Millis::seconds(8)).tap(Key::End);
    let left = progress(&mut phone);
    begin(phone.restart()).tap(Key::End);
    assert!(progress(&mut phone) == left && !left.snapshot.is_empty());
}
