//! What a release made must open in every later one. Never remake these fixtures: add new ones.

use std::path::PathBuf;

use crate::sandpit::{Ran, Sandpit, quoted, source_tree};

fn fixture(name: &str) -> String {
    quoted(source_tree().join("tests/fixtures/0.1").join(name))
}

fn later_fixture(name: &str) -> PathBuf {
    source_tree().join("tests/fixtures/0.1.1").join(name)
}

/// Copies a folder of release 0.1.1's fixtures into the sandpit, as `place`.
fn copy_in(pit: &Sandpit, folder: &str, place: &str) {
    let folder = later_fixture(folder);
    for (path, bytes) in crate::publisher::contents(&folder) {
        pit.write(&format!("{place}/{}", path.strip_prefix(&folder).unwrap().display()), bytes);
    }
}

/// Plays on from a state for `time`, and compares its report with the one kept beside it.
fn resume(pit: &Sandpit, name: &str, time: &str, logged: &[&str], keys: &[&str]) {
    let state = quoted(later_fixture(&format!("{name}.aeestate")));
    pit.run(&format!("run {state} --headless --script keys --for {time} --report now.json"))
        .expect(0, logged);
    pit.write("then.json", std::fs::read(later_fixture(&format!("{name}.json"))).unwrap());
    for key in keys {
        assert_eq!(pit.json("now.json")[key], pit.json("then.json")[key], "{key}");
    }
}

#[test]
fn a_package_installs_and_runs() {
    let pit = Sandpit::new();
    pit.run(&format!("install {} --data-dir data", fixture("snake.aee"))).expect(0, &[]);
    pit.run("run snake --headless --device basic --data-dir data")
        .expect(0, &["game over: score 1, best 1"]);
}

#[test]
fn a_brew_modules_package_installs_and_runs() {
    let pit = Sandpit::new();
    let package = quoted(later_fixture("pebble.aee"));
    pit.run(&format!("install {package}")).expect(0, &["Installed pebble 1.2"]);
    pit.run("run pebble --headless --for 1s --report now.json").expect(0, &["start 0 welcome"]);
    assert_eq!(pit.json("now.json")["module_kind"], "arm");
}

#[test]
fn a_data_folder_keeps_its_packages_its_files_and_what_was_uninstalled() {
    let pit = Sandpit::new();
    for name in [
        "format",
        "packages/snake.aee",
        "files/snake/best.prefs",
        "removed/tank",
        "shared/note.txt",
        "settings.toml",
    ] {
        pit.write(
            &format!("data/{name}"),
            std::fs::read(source_tree().join("tests/fixtures/0.1/data").join(name)).unwrap(),
        );
    }
    pit.write("keys", "0s tap up");
    pit.run("run snake --headless --script keys --data-dir data")
        .expect(0, &["game over: score 0, best 1"]);
    pit.run("files list :shared --data-dir data").expect(0, &["note.txt"]);
    assert!(!pit.run("list --data-dir data").expect(0, &["snake"]).out.contains("tank"));
    // The settings are read before the window fails to open.
    #[cfg(target_os = "linux")]
    pit.run("run snake --data-dir data").expect(2, &["the window did not open"]);
}

/// Beside each recording is the report of the run that made it.
#[test]
fn every_recording_replays_with_the_same_frames_and_cycles() {
    let pit = Sandpit::new();
    for name in ["notes", "tank", "launcher-basic", "launcher-large"] {
        let recording = fixture(&format!("{name}.aeerec"));
        pit.run(&format!("replay {recording} --report now.json")).expect(0, &["matches"]);
        let then = std::fs::read(source_tree().join(format!("tests/fixtures/0.1/{name}.json")));
        let then: serde_json::Value = serde_json::from_slice(&then.unwrap()).unwrap();
        for (key, value) in then.as_object().unwrap() {
            assert_eq!(&pit.json("now.json")[key], value, "{key} of {name}");
        }
    }
}

