//! A state's files, and the user's that are newer.

use aee_end_to_end::Disk;
use aee_runtime::{Folder, Input, Manifest, Package, Storage};
use aee_sdk::{Key, Millis};
use aee_session::{NewerFiles, RunConfig, Session, State};

use super::kit::*;

fn folder(name: &str) -> Folder {
    Folder::Private(name.into())
}

fn put(storage: &mut dyn Storage, owner: &str, name: &str, bytes: &[u8]) {
    storage.write(&folder(owner), &name.parse().unwrap(), bytes).unwrap();
}

fn file(storage: &dyn Storage, owner: &str, name: &str) -> Option<Vec<u8>> {
    storage.read_all(&folder(owner), &name.parse().unwrap()).ok()
}

/// Saves its count of keys in `n`. Beside it is a package that never runs.
fn config() -> RunConfig {
    let counter = aee_end_to_end::guest(
        r#"(import "aee" "write_file" (func $write (param i32 i32 i32 i32) (result i64)))
        (data (i32.const 0) "n")"#,
        "(if (i32.eq (local.get $code) (i32.const 0x100)) (then
            (i32.store8 (i32.const 1) (i32.add (i32.load8_u (i32.const 1)) (i32.const 1)))
            (drop (call $write (i32.const 0) (i32.const 1) (i32.const 0) (i32.const 2)))))",
    );
    let mut config = config_of(&counter);
    let wasm = counter.wasm().unwrap().into();
    config.packages.push(Package::sandboxed(Manifest::new("idle"), [].into(), wasm).unwrap());
    config
}

/// The state has a count of 1, and the disk by now has 2.
fn overtaken() -> (Run, State, Disk) {
    let mut disk = Disk::default();
    put(&mut disk, "idle", "best", b"old");
    let mut run = Session::new(config(), Box::new(disk.clone()), Witness::default()).unwrap();
    run.record();
    run.start().unwrap();
    run.input(Input::Tap(Key::Up));
    let state = saved(&mut run);
    assert!(state.newer_files(&disk).is_empty());
    run.input(Input::Tap(Key::Up));
    put(&mut disk, "guest", "later", b"new");
    put(&mut disk, "idle", "best", b"new");
    assert_eq!(state.newer_files(&disk), ["files/guest/later", "files/guest/n"]);
    (run, state, disk)
}

#[test]
fn newer_files_are_kept_while_the_applet_sees_its_own() {
    let (mut run, state, disk) = overtaken();
    let before = disk.0.borrow().clone();
    run.load_state(&state, Box::new(disk.clone()), NewerFiles::Keep).unwrap();
    assert!(run.is_keeping_newer_files());
    assert_eq!(file(run.storage(), "guest", "n"), Some(vec![1]));
    assert_eq!(file(run.storage(), "guest", "later"), None);
    (0..3).for_each(|_| run.input(Input::Tap(Key::Up)));
    assert_eq!(file(run.storage(), "guest", "n"), Some(vec![4]));
    assert_replays(run);
    assert_eq!(*disk.0.borrow(), before);
}

#[test]
fn they_are_replaced_when_the_user_says_so_but_never_for_an_applet_that_was_not_running() {
    let (mut run, state, disk) = overtaken();
    run.load_state(&state, Box::new(disk.clone()), NewerFiles::Replace).unwrap();
    assert!(!run.is_keeping_newer_files());
    assert_eq!((file(&disk, "guest", "n"), file(&disk, "guest", "later")), (Some(vec![1]), None));
    assert_eq!(file(&disk, "idle", "best").unwrap(), b"new");
}

#[test]
fn a_new_handset_gets_all_of_a_states_files() {
    let (mut run, state, _) = overtaken();
    let disk = Disk::default();
    run.load_state(&state, Box::new(disk.clone()), NewerFiles::Keep).unwrap();
    assert!(!run.is_keeping_newer_files());
    assert_eq!(&*disk.0.borrow(), state.files());
}

#[test]
fn a_rewind_undoes_what_was_saved_meanwhile() {
    let disk = Disk::default();
    let mut run = Session::new(config(), Box::new(disk.clone()), Witness::default()).unwrap();
    run.keep_history();
    run.start().unwrap();
    for second in 1..=5 {
        run.run_until(Millis::seconds(second));
        run.input(Input::Tap(Key::Up));
    }
    run.rewind(Millis(2500)).unwrap();
    assert_eq!(file(&disk, "guest", "n"), Some(vec![2]));
    run.rewind(Millis(2000)).unwrap();
    assert_eq!(file(&disk, "guest", "n"), None);
}
