//! `--save-state`, and running an `.aeestate`.

use crate::sandpit::{Sandpit, painter, saver};

/// `half.aeestate` is the painter after a second, with a key held.
fn with_a_state() -> Sandpit {
    let pit = Sandpit::new();
    pit.package("painter", &painter(7)).write("first", "300ms tap up\n900ms press left");
    let flags = "--device basic --seed 5 --script first --for 1s --save-state half.aeestate";
    pit.run(&format!("run painter.aee --headless {flags}")).expect(0, &[]);
    pit
}

#[test]
fn a_run_in_two_halves_is_the_whole_run() {
    let pit = with_a_state();
    pit.write("whole", "300ms tap up\n900ms press left\n1500ms tap down")
        .write("rest", "500ms tap down");
    pit.run("run painter.aee --headless --device basic --seed 5 --script whole --for 3s --report a --screenshot a.png")
        .expect(0, &[]);
    std::fs::remove_file(pit.path("painter.aee")).unwrap();
    pit.run(
        "half.aeestate --headless --script rest --for 2s --report b --screenshot b.png --gif b.gif",
    )
    .expect(0, &[]);
    for key in ["virtual_ms", "events", "frames", "frames_hash", "total_cycles", "budget_cycles"] {
        assert_eq!(pit.json("a")[key], pit.json("b")[key], "{key}");
    }
    assert!(pit.read("a.png") == pit.read("b.png"));
}

#[test]
fn the_second_half_can_be_recorded_and_profiled() {
    let pit = with_a_state();
    let ran =
        pit.run("run half.aeestate --headless --for 250ms --record rest.aeerec --profile stacks");
    // Two timers, and the key's release and the stop.
    ran.expect(0, &["4 events cost"]);
    pit.run("replay rest.aeerec").expect(0, &["all 2 frames are the same"]);
    pit.run("replay rest.aeerec --applet painter.aee").expect(2, &["it holds a state"]);
}

#[test]
fn newer_files_are_replaced_only_on_request() {
    let pit = Sandpit::new();
    pit.package("saver", &saver());
    let run = |words: &str| pit.run(&format!("run {words} --headless --for 5ms --data-dir data"));
    run("saver.aee --save-state old.aeestate").expect(0, &[]);
    pit.write("data/files/saver/save", "newer");
    run("old.aeestate").expect(0, &["newer than the state: files/saver/save", "--replace-files"]);
    assert_eq!(pit.read("data/files/saver/save"), b"newer");
    run("old.aeestate --replace-files").expect(0, &[]);
    assert_ne!(pit.read("data/files/saver/save"), b"newer");
}

#[test]
fn what_cannot_be_done_with_a_state_is_bad_usage() {
    let pit = with_a_state();
    pit.write("CUT.AEESTATE", &pit.read("half.aeestate")[..900]);
    pit.run("run half.aeestate --headless --for 1s --device BASIC --seed 5").expect(0, &[]);
    for (words, cause) in [
        (
            "run half.aeestate --headless --device large",
            "half.aeestate: a state goes on as it was saved, which --device cannot change",
        ),
        ("run half.aeestate --headless --arg easy", "which --arg cannot change"),
        ("run CUT.AEESTATE --headless", "CUT.AEESTATE: it is not a state"),
        (
            "run painter.aee --headless --replace-files",
            "--replace-files is for running an .aeestate",
        ),
        ("run painter.aee --headless --save-state no/such/folder", "folder"),
        ("monkey half.aeestate", "only `aee run` takes"),
        ("export half.aeestate -o page.html", "only `aee run` takes"),
    ] {
        pit.run(words).expect(2, &[cause]);
    }
}
