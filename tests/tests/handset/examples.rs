//! The examples and the tutorial. With the wasm target, the examples also run sandboxed.

use aee_sdk::ClassId;
use aee_test::{Key, Millis, Package, Phone, Profile};

fn take_a_note(notes: &Package, word_count: &Package) -> Phone {
    let mut phone = Phone::with(notes).profile(Profile::BASIC).install(word_count).start();
    phone
        .tap(Key::Select)
        .play("0s tap 4\n0s tap 4\n2s tap 4\n2s tap 4\n2s tap 4\n2s tap 0\n2s tap 8\n2s tap 8")
        .tap(Key::Select);
    assert_eq!(phone.file("note-0001.txt").unwrap(), b"hi u");

    phone.tap(Key::Up).tap(Key::Select).tap(Key::Star).assert_logged("2 words: hi u");

    phone.tap(Key::Clr).tap(Key::Down).tap(Key::Select).wait(Millis(1)).tap(Key::Select);
    assert_eq!(phone.handset().stack().last(), Some(ClassId(0x4E07_0002)));
    phone.tap(Key::Clr).wait_for_log("about was read", Millis(1));
    phone
}

fn linked_notes() -> Phone {
    take_a_note(
        &aee_test::linked("../examples/notes", notes::MODULE),
        &aee_test::linked("../examples/word-count", word_count::MODULE),
    )
}

#[test]
fn notes_calls_a_class_and_starts_its_second_applet() {
    assert!(
        linked_notes().log().iter().all(|line| line.contains("words") || line.contains("about"))
    );
}

#[cfg(feature = "wasm-target")]
#[test]
fn every_service_works_alike_in_every_kind_of_module_and_a_class_is_paid_for_by_its_caller() {
    let [sandboxed, native] =
        [aee_test::build, aee_test::build_native].map(|build: fn(&'static str) -> Package| {
            take_a_note(&build("../examples/notes"), &build("../examples/word-count"))
        });
    sandboxed.assert_within_budget();
    for other in [native, linked_notes()] {
        assert_eq!(
            (other.report().frames_hash, other.log()),
            (sandboxed.report().frames_hash, sandboxed.log())
        );
    }
    let used: std::collections::BTreeSet<_> = sandboxed
        .events()
        .iter()
        .flat_map(|record| record.cost.unwrap().services())
        .map(|(service, _)| service.name())
        .collect();
    assert_eq!(Vec::from_iter(used), ["classes", "display", "files", "shell", "sound", "timers"]);
}

#[test]
fn snake_eats_crashes_and_keeps_its_best_score() {
    let mut phone =
        Phone::start(&aee_test::linked("../examples/snake", snake::MODULE), Profile::BASIC);
    phone.wait_for_log("score 1, best 1", Millis::seconds(10));
    phone.restart().tap(Key::Up).wait_for_log("score 0, best 1", Millis::seconds(10));
}

/// Whether the page shows all of a file, in code blocks whose first line names it.
fn assert_shows(page: &str, name: &str, source: &str) {
    let heading = format!("rust\n// {name}\n");
    let shown: Vec<&str> =
        page.split("```").filter_map(|block| block.strip_prefix(&heading)).collect();
    assert_eq!(shown.join("\n"), source, "{name}");
}

#[test]
fn the_tutorial_and_the_guide_show_code_that_the_tests_run() {
    let tutorial = include_str!("../../../docs/tutorial.md");
    for name in ["src/game.rs", "src/rocks.rs", "src/lib.rs", "tests/budget.rs"] {
        assert_shows(
            tutorial,
            name,
            &std::fs::read_to_string(format!("../examples/snake/{name}")).unwrap(),
        );
    }
    assert_shows(
        include_str!("../../../docs/applets.md"),
        "src/lib.rs",
        include_str!("../../../crates/aee/template/lib.rs"),
    );
}
