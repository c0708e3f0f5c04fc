use aee_sdk::{Color, Key, Millis};
use aee_test::Phone;

use super::{drill, said};

fn tap<'a>(phone: &'a mut Phone, keys: &[Key]) -> &'a mut Phone {
    keys.iter().fold(phone, |phone, key| phone.tap(*key).wait(Millis(50)))
}

#[test]
fn a_menu_wraps_scrolls_to_its_highlight_and_reports_the_choice() {
    let highlight =
        |phone: &Phone| phone.screen().pixels().position(|it| it == Color::YELLOW).unwrap() / 120;
    let mut phone = drill("menu");
    assert_eq!(highlight(&phone), 16);
    assert_eq!(highlight(tap(&mut phone, &[Key::Down, Key::Select])), 32);
    assert_eq!(highlight(tap(&mut phone, &[Key::Up, Key::Up, Key::Select])), 144);
    let expected = [
        "event 208 3 103",
        "event 200 3 103",
        "event 208 1 101",
        "event 208 20 120",
        "event 200 20 120",
    ];
    assert_eq!(said(&phone), expected);
}

#[test]
fn icons_are_chosen_by_row_and_column() {
    let mut phone = drill("icons");
    assert_eq!(
        said(tap(&mut phone, &[Key::Right, Key::Down, Key::Select])).last(),
        Some(&"event 200 13 113")
    );
}

#[test]
fn static_text_scrolls_no_further_than_its_ends() {
    let mut phone = drill("static");
    let top = phone.screen().clone();
    assert!(*tap(&mut phone, &[Key::Up]).screen() == top);
    assert!(*tap(&mut phone, &[Key::Down]).screen() != top);
    assert!(*tap(&mut phone, &[Key::Up]).screen() == top);
    let bottom = tap(&mut phone, &[Key::Down; 60]).screen().clone();
    assert!(*tap(&mut phone, &[Key::Up]).screen() != bottom);
}

#[test]
fn text_is_tapped_or_typed_up_to_its_limit_and_the_soft_keys_end_it() {
    let mut phone = drill("entry");
    tap(&mut phone, &[Key::Pound, Key::Num2, Key::Num2]).wait(Millis(1500));
    tap(&mut phone, &[Key::Num2, Key::Num3, Key::Clr, Key::Star, Key::Num9, Key::Left])
        .type_text("xyz");
    tap(&mut phone, &[Key::Select, Key::Right, Key::Select]).wait(Millis(10_000));
    assert_eq!(said(&phone), ["event 208 8 0", "event 200 8 0", "typed [Hi baxyW]"]);
}

#[test]
fn a_prompt_covers_the_screen_until_a_button_is_chosen() {
    let mut phone = drill("prompt");
    assert!(phone.screen().pixels().all(|pixel| pixel != Color::RED));
    assert!(
        tap(&mut phone, &[Key::Left, Key::Select])
            .screen()
            .pixels()
            .all(|pixel| pixel == Color::RED)
    );
    assert_eq!(said(&phone), ["event 302 0 0", "event 302 0 0", "event 200 2 0"]);
}

#[test]
fn the_copyright_ends_after_two_seconds_or_at_a_key() {
    let mut phone = drill("copyright");
    assert_eq!(said(phone.wait(Millis(1990))), [""; 0]);
    assert_eq!(said(phone.wait(Millis(50))), ["event 303 0 0"]);
    assert_eq!(
        said(tap(&mut drill("copyright"), &[Key::Num1]).wait(Millis(3000))),
        ["event 303 0 0"]
    );
}
