use aee_player::{HostKey, Playback, PointerId, UserInput};
use aee_runtime::Profile;
use aee_sdk::{Millis, Point};

use crate::front::{Front, applet, call, down, pad, session, taps, up};

fn typing(key: &str, typed: char) -> UserInput {
    UserInput::KeyDown { key: HostKey::named(key), typed: Some(typed) }
}

#[test]
fn auto_repeat_and_a_second_key_for_the_same_action_make_one_press() {
    let mut front = Front::new("");
    front.take(&[down("Up"), down("Up"), down("W")]).take(&[down("Up"), up("Up")]);
    assert_eq!(front.inputs(), "press up");
    assert_eq!(front.take(&[up("W")]).inputs(), taps("up"));
}

#[test]
fn a_character_says_what_was_meant_and_an_unbound_one_leaves_it_to_the_key() {
    let mut front = Front::new("");
    front.take(&[typing("8", '*'), typing("8", '8'), up("8"), typing("1", '&'), up("1")]);
    front.take(&[typing("W", 'ц'), up("W")]);
    assert_eq!(front.inputs(), taps("star 1 up"));
}

#[test]
fn while_the_applet_asks_for_text_letters_type_and_the_number_pad_taps() {
    let mut front = Front::new(&call("text", &[1]));
    front.take(&[typing("E", 'e'), typing("E", 'e'), up("E"), typing("M", 'M'), typing("2", '2')]);
    front.take(&[typing("NumPad2", '2'), up("NumPad2")]).tap("Backspace");
    assert_eq!(front.inputs(), format!("type e, type e, type M, type 2, {}", taps("2 clr")));
    assert!(!front.player.settings().is_muted);
}

#[test]
fn losing_the_focus_lets_every_key_go_and_pauses_until_it_is_back() {
    let mut front = Front::new("");
    front.take(&[down("Left"), down("Tab"), UserInput::FocusLost, up("Left")]);
    front.take(&[pad(&[0])]).take(&[pad(&[])]);
    assert_eq!((front.second_at(50).now(), front.inputs()), (20, taps("left")));
    front.take(&[UserInput::FocusGained]);
    assert_eq!(front.second_at(50).now(), 1020, "fast-forward ended too");
}

#[test]
fn the_focus_pauses_no_replay_nor_against_the_setting_and_ends_no_other_pause() {
    let run = || session(&applet(""), Profile::BASIC);
    let replay = Front::playing(run(), "", Playback { end: None, takes_input: false });
    for mut front in [replay, Front::with(run(), "pause_unfocused = false")] {
        assert_eq!(front.take(&[UserInput::FocusLost]).second_at(50).now(), 1020);
        front.tap("P").take(&[UserInput::FocusLost, UserInput::FocusGained]);
        assert_eq!(front.second_at(50).now(), 1040);
    }
}

#[test]
fn a_click_within_one_frame_counts_and_a_drag_moves_from_key_to_key() {
    let mut front = Front::with(session(&applet(""), Profile::LARGE), "");
    let at = |x, y| UserInput::PointerDown(PointerId::MOUSE, Point::new(x, y));
    front.take(&[at(898, 338), UserInput::PointerUp(PointerId::MOUSE)]);
    front.take(&[
        at(898, 338),
        at(899, 339),
        at(970, 338),
        at(500, 338),
        UserInput::PointerUp(PointerId::MOUSE),
    ]);
    assert_eq!(front.inputs(), taps("5 5 6"));
}

#[test]
fn the_key_that_closes_the_errors_of_a_build_does_nothing_else() {
    let mut front = Front::new("");
    front.player.show_build_error("error".into());
    front.second_at(50).tap("F3");
    assert_eq!((front.now(), front.inputs().as_str()), (0, ""));
    assert_eq!(front.tap("F3").tap("F3").inputs(), "call, hangup");
}

#[test]
fn a_replay_takes_no_keys_and_ends_on_time() {
    let playback = Playback { end: Some(Millis(505)), takes_input: false };
    let mut front = Front::playing(session(&applet(""), Profile::BASIC), "", playback);
    front.tap("Up").second_at(60);
    assert!(front.player.is_over());
    assert_eq!((front.now(), front.inputs().as_str()), (505, ""));
}
