use std::num::NonZeroU16;

use aee_end_to_end::drills;
use aee_runtime::{Demo, Package, Profile, Terms};
use aee_sdk::Millis;
use aee_test::Phone;

use super::{drill, passed, said, warnings};

#[test]
fn the_helper_library_and_streams_answer_rightly() {
    for name in ["strings", "numbers", "memory", "time", "streams"] {
        assert_eq!(warnings(&drill(name)), [""; 0], "{name}");
    }
}

#[test]
fn timers_callbacks_and_events_come_once_and_in_order() {
    let mut phone = drill("timers");
    let expected = [
        "event 7001 3 4",
        "resumed at 0",
        "event 7000 1 2",
        "early at 100",
        "timed at 150",
        "late at 300",
    ];
    assert_eq!(said(phone.wait(Millis(1000))), expected);
}

#[test]
fn resources_load_and_preferences_outlast_the_applet() {
    assert_eq!(said(drill("resources").restart()).last(), Some(&"run 2"));
}

#[test]
fn files_change_only_in_the_modules_own_folder() {
    assert_eq!(drill("files").file("note.txt").unwrap(), b"Note");
}

#[test]
fn what_a_write_says_that_it_stored_is_stored_when_the_folder_fills() {
    let mut phone = drill("full_storage");
    let length = phone.file("big").unwrap().len();
    assert!(length > 250_000);
    assert_eq!((said(&phone), warnings(&phone)), (vec![&*format!("wrote {length}")], vec![]));
}

fn hertz(samples: &[i16]) -> usize {
    let rises = samples.windows(2).filter(|pair| pair[0] <= 0 && pair[1] > 0).count();
    (rises * 5 + 10) / 20 * 20
}

#[test]
fn tones_have_their_pitches_and_report_their_end() {
    let mut phone = drill("tones");
    assert!(phone.is_vibrating());
    assert_eq!([(); 3].map(|()| hertz(&phone.listen(Millis(200)))), [440, 880, 0]);
    assert_eq!(said(&phone), ["volume 80", "played at 400"]);
}

#[test]
fn a_sound_in_a_resource_plays_as_often_as_asked_and_outlasts_a_state() {
    let mut phone = drill("media");
    let state = phone.wait(Millis(100)).save_state();
    let heard = phone.listen(Millis(200));
    assert_eq!(hertz(&heard), 500);
    assert_eq!(
        said(phone.wait(Millis(300))),
        ["started at 0", "aborted at 0", "started at 0", "done at 400"]
    );
    assert_eq!(Phone::resume(&state).listen(Millis(200)), heard);
}

#[test]
fn a_licence_tells_the_packages_terms() {
    assert_eq!(said(&drill("licence")), ["price 2, type 0, limit -1"]);
    let free = drills::package(drills::MODULE);
    let (mut manifest, mut terms, mut trial) =
        (free.manifest().clone(), Terms::new("https://example.com"), Demo::default());
    trial.uses = NonZeroU16::new(3);
    terms.demo = Some(trial);
    manifest.terms = Some(terms);
    let demo = Package::brew(manifest, free.resources().clone(), drills::MODULE.into()).unwrap();
    let phone = passed(Phone::with(&demo).profile(Profile::BASIC).arg("licence"));
    assert_eq!(said(&phone), ["price 1, type 1, limit 2"]);
}
