//! The settings for sound, vibration and language.

use aee_test::{Key, Millis, Phone};

use crate::phones::*;

#[test]
fn a_fight_is_heard_and_felt_unless_the_settings_say_not() {
    let is_loud = |samples: Vec<i16>| samples.iter().any(|&sample| sample != 0);
    let fight = |phone: &mut Phone| {
        play(phone, 1);
        close_in(phone);
        let felt = (0..400).any(|_| phone.wait(Millis(33)).is_vibrating());
        (is_loud(phone.press(Key::Select).listen(Millis(500))), felt)
    };
    let mut phone = game().start();
    assert!(is_loud(phone.listen(Millis(500))), "the title has a tune");
    assert_eq!(fight(&mut phone), (true, true));

    let mut phone = game().start();
    let both_off = [Key::Up, Key::Select, Key::Up, Key::Up, Key::Select, Key::Up, Key::Select];
    tap(&mut phone, &both_off);
    assert!(!is_loud(phone.restart().listen(Millis(500))));
    assert_eq!(fight(&mut phone), (false, false));
}

#[test]
fn the_game_speaks_the_handsets_language_until_another_is_set() {
    let title = |phone: &mut Phone| phone.wait(Millis(100)).screen().clone();
    let [english, chinese, french] =
        ["en", "zh-CN", "fr"].map(|language| title(&mut game().language(language).start()));
    assert!(english != chinese && english == french);

    let mut phone = game().start();
    tap(&mut phone, &[Key::Up, Key::Select, Key::Up, Key::Select]);
    assert!(title(phone.restart()) == chinese);
}
