//! The way from screen to screen: the title, the pause, the results and the ending.

use aee_test::{Key, Millis, Point, Profile};
use tank_applet::internals::decode;
use tank_level_format::EnemyKind;

use crate::campaign::last_level;
use crate::phones::*;
use crate::saves::{SAVE, save_before_the_win};

#[test]
fn clr_pauses_then_goes_back_and_exits_only_from_the_title() {
    let mut phone = playing();
    phone.press(Key::Clr).wait(PAINTING);
    assert_eq!(frames_in(&mut phone, 3000), 0, "holding CLR only pauses, and a pause is still");
    phone.release(Key::Clr).tap(Key::Clr);
    assert!(frames_in(&mut phone, 100) > 1, "the title moves");
    tap(&mut phone, &[Key::Left, Key::Select]);
    assert_eq!(frames_in(&mut phone, 1000), 0, "the help is still");
    assert!(phone.tap(Key::Clr).is_open());
    assert!(!phone.tap(Key::Clr).is_open());
}

#[test]
fn select_starts_the_first_level_however_fast_it_is_pressed() {
    for gap in [0, 1, 500, 6000] {
        let mut phone = game().start();
        (0..4).for_each(|_| _ = phone.wait(Millis(gap)).tap(Key::Select));
        phone.wait(LOADING).assert_logged("level 1 started");
    }
}

#[test]
fn the_title_plays_a_demo_that_leaves_no_trace() {
    let mut phone = game().start();
    let sky = phone.wait(Millis::seconds(1)).screen().pixel(Point::new(0, 60));
    assert_ne!(phone.wait(Millis::seconds(9)).screen().pixel(Point::new(0, 60)), sky);
    phone.wait(Millis::seconds(60));
    assert!(phone.log().is_empty() && phone.file(SAVE).is_none());
}

#[test]
fn a_locked_level_cannot_be_chosen() {
    let mut phone = game().start();
    tap(&mut phone, &[Key::Down, Key::Select, Key::Right, Key::Select, Key::Select]);
    assert!(phone.wait(LOADING).log().is_empty());
    tap(&mut phone, &[Key::Left]);
    play(&mut phone, 1);
}

#[test]
fn the_results_wait_until_the_player_stops_firing() {
    let mut phone = duel(Profile::STANDARD, EnemyKind::Heavy, (0, -40));
    phone.wait_for_log("level Duel lost", Millis::seconds(60));
    (0..20).for_each(|_| _ = phone.tap(Key::Select).wait(Millis(250)));
    assert_eq!(phone.log().last().unwrap(), "level Duel lost");
    phone.wait(Millis(500)).tap(Key::Select).wait_for_log("level Duel started", LOADING);
}

#[test]
fn the_last_win_takes_a_name_for_its_score_and_shows_the_ending() {
    let mut phone = game().file(SAVE, &save_before_the_win(last_level())).start();
    play(&mut phone, last_level().into());
    phone.wait(Millis(2000));
    tap(&mut phone, &[Key::Select, Key::Num9, Key::Num3, Key::Num7, Key::Select, Key::Clr]);
    let saved = String::from_utf8_lossy(&phone.file(SAVE).unwrap()).to_lowercase();
    assert_eq!(saved.matches("wdp").count(), 2, "once on the score, and once for the next time");
    tap(&mut phone, &[Key::Select]);
    assert_eq!(frames_in(&mut phone, 1001), 30);
    tap(&mut phone, &[Key::Select]);
    play(&mut phone, 1);
}

#[test]
fn a_name_can_be_typed_on_a_keyboard() {
    let mut phone = game().file(SAVE, &save_before_the_win(last_level())).start();
    play(&mut phone, last_level().into());
    phone.wait(Millis(2000));
    tap(&mut phone, &[Key::Select]);
    phone.type_text("Zoë 坦克");
    tap(&mut phone, &[Key::Select]);
    let save = decode(&phone.file(SAVE).unwrap()).unwrap();
    assert_eq!([&save.name, &save.progress.scores[0].name], ["Zoë 坦克"; 2]);
}

#[test]
fn a_lost_level_shows_still_results_and_can_be_tried_again() {
    let mut phone = duel(Profile::STANDARD, EnemyKind::Heavy, (0, -40));
    phone.wait_for_log("level Duel lost", Millis::seconds(60)).wait(Millis(2000));
    assert_eq!(frames_in(&mut phone, 2000), 0);
    phone.tap(Key::Select).wait_for_log("level Duel started", LOADING);
}
