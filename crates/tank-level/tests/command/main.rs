//! The command as a level's author runs it.

mod new;
mod pack;
mod watch;

use std::fs;
use std::process::{Command, Output};

use aee_runtime::{Folder, Storage};
use serde_json::{Value, json};
use tempfile::TempDir;

const CAST: &str = r#"<object id="1" class="player" x="40" y="200"><point/></object>
    <object id="2" class="guard" x="200" y="40"><point/></object>"#;
const WALL: &str = r#"<object id="3" x="64" y="160.5" width="32" height="16"/>"#;

fn folder_with(objects: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    write_map(&folder, "农场.tmx", objects);
    folder
}

fn write_map(folder: &TempDir, name: &str, objects: &str) {
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" width="32" height="32" tilewidth="8"
        tileheight="8"><objectgroup>{objects}</objectgroup></map>"#
    );
    fs::write(folder.path().join(name), map).unwrap();
}

/// Its data folder is `data`.
fn command(folder: &TempDir, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tank-level"));
    command.current_dir(folder).args(shell_words::split(line).unwrap());
    command.env("AEE_DATA_DIR", folder.path().join("data")).env_remove("RUST_LOG");
    command
}

fn run(folder: &TempDir, line: &str) -> Output {
    command(folder, line).output().unwrap()
}

#[track_caller]
fn assert_refused(output: Output, words: &str) {
    let said = text(&output.stderr);
    assert!(output.status.code() == Some(2) && said.contains(words), "{words:?}: {said}");
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn check_sums_up_a_sound_map() {
    let output = run(&folder_with(&format!("{CAST}{WALL}")), "check 农场.tmx");
    assert_eq!(
        text(&output.stdout),
        "农场.tmx: no problems. 256x256 pixels; objective: destroy; enemies: 1; corners: 4 of 300\n"
    );
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(0), ""));
}

#[test]
fn json_holds_the_walls_even_when_there_are_problems() {
    let output = run(&folder_with(WALL), "check 农场.tmx --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let wall = json!([[64.0, 160.5], [96.0, 160.5], [96.0, 176.5], [64.0, 176.5]]);
    assert_eq!(report["walls"], json!([wall]));
    assert_eq!(report["problems"][0], "the map: no player start; add a point of class player");
    assert!(text(&output.stderr).starts_with("农场.tmx: the map: no player start"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn json_is_printed_for_a_missing_file() {
    let output = run(&folder_with(""), "check --json missing.tmx");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["walls"], json!([]));
    assert!(report["problems"][0].as_str().unwrap().contains("cannot read"));
    assert!(text(&output.stderr).starts_with("missing.tmx: "));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn play_refuses_a_map_with_problems() {
    let output = run(&folder_with(WALL), "play 农场.tmx --headless --for 1s");
    assert!(text(&output.stderr).contains("no player start"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn play_shows_the_map_that_it_is_given() {
    let frames = |objects: &str| {
        let folder = folder_with(objects);
        fs::write(folder.path().join("start.txt"), "1s tap select\n").unwrap();
        let flags = "--headless --device basic --for 3s --script start.txt --report report.json";
        let output = run(&folder, &format!("play 农场.tmx {flags}"));
        assert_eq!(output.status.code(), Some(0), "{}", text(&output.stderr));
        let report = fs::read(folder.path().join("report.json")).unwrap();
        serde_json::from_slice::<Value>(&report).unwrap()["frames_hash"].clone()
    };
    assert_eq!(frames(CAST), frames(CAST));
    assert_ne!(frames(CAST), frames(&format!("{CAST}{WALL}")));
}

#[test]
fn play_hands_the_game_a_copy_of_the_users_save_for_its_settings() {
    let folder = folder_with(CAST);
    let save = include_bytes!("../../../../tests/fixtures/0.1/tank-save.dat");
    let own = folder.path().join("data/files/tank");
    fs::create_dir_all(&own).unwrap();
    fs::write(own.join("save-1.dat"), save).unwrap();
    let output = run(&folder, "play 农场.tmx --headless --for 2s --record run.aeerec");
    assert!(output.status.success(), "{}", text(&output.stderr));

    let run = aee_tools::recordings::read(&folder.path().join("run.aeerec")).unwrap().replay;
    assert_eq!(run.config.args, ["file=custom.level", "settings=saved"]);
    let copy = run.files.read_all(&Folder::Private("tank".into()), &"save-1.dat".parse().unwrap());
    assert_eq!(copy.unwrap(), save);
    assert_eq!(fs::read(own.join("save-1.dat")).unwrap(), save);
    assert_eq!(fs::read_dir(own).unwrap().count(), 1);
}

#[test]
fn it_tells_its_version_and_refuses_bad_usage() {
    let folder = folder_with("");
    let version = format!("tank-level {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(text(&run(&folder, "--version").stdout), version);
    assert_eq!(run(&folder, "check").status.code(), Some(2));
}