/// Its handset is in a call, over two applets that hold bitmaps, objects, timers and sounds.
#[test]
fn a_state_goes_on_with_the_same_frames_and_cycles() {
    let pit = Sandpit::new();
    pit.write("keys", "100ms hangup\n1s tap up\n2s tap end\n2100ms tap select");
    // The launcher's frames are in the hash, and its look may change.
    let keys =
        ["virtual_ms", "events", "frames", "total_cycles", "worst_event", "peak_memory_bytes"];
    resume(&pit, "call", "3s", &[], &keys);
    // A class crashes in it, before the load.
    pit.run(&format!("replay {}", quoted(later_fixture("load.aeerec"))))
        .expect(1, &["all 360 frames are the same"]);
}

#[test]
fn a_brew_modules_state_and_a_recording_of_the_shop_go_on_as_they_did() {
    let pit = Sandpit::new();
    pit.write("keys", "100ms tap select\n300ms tap up");
    resume(
        &pit,
        "pebble",
        "1s",
        &["stop 1"],
        &["frames_hash", "total_cycles", "peak_memory_bytes"],
    );
    pit.run(&format!("replay {}", quoted(later_fixture("shop.aeerec"))))
        .expect(0, &["all 38 frames are the same"]);
}

#[test]
fn a_level_pack_and_the_games_saves_open() {
    let pit = Sandpit::new();
    copy_in(&pit, "data", "data");
    let run = |words: &str| pit.run(&format!("run {words} --headless --data-dir data"));
    run("racer --for 1s").expect(0, &["Best 16% of the way"]);
    pit.write("keys", "1s tap select\n1100ms tap right\n2s tap select");
    run("platformer --script keys --for 3s").expect(0, &["level 2 started"]);
    run("tank --arg pack=island-hop --arg level=5 --for 5s").expect(0, &["level 5 started"]);

    run("island-hop --for 900ms --screenshot in-progress.png").expect(0, &[]);
    pit.run("files remove tank pack-897e3839-1.dat --data-dir data").expect(0, &[]);
    run("island-hop --for 900ms --screenshot fresh.png").expect(0, &[]);
    assert!(pit.read("in-progress.png") != pit.read("fresh.png"));
}

/// The catalogue has no pages, which nothing reads. Its key was made for this test.
#[test]
fn a_catalogue_its_key_a_licence_and_a_data_folders_records_still_work() {
    let pit = Sandpit::new();
    copy_in(&pit, "shop", ".");
    pit.run("catalogue add site").expect(0, &["E3C3 6818 8587 AD6D 3C2A 2749 1F2F 2F04"]);
    pit.run("install maze").expect(0, &["Installed maze 0.1.0"]);
    pit.run("licence add maze.aeelicence").expect(0, &["until 2999-12-31"]);

    pit.run("run site/packages/maze-4a45fa4520b3b50c.aee --headless --data-dir data")
        .expect(2, &["maze did not start"]);
    pit.run("install maze --data-dir data").expect(0, &[]);
    pit.run("licence issue maze --key test.key").expect(0, &[]);
    pit.run("licence add maze.aeelicence --data-dir data").expect(0, &["for good"]);
    pit.run("run maze --headless --data-dir data").expect(0, &["game over: score 1"]);
    pit.run("publish site --name Later --key test.key").expect(0, &["1 title"]);
}

#[test]
fn an_applets_source_builds_and_runs() {
    let pit = Sandpit::new();
    pit.run("new old").expect(0, &[]);
    for name in ["src/lib.rs", "aee.toml"] {
        pit.write(
            &format!("old/{name}"),
            std::fs::read(source_tree().join("tests/fixtures/0.1/source").join(name)).unwrap(),
        );
    }
    let mut command = pit.command("run old --headless --for 2s");
    Ran::of(command.env("CARGO_TARGET_DIR", crate::authoring::shared_target()).spawn().unwrap())
        .expect(0, &["ticks 2, saved 2"]);
}
