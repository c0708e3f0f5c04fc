//! The Windows build, under Wine. `AEE_WINDOWS_BUILD` is the folder with `aee.exe` and `snake.dll`.

use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use crate::desktop::{Desktop, RED, eventually, taps};
use crate::sandpit::{Ran, Sandpit, source_tree};

fn windows_build() -> PathBuf {
    std::env::var_os("AEE_WINDOWS_BUILD").expect("AEE_WINDOWS_BUILD is set").into()
}

/// Wine shows the whole file system as drive Z.
fn on_drive_z(path: PathBuf) -> String {
    format!("Z:{}", path.to_str().unwrap().replace('/', "\\"))
}

fn aee_exe(pit: &Sandpit, words: &str) -> Command {
    // Outside cargo's build folder it looks for no edited sources, and so needs no cargo.
    std::fs::copy(windows_build().join("aee.exe"), pit.path("aee.exe")).unwrap();
    command(pit, &format!("aee.exe {words}"))
}

pub fn command(pit: &Sandpit, words: &str) -> Command {
    let mut command = pit.command_of("wine", words);
    command.env_remove("TMPDIR").env_remove("AEE_DATA_DIR").env("LC_ALL", "C.UTF-8");
    command
}

fn run(pit: &Sandpit, words: &str) -> Ran {
    Ran::of(aee_exe(pit, words).spawn().unwrap())
}

#[test]
#[ignore = "needs Wine"]
fn a_linux_recording_replays_with_the_same_frames_and_cycles() {
    let pit = Sandpit::new();
    pit.write("keys", "3s call\n4s hangup\n5s tap select");
    pit.run(
        "run tank --headless --arg level=3 --arg autopilot --for 20s --script keys \
        --record linux.aeerec --report linux.json",
    )
    .expect(0, &[]);

    let recording = on_drive_z(pit.path("linux.aeerec"));
    run(&pit, &format!("replay '{recording}' --report windows.json")).expect(0, &["matches"]);

    assert_eq!(pit.json("windows.json"), pit.json("linux.json"));
}

#[test]
#[ignore = "needs Wine and Xvfb"]
fn the_window_takes_keys_and_clicks_and_closes_cleanly() {
    for closing in ["xdotool key alt+F4", "kill -INT PROCESS"] {
        let desktop = Desktop::new();
        let command = aee_exe(&desktop.pit, "run red.aee --data-dir data");
        let mut desktop = desktop.open_with(command);
        eventually("it is drawn", || desktop.count(|pixel| pixel == RED) == (240 * 320 - 1) * 4);
        desktop.tool("xdotool key w Return asterisk");
        desktop.tool("xdotool mousemove --window WINDOW 898 338 click --repeat 3 --delay 0 1");

        assert_eq!(desktop.close_by(closing).1, taps("up select star 5 5 5"), "{closing}");
        desktop.pit.run("replay run.aeerec").expect(0, &["matches"]);
        // Wine's desktop process would stay on this display, which is about to go.
        desktop.tool("wineserver --wait");
    }
}

#[test]
#[ignore = "needs Wine and Xvfb"]
fn an_error_is_shown_in_a_box_when_there_is_no_terminal() {
    let desktop = Desktop::new();
    desktop.pit.write("bad.aee", "text");
    run(&desktop.pit, "bad.aee").expect(2, &["bad.aee: it is not"]);
    desktop.tool("wineserver --wait");

    // As in a double click, the program gets a console of its own.
    let mut start = command(&desktop.pit, "start /wait aee.exe bad.aee");
    let started = start.env("DISPLAY", &desktop.display).spawn().unwrap();
    desktop.tool("timeout 180 xdotool search --sync --onlyvisible --name ^AEE$ windowfocus --sync key Return");
    Ran::of(started).expect(2, &[]);
    desktop.tool("wineserver --wait");
}

/// Wine has no Rust, so a batch file gives the answers that cargo would.
#[test]
#[ignore = "needs Wine"]
fn a_project_runs_natively_as_a_dll() {
    let pit = Sandpit::new();
    let project = source_tree().join("examples/snake");
    let mut cargo = Command::new(env!("CARGO"));
    let metadata = cargo.args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let workspace: serde_json::Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let packages = workspace["packages"].as_array().unwrap();
    let snake = packages.iter().find(|package| package["name"] == "snake").unwrap();
    let artifact = json!({
        "reason": "compiler-artifact",
        "package_id": snake["id"],
        "target": snake["targets"][0],
        "profile": {"opt_level": "0", "debug_assertions": true, "overflow_checks": true, "test": false},
        "features": [],
        "filenames": [on_drive_z(pit.path("snake.dll"))],
        "fresh": true,
    });
    pit.write("metadata", metadata.stdout).write("rustc", format!("{artifact}\n"));
    pit.write("snake.dll", std::fs::read(windows_build().join("snake.dll")).unwrap());
    pit.write("cargo.bat", "@type \"%~dp0%1\"\r\n");
    let words = format!("run '{}' --headless --for 5s --report", project.display());

    let mut command = aee_exe(&pit, &format!("{words} windows.json"));
    command.env("CARGO", on_drive_z(pit.path("cargo.bat")));
    Ran::of(command.spawn().unwrap()).expect(0, &[]);

    pit.run(&format!("{words} linux.json")).expect(0, &[]);
    assert_eq!(pit.json("windows.json")["module_kind"], "native");
    assert_eq!(pit.json("windows.json"), pit.json("linux.json"));
}
