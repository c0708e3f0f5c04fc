//! What a recording keeps, up to its limit.

use aee_runtime::{Input, Manifest, MemoryStorage, Package, Profile, Resources, Script, Setup};
use aee_sdk::{Key, Millis};
use aee_session::{Recording, RunConfig, Session};

/// Shows this many frames in every event, and has a timer each millisecond.
fn flicker(frames: usize) -> Package {
    aee_end_to_end::guest(
        r#"(import "aee" "update_screen" (func $update (result i64)))
        (import "aee" "set_timer" (func $timer (param i32 i32) (result i64)))"#,
        &("(drop (call $update))".repeat(frames)
            + "(drop (call $timer (i32.const 0) (i32.const 1)))"),
    )
}

fn recorded(config: RunConfig) -> Session {
    let mut session = Session::new(config, Box::new(MemoryStorage::default()), ()).unwrap();
    session.record();
    session.start().unwrap();
    session
}

fn tiny_handset(package: &Package) -> RunConfig {
    let profile = Profile::from_toml("width = 16\nheight = 16").unwrap();
    RunConfig::new(Setup::new(profile, 0), package).unwrap()
}

/// Writes the file, reads it back and replays it.
fn replayed(mut session: Session) -> (Millis, Result<String, String>) {
    session.shut_down();
    let file = session.take_recording().unwrap().to_bytes().unwrap();
    let (replay, check) = Recording::from_bytes(&file).unwrap().into_check();
    (replay.end, replay.run(check).unwrap().observer().result())
}

#[test]
fn at_its_size_limit_a_recording_keeps_the_run_so_far() {
    // Its resources count twice, which leaves 66 MiB for frames.
    let resources = Resources::from([("padding".into(), vec![0; 30 << 20])]);
    let wasm = flicker(1000).wasm().unwrap().into();
    let package = Package::sandboxed(Manifest::new("heavy"), resources, wasm).unwrap();
    let mut session = recorded(tiny_handset(&package));

    session.run_until(Millis(4400));

    assert_eq!(session.handset().report().frames, 4_401_000, "the run itself goes on");
    let matches = "The replay matches: all 4324000 frames are the same.";
    assert_eq!(replayed(session), (Millis(4323), Ok(matches.into())));
}

#[test]
fn so_it_does_at_the_limits_of_a_script() {
    let mut session = recorded(tiny_handset(&aee_end_to_end::guest("", "")));
    session.run_until(Script::MAX_TIME + Millis(5));
    session.input(Input::Tap(Key::Up));
    assert!(replayed(session).1.is_ok());

    let mut session = recorded(tiny_handset(&aee_end_to_end::guest("", "")));
    for time in 0..=Script::MAX_STEPS as u64 {
        session.run_until(Millis(time));
        session.input(Input::StorageFree);
    }
    assert_eq!(replayed(session).0, Millis(999_999));
}

#[test]
fn a_frame_that_is_missing_or_extra_is_named() {
    let mut session = recorded(tiny_handset(&flicker(2)));
    session.shut_down();
    let file = session.take_recording().unwrap().to_bytes().unwrap();
    let compare = |frames| {
        let (mut replay, check) = Recording::from_bytes(&file).unwrap().into_check();
        replay.config.replace_package(flicker(frames)).unwrap();
        replay.run(check).unwrap().observer().result()
    };
    assert!(compare(2).is_ok());
    assert!(compare(0).unwrap_err().ends_with("it was recorded at 0 ms, and never came."));
    assert!(compare(9).unwrap_err().ends_with("after the last recorded frame."));
}
