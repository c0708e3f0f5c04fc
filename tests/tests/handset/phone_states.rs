//! A `Phone` that takes a state and goes back to it.

use aee_end_to_end::{errand, panic_message};
use aee_test::{Key, Millis, Phone, Profile, State};

#[test]
fn a_restored_phone_shows_costs_and_sounds_the_same() {
    let tank = aee_test::preloaded("tank");
    let mut phone = Phone::with(&tank).profile(Profile::BASIC).arg("level=2").start();
    let state = phone.wait(Millis::seconds(3)).press(Key::Up).save_state();
    let go_on = |phone: &mut Phone| {
        let earlier = phone.events().len();
        let sound = phone.hold(Key::Select, Millis(700)).listen(Millis::seconds(1));
        (sound, phone.events()[earlier..].to_vec(), phone.screen().clone(), phone.now())
    };
    let first = go_on(&mut phone);
    assert!(first.0.iter().any(|sample| *sample != 0) && first.1.len() > 30);
    assert!(go_on(phone.restore(&state)) == first);

    let file = tempfile::NamedTempFile::new().unwrap();
    state.write(&file);
    assert!(go_on(&mut Phone::resume(&State::read(&file))) == first);
}

#[test]
fn an_overrun_after_a_restore_is_explained() {
    let heavy = aee_end_to_end::guest(
        "(func $spin (local $left i32) (local.set $left (i32.const 200000))
            (loop $again (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))",
        "(if (i32.eq (local.get $code) (i32.const 0x100)) (then (call $spin)))",
    );
    let state = Phone::start(&heavy, Profile::BASIC).wait(Millis::seconds(9)).save_state();
    let mut phone = Phone::resume(&state);
    let message = panic_message(|| _ = phone.wait(Millis(5)).tap(Key::Up).assert_within_budget());
    assert!(message.contains("at 9005 ms") && message.contains("100%  spin"), "{message}");
    assert!(message.contains("Repeat it with: aee replay"), "{message}");
}

#[test]
fn a_linked_applet_cannot_be_saved() {
    let message = panic_message(|| _ = errand(|_| {}).save_state());
    assert!(message.contains("errand cannot be saved"), "{message}");
}
