//! Snake on the slowest handset.

use aee_test::{Key, Millis, Phone, Profile};

#[test]
fn a_whole_game_with_a_call_fits_the_budget() {
    let mut phone = Phone::start(&aee_test::build("."), Profile::BASIC);

    phone.wait(Millis(1500)).tap(Key::Up);
    phone.call().wait(Millis::seconds(5)).hang_up();
    phone.wait_for_log("game over", Millis::seconds(10));

    phone.assert_within_budget();
}

#[test]
fn the_best_score_outlives_a_restart() {
    let mut phone = Phone::start(&aee_test::build("."), Profile::BASIC);
    phone.wait_for_log("score 1, best 1", Millis::seconds(10));

    phone.restart().tap(Key::Up);

    phone.wait_for_log("score 0, best 1", Millis::seconds(10));
}
