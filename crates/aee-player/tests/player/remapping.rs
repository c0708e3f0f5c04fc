use aee_player::{HostKey, UserInput};
use aee_runtime::Profile;

use crate::front::{Front, applet, down, pad, session, taps, up};

/// This run, and the next one with what it kept.
fn now_and_later(front: Front) -> [Front; 2] {
    let later = Front::with(session(&applet(""), Profile::BASIC), &front.host.settings());
    [front, later]
}

#[test]
fn a_key_is_remapped_by_pressing_it_and_taken_from_what_it_did() {
    let mut front = Front::new("");
    front.tap("F1").click(&["Keys", "Up"]).take(&[down("Space"), down("Space"), up("Space")]);
    assert!(front.words().starts_with("Keys"));
    front.click(&["Down"]).type_in("\\ F1");
    for mut front in now_and_later(front) {
        assert_eq!(front.type_in("Space Up W Enter \\ S").inputs(), taps("up select down"));
    }
}

#[test]
fn a_key_of_the_number_pad_is_remapped_without_its_digit() {
    let typing = |key| [UserInput::KeyDown { key: HostKey::named(key), typed: Some('8') }, up(key)];
    let mut front = Front::new("");
    front.tap("F1").click(&["Keys", "Up"]).take(&typing("NumPad8")).tap("F1");
    assert_eq!(front.take(&typing("NumPad8")).take(&typing("8")).inputs(), taps("up 8"));
}

#[test]
fn a_button_is_remapped_by_pressing_it_and_all_can_be_reset() {
    let press = |number| [pad(&[number]), pad(&[])];
    let mut front = Front::new("");
    front.tap("F1").click(&["Gamepad", "SELECT"]).take(&press(1)).tap("F1");
    for mut front in now_and_later(front) {
        assert_eq!(front.take(&press(0)).take(&press(1)).inputs(), taps("select"));
        front.tap("F1").click(&["Gamepad", "Reset"]).tap("F1");
        for mut front in now_and_later(front) {
            assert!(front.take(&press(0)).take(&press(1)).inputs().ends_with(&taps("select clr")));
        }
    }
}

#[test]
fn escape_cancels_and_neither_a_nameless_key_nor_the_menus_last_is_taken() {
    let mut front = Front::new("");
    front.tap("F1").click(&["Keys", "Up"]);
    assert_eq!(front.tap("CapsLock").player.news().unwrap(), "That key cannot be used");
    assert_eq!(front.tap("F1").player.news().unwrap(), "F1 is the only way to the menu");
    assert!(front.tap("Escape").words().starts_with("Keys"));
    assert_eq!(front.host.settings(), "");
    assert_eq!(front.click(&["END"]).tap("Escape").host.settings(), "keys.end = [\"Escape\"]\n");
}

#[test]
fn the_help_key_of_release_0_1_opens_the_menu() {
    let mut front = Front::with(session(&applet(""), Profile::BASIC), "[keys]\nhelp = 'H'");
    assert_eq!(front.tap("F1").words(), "");
    assert!(front.tap("H").buttons().contains(&"Keys".into()));
}
