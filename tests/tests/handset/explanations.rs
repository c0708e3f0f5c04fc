//! Failed assertions and faults explain themselves.

use aee_end_to_end::{errand, guest, panic_message};
use aee_test::{Color, Cycles, Key, Phone, Picture, Point, Profile};

fn counting(name: &str, to: u32) -> String {
    format!(
        "(func ${name} (local $n i32) (loop $again (local.set $n (i32.add (local.get $n) (i32.const 1)))
            (br_if $again (i32.lt_u (local.get $n) (i32.const {to})))))"
    )
}

#[test]
fn an_overrun_names_the_event_the_split_the_hot_functions_and_a_recording() {
    let functions = r#"(import "aee" "update_screen" (func $update (result i64)))"#.to_owned()
        + &counting("_ZN4game5think17h0123456789abcdefE", 75_000)
        + &counting("draw", 25_000);
    let body = "(if (i32.eq (local.get $code) (i32.const 0x100))
        (then (call $_ZN4game5think17h0123456789abcdefE) (call $draw) (drop (call $update))))";
    let mut phone = Phone::start(&guest(&functions, body), Profile::BASIC);
    phone.play("70ms tap up");
    let cycles = phone.report().worst_event.as_ref().unwrap().cycles().unwrap();

    let message = panic_message(|| _ = phone.assert_within_budget());

    let heading =
        format!("EVT_KEY in guest at 70 ms cost {cycles} cycles, against a limit of 400,000");
    for expected in
        [&heading, "guest code", "19,250   2%  display", "75%  game::think\n", "25%  draw\n"]
    {
        assert!(message.contains(expected), "{expected:?} is not in:\n{message}");
    }
    std::fs::remove_file(message.split("aee replay ").nth(1).unwrap().trim().trim_matches('\''))
        .unwrap();
    phone.assert_cycles_at_most(cycles);
    panic_message(|| _ = phone.assert_cycles_at_most(Cycles(cycles.0 - 1)));
}

#[test]
fn a_trap_fails_the_test_at_once_and_names_its_function() {
    let package =
        guest("(func $doomed unreachable)", "(if (local.get $word) (then (call $doomed)))");
    let message = panic_message(|| _ = Phone::start(&package, Profile::BASIC).tap(Key::Up));
    assert!(
        message.contains("unreachable") && message.contains("in doomed\n  called from handle"),
        "{message}"
    );
}

#[test]
fn a_budget_cannot_be_asserted_of_a_module_that_is_not_metered() {
    assert!(panic_message(|| _ = errand(|_| {}).assert_within_budget()).contains("not metered"));
}

#[test]
fn a_wrong_screen_leaves_a_picture_of_the_difference() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("title.png");
    let (blank, dotted) = (
        errand(|_| {}),
        errand(|shell| {
            shell.display().pixel(Point::new(3, 4), Color::WHITE);
            shell.display().update();
        }),
    );
    assert!(panic_message(|| _ = blank.assert_screen(&path)).contains("does not exist"));
    std::fs::rename(path.with_extension("new.png"), &path).unwrap();
    blank.assert_screen(&path);

    assert!(panic_message(|| _ = dotted.assert_screen(&path)).contains("1 pixels differ"));
    let difference =
        Picture::from_png(&std::fs::read(path.with_extension("diff.png")).unwrap()).unwrap();
    assert_eq!(difference.pixel(Point::new(3, 4)), Some(Color::RED));
}

#[test]
fn a_native_panic_gives_its_message_and_line() {
    let mut phone = Phone::with(&aee_test::build_native("faulty")).arg("panic").start();
    let message = panic_message(|| _ = phone.tap(Key::Select));
    assert!(
        message.contains(r"panic: asked to \u{1b}[31mpanic (") && message.contains("lib.rs:38)"),
        "{message}"
    );
}

#[cfg(feature = "wasm-target")]
#[test]
fn faults_of_sandboxed_rust_give_their_cause_and_place() {
    for (how, cause, place) in [
        ("panic", "panic: asked to", "lib.rs:38)"),
        ("loop", "watchdog", "100%  faulty::spin_forever"),
        ("stack", "stack overflow", "in faulty::recurse"),
        ("stack", "stack overflow", "limit is"),
        ("memory", "out of memory: the limit is 512 KiB", "in faulty::hoard"),
        ("work", "against a limit of 400,000", "91%  faulty::heavy_sum"),
    ] {
        let mut phone =
            Phone::with(&aee_test::build("faulty")).profile(Profile::BASIC).arg(how).start();
        let message = panic_message(|| _ = phone.tap(Key::Select).assert_within_budget());
        assert!(message.contains(cause) && message.contains(place), "{message}");
    }
}
