//! Add-ons, wherever packages go.

use aee_runtime::{Manifest, Package, Resources};
use aee_session::Recording;

use crate::export::{bundle, packages};
use crate::sandpit::{Sandpit, on};

const HEADLESS: &str = "--headless --for 1s";

/// Logs its start arguments and its add-ons, and paints the colour that `caves` holds.
fn game() -> Package {
    let imports = r#"
        (import "aee" "read_args" (func $args (param i32 i32) (result i64)))
        (import "aee" "list_add_ons" (func $list (param i32 i32) (result i64)))
        (import "aee" "read_add_on" (func $read (param i32 i32 i32 i32 i32 i32) (result i64)))
        (import "aee" "write_log" (func $log (param i32 i32 i32) (result i64)))
        (import "aee" "fill_rect" (func $fill (param i32 i32 i32 i32 i32) (result i64)))
        (import "aee" "update_screen" (func $update (result i64)))
        (data (i32.const 0) "cavescolour")"#;
    let log = |call| {
        format!(
            "(drop (call $log (i32.const 3) (i32.const 64)
                (i32.wrap_i64 (call {call} (i32.const 64) (i32.const 64)))))"
        )
    };
    let paint = "(drop (call $read (i32.const 0) (i32.const 5) (i32.const 0) (i32.const 11)
            (i32.const 32) (i32.const 2)))
        (drop (call $fill (i32.const 0) (i32.const 0) (i32.const 9) (i32.const 9)
            (i32.load (i32.const 32))))
        (drop (call $update))";
    aee_end_to_end::guest(imports, &on(0, &(log("$args") + &log("$list") + paint)))
}

fn write_add_on(pit: &Sandpit, name: &str, for_package: &str) {
    let mut manifest = Manifest::add_on(name, for_package);
    manifest.add_on.as_mut().unwrap().args.push("opened".into());
    let add_on = Package::add_on(manifest, Resources::from([("colour".into(), vec![7, 7])]));
    pit.write(&format!("{name}.aee"), add_on.unwrap().to_bytes().unwrap());
}

/// `game` and its add-on `woods` are installed, and `caves.aee` is only a file.
pub fn sandpit() -> Sandpit {
    let pit = Sandpit::new();
    pit.package("game", &game()).run("install game.aee").expect(0, &[]);
    write_add_on(&pit, "caves", "game");
    write_add_on(&pit, "woods", "game");
    pit.run("install woods.aee").expect(0, &["Installed woods 0.1.0, an add-on for game"]);
    pit
}

/// The start arguments and the add-ons that the game saw.
#[track_caller]
fn seen(pit: &Sandpit, words: &str) -> [String; 2] {
    pit.run(&format!("run {words} {HEADLESS} --report report.json")).expect(0, &[]);
    let log = &pit.json("report.json")["log"];
    [0, 1].map(|line| log[line].as_str().unwrap().replace('\0', ";"))
}

#[test]
fn an_add_on_starts_its_applet_which_sees_the_installed_ones_too() {
    let pit = sandpit();
    assert_eq!(seen(&pit, "caves.aee --data-dir home/aee --arg x"), ["opened;x;", "caves;woods;"]);
    assert_eq!(seen(&pit, "game --data-dir home/aee"), ["", "woods;"]);
    assert_eq!(seen(&pit, "Woods"), ["opened;", "woods;"]);
    pit.run("uninstall woods").expect(0, &["Uninstalled woods"]);
    assert_eq!(seen(&pit, "game --data-dir home/aee"), ["", ""]);
}

#[test]
fn a_run_without_a_data_folder_takes_only_the_add_ons_that_it_names() {
    let pit = sandpit();
    assert_eq!(seen(&pit, "caves.aee"), ["opened;", "caves;"]);
    assert_eq!(seen(&pit, "game.aee --arg level=1"), ["level=1;", ""]);
    assert_eq!(seen(&pit, "game.aee --arg pack=woods"), ["pack=woods;", "woods;"]);
}

#[test]
fn each_command_says_when_the_applet_is_missing() {
    let pit = sandpit();
    pit.run("list").expect(0, &["woods            0.1.0    installed  add-on for game\n"]);
    pit.run("uninstall game").expect(0, &[]);
    pit.run("list").expect(0, &["add-on for game, which is not installed"]);
    let missing = "is an add-on for game, and no such applet is installed";
    for words in ["install caves.aee", "run caves.aee --headless", "export caves.aee"] {
        pit.run(words).expect(2, &["caves.aee: caves", missing]);
    }
    pit.run("run woods --headless").expect(2, &[missing]);
}

#[test]
fn an_add_on_replaces_only_an_earlier_version_of_itself() {
    let pit = sandpit();
    pit.run("install woods.aee").expect(0, &["in place of 0.1.0"]);
    for name in ["game", "path-lab", "snake", "woods", "launcher"] {
        write_add_on(&pit, name, "tank");
        pit.run(&format!("install {name}.aee")).expect(2, &[&format!("{name} is taken")]);
    }
    pit.package("woods", &game()).run("install woods.aee").expect(2, &["woods is taken"]);
}

#[test]
fn the_launcher_looks_the_same_with_an_add_on() {
    let pit = sandpit();
    let frames = || {
        let words = format!("run launcher --data-dir home/aee {HEADLESS} --report report.json");
        pit.run(&words).expect(0, &[]);
        pit.json("report.json")["frames_hash"].clone()
    };
    let with_add_on = frames();
    pit.run("uninstall woods").expect(0, &[]);
    assert_eq!(frames(), with_add_on);
}

#[test]
fn a_recording_holds_the_add_ons_of_the_applets_that_ran() {
    let pit = sandpit();
    write_add_on(&pit, "private", "tank");
    pit.run("install private.aee").expect(0, &[]);
    let words = format!("run caves.aee --data-dir home/aee {HEADLESS} --record run.aeerec");
    pit.run(&words).expect(0, &[]);
    let bytes = pit.read("run.aeerec");
    Sandpit::new().write("run.aeerec", &bytes).run("replay run.aeerec").expect(0, &[]);
    pit.run("replay run.aeerec").expect(0, &[]);
    pit.run("replay run.aeerec --applet caves.aee").expect(2, &["caves is an add-on"]);

    let mut held = Recording::from_bytes(&bytes).unwrap().replay.config.packages;
    held.retain(|package| package.resources().contains_key("colour"));
    assert_eq!(format!("{held:?}"), "[Package(caves, add-on), Package(woods, add-on)]");
}

#[test]
fn a_page_holds_the_applet_and_the_add_on_that_was_asked_for() {
    let pit = sandpit();
    pit.run("export caves.aee --arg x").expect(0, &["caves.html"]);
    assert_eq!(packages(&pit, "caves.html"), ["caves", "game"]);
    let page = bundle(&pit, "caves.html");
    assert_eq!(page.config().unwrap().package().unwrap().manifest().name, "game");
    assert_eq!(page.config().unwrap().args, ["opened", "x"]);

    pit.run("export game").expect(0, &[]);
    assert_eq!(packages(&pit, "game.html"), ["game"]);
    pit.run("export game --arg pack=woods").expect(0, &[]);
    assert_eq!(packages(&pit, "game.html"), ["game", "woods"]);
}
