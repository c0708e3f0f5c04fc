//! Keys in play: each acts in the next frame, and none sticks.

use aee_test::{Input, Key, Millis, Picture};

use crate::phones::*;

/// The screen a while after some input at the start of level 1.
fn screen_after(inputs: &[Input], millis: u64) -> Picture {
    let mut phone = playing();
    inputs.iter().for_each(|&input| _ = phone.input(input));
    phone.wait(Millis(millis)).screen().clone()
}

#[test]
fn ticks_come_exactly_thirty_times_a_second() {
    let mut phone = playing();
    assert_eq!([1001, 1000, 1000].map(|millis| frames_in(&mut phone, millis)), [30; 3]);
}

#[test]
fn a_tap_inside_one_tick_acts_in_the_next_frame_and_digits_do_the_same() {
    let untouched = screen_after(&[], 35);
    let arrows = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Select];
    for (arrow, digit) in
        arrows.into_iter().zip([Key::Num2, Key::Num8, Key::Num4, Key::Num6, Key::Num5])
    {
        let tapped = screen_after(&[Input::Tap(arrow)], 35);
        assert!(tapped != untouched, "{arrow:?} does nothing");
        assert!(tapped == screen_after(&[Input::Tap(digit)], 35), "{digit:?} is not {arrow:?}");
    }
    for key in [Key::Star, Key::Pound, Key::Clr] {
        assert!(screen_after(&[Input::Tap(key)], 35) != untouched, "{key:?} does nothing");
    }
}

#[test]
fn the_other_control_scheme_is_a_setting_and_also_acts_in_the_next_frame() {
    let pointing = |keys: &[Key]| {
        let mut phone = game().start();
        tap(&mut phone, &[Key::Up, Key::Select, Key::Down, Key::Select]);
        play(phone.restart(), 1);
        keys.iter().for_each(|&key| _ = phone.tap(key));
        phone.wait(Millis(35)).screen().clone()
    };
    for key in [Key::Up, Key::Down, Key::Left, Key::Right, Key::Num1, Key::Num9] {
        assert!(pointing(&[key]) != pointing(&[]), "{key:?} does nothing");
    }
    assert!(pointing(&[Key::Down]) != screen_after(&[Input::Tap(Key::Down)], 35));
}

#[test]
fn a_held_key_keeps_acting() {
    for key in [Key::Up, Key::Left, Key::Select] {
        let [held, tapped] =
            [Input::Press(key), Input::Tap(key)].map(|input| screen_after(&[input], 1000));
        assert!(held != tapped, "{key:?}");
    }
}

#[test]
fn no_key_is_stuck_after_mashing() {
    let keys = [Key::Up, Key::Num2, Key::Down, Key::Left, Key::Right, Key::Select];
    let mashed = [keys.map(Input::Press), keys.map(Input::Release)].concat();
    let last_of_each = [Key::Down, Key::Right, Key::Select].map(Input::Tap);
    assert!(screen_after(&mashed, 1500) == screen_after(&last_of_each, 1500));
}
