//! A BREW module's life on a handset, in both forms of `.mod`.

use std::process::Command;

use aee_end_to_end::pebble;
use aee_runtime::{Package, Profile};
use aee_sdk::{Color, Key, Millis, Point};
use aee_test::Phone;

const RED: Color = Color::hex(0xFF0000);

fn phones() -> [Phone; 2] {
    pebble::FORMS.map(|form| Phone::start(&pebble::package(form), Profile::BASIC))
}

/// The pebble's top left corner.
fn place(phone: &Phone) -> (i32, i32) {
    let first = phone.screen().pixels().position(|pixel| pixel == RED).unwrap() as i32;
    let width = phone.screen().size().width;
    (first % width, first / width)
}

#[test]
fn the_two_files_are_of_the_two_forms() {
    assert_eq!(pebble::FORMS.map(|form| &form[8..12] == b"BREW"), [false, true]);
}

#[test]
fn its_timer_and_the_keys_move_what_it_draws() {
    for mut phone in phones() {
        phone.assert_logged("start 0 welcome");
        assert_eq!(place(&phone), (0, 1));
        phone.play("10ms tap right\n20ms tap right\n30ms tap right\n40ms tap left");
        phone.wait(Millis(1050) - phone.now());
        assert_eq!(place(&phone), (16, 11));
        assert_eq!(phone.screen().pixel(Point::new(24, 11)), Some(Color::WHITE));
        phone.assert_within_budget().assert_memory_at_most(1 << 20);
        assert!(!phone.tap(Key::Clr).is_open());
    }
}

#[test]
fn it_is_heard_and_its_file_outlasts_it() {
    for mut phone in phones() {
        assert!(phone.listen(Millis(100)).iter().all(|sample| *sample == 0));
        assert!(phone.tap(Key::Select).listen(Millis(100)).iter().any(|sample| *sample != 0));
        phone.tap(Key::Select).restart().assert_logged("start 2 welcome");
        assert_eq!(phone.file("count.dat").unwrap(), [2, 0, 0, 0]);
    }
}

#[test]
fn a_call_suspends_it_and_it_goes_on_where_it_was() {
    for mut phone in phones() {
        phone.wait(Millis(450)).call().wait(Millis(2000)).assert_logged("suspend at 5");
        phone.hang_up().wait(Millis(250)).assert_logged("resume at 5");
        assert_eq!(place(&phone), (0, 8));
    }
}

#[test]
fn the_launcher_shows_its_icon_and_its_name_and_starts_it() {
    let launcher = |package: &Package| {
        let mut phone = Phone::with(package).launcher().start();
        phone.tap(Key::End).wait(Millis(500));
        phone
    };
    for form in pebble::FORMS {
        let package = pebble::package(form);
        let mut phone = launcher(&package);
        let icon = phone.screen().pixels().filter(|pixel| *pixel == pebble::ICON_COLOR);
        assert_eq!(icon.count(), 26 * 26);

        let titled = |title: &str| {
            let mut manifest = package.manifest().clone();
            manifest.applets[0].title = title.into();
            launcher(&Package::brew(manifest, package.resources().clone(), form.into()).unwrap())
        };
        assert!(phone.screen() == titled("Falling Pebble").screen());
        assert!(phone.screen() != titled("pebble").screen());
        phone.tap(Key::Select).wait(Millis(50));
        assert_eq!(place(&phone).0, 0);
    }
}

#[test]
fn an_overrun_says_that_its_functions_cannot_be_profiled() {
    for phone in phones() {
        let message = aee_end_to_end::panic_message(|| {
            phone.assert_cycles_at_most(aee_runtime::Cycles(10));
        });
        assert!(message.contains("functions of a BREW module cannot be profiled"), "{message}");
    }
}

#[test]
#[ignore = "needs clang and lld"]
fn the_source_builds_into_modules_that_behave_as_those_kept() {
    let folder = tempfile::tempdir().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/brew/build.sh");
    assert!(Command::new("sh").arg(script).arg(folder.path()).status().unwrap().success());
    let behaviour = |module: &[u8]| {
        let mut phone = Phone::start(&pebble::package(module), Profile::BASIC);
        phone.play("250ms tap right\n450ms tap select\n650ms call\n950ms hangup");
        let sound = phone.tap(Key::Select).listen(Millis(200));
        (sound, phone.screen().clone(), phone.file("count.dat"), phone.log().to_vec())
    };
    for (name, kept) in ["plain.mod", "converted.mod"].into_iter().zip(pebble::FORMS) {
        let built = std::fs::read(folder.path().join(name)).unwrap();
        assert!(behaviour(&built) == behaviour(kept), "{name}");
    }
}
