use std::path::Path;

use crate::sandpit::{Ran, Sandpit, quoted, source_tree};

fn faulty() -> String {
    quoted(source_tree().join("tests/faulty"))
}

/// Projects outside the workspace share one build folder from run to run.
pub fn shared_target() -> std::path::PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects")
}

#[test]
fn a_new_project_runs_as_it_is_natively_and_a_compile_error_is_bad_input() {
    let pit = Sandpit::new();
    let run = |words: &str| {
        Ran::of(pit.command(words).env("CARGO_TARGET_DIR", shared_target()).spawn().unwrap())
    };
    pit.run("new '我的 Game'").expect(0, &["aee run"]);
    pit.run("new '我的 Game'").expect(2, &["not empty"]);
    assert!(pit.read("我的 Game/src/lib.rs").split(|byte| *byte == b'\n').count() < 30);

    run("run '我的 Game' --headless --for 3s --report r.json --record r.aeerec")
        .expect(0, &["--sandbox checks the budget"]);
    let report = pit.json("r.json");
    assert_eq!(
        (report["module_kind"].as_str(), report["frames"].as_u64()),
        (Some("native"), Some(4))
    );
    assert!(report["total_cycles"].is_null() && report["overruns"].is_null());
    run("replay r.aeerec").expect(0, &["matches"]);

    pit.write("我的 Game/src/lib.rs", "fn broken(");
    run("run '我的 Game' --headless").expect(2, &["src/lib.rs:1", "unclosed delimiter"]);
    pit.write("我的 Game/aee.toml", "privileges = ['root']");
    run("run '我的 Game' --headless").expect(2, &["aee.toml: line 1", "`root` is not a privilege"]);
}

#[test]
fn a_project_can_depend_on_a_git_repository() {
    let pit = Sandpit::new();
    pit.run("new game --sdk https://example.com/aee.git").expect(0, &[]);
    assert!(
        String::from_utf8(pit.read("game/Cargo.toml"))
            .unwrap()
            .contains(r#"aee-sdk = { git = "https://example.com/aee.git" }"#)
    );
    pit.run("new other --sdk nowhere").expect(2, &["nowhere"]);
}

#[test]
fn the_monkey_finds_a_planted_fault_shrinks_it_and_prints_a_command_that_repeats_it() {
    let pit = Sandpit::new();
    for seed in 1..=3 {
        let ran = pit
            .run(&format!(
                "monkey {} --device basic --seed {seed} --events 100000 -o found",
                faulty()
            ))
            .expect(1, &["the planted fault"]);

        let script = String::from_utf8(pit.read("found")).unwrap();
        assert_eq!(
            script,
            "100ms tap up\n200ms tap up\n300ms tap down\n400ms tap left\n500ms call\n"
        );
        pit.run(ran.out.lines().last().unwrap().strip_prefix("aee ").unwrap())
            .expect(1, &["the planted fault"]);
    }
}

#[test]
fn every_preloaded_applet_survives_the_monkey() {
    let pit = Sandpit::new();
    for name in aee_session::preloaded::names() {
        pit.write("applet.aee", aee_test::preloaded(name).to_bytes().unwrap());
        pit.run("monkey applet.aee --device basic --seed 1 --events 3000")
            .expect(0, &["No failure"]);
    }
}

#[test]
fn a_native_applet_that_never_returns_is_named_and_its_report_is_written() {
    let pit = Sandpit::new();
    pit.write("keys", "1s tap select");
    pit.run(&format!("run {} --headless --arg loop --script keys --report r.json", faulty()))
        .expect(1, &["faulty has not returned from EVT_KEY"]);
    assert_eq!(pit.json("r.json")["outcome"], "watchdog");
}
