//! The programs that `aee export --desktop` writes.

use std::env::consts::{EXE_SUFFIX, OS};
use std::io::ErrorKind;
use std::process::Command;

use aee_end_to_end::pebble;

use crate::desktop::{Desktop, RED, eventually, taps};
use crate::sandpit::{Ran, Sandpit, painter, saver};

const HEADLESS: &str = "--headless --for 1s";

fn file(name: &str) -> String {
    format!("{name}{EXE_SUFFIX}")
}

fn command(pit: &Sandpit, name: &str, words: &str) -> Command {
    pit.command_of(pit.path(file(name)).to_str().unwrap(), words)
}

fn play(pit: &Sandpit, name: &str, words: &str) -> Ran {
    loop {
        match command(pit, name, words).spawn() {
            // A process that another test is starting may still hold the file that this one wrote.
            Err(error) if error.kind() == ErrorKind::ExecutableFileBusy => std::thread::yield_now(),
            child => return Ran::of(child.unwrap()),
        }
    }
}

#[test]
fn a_game_plays_as_its_package_does_with_the_authors_flags_and_then_the_players() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write("tiny.toml", "width = 40\nheight = 30");
    for (authors, players, both) in [
        ("", "", ""),
        ("--device basic --seed 5", "", "--device basic --seed 5"),
        ("--device basic --seed 5", "--seed 6", "--device basic --seed 6"),
        ("--device tiny.toml", "", "--device tiny.toml"),
        ("--device tiny.toml", "--device standard", "--device standard"),
    ] {
        pit.run(&format!("export paint.aee --desktop -o '我的 game' {authors}"))
            .expect(0, &["我的"]);
        pit.run(&format!("run paint.aee {HEADLESS} --report run.json {both}")).expect(0, &[]);
        let elsewhere = Sandpit::new();
        std::fs::rename(pit.path(file("我的 game")), elsewhere.path(file("renamed"))).unwrap();
        // A project of the same name would come first for `aee run`.
        elsewhere.write("paint/Cargo.toml", "").write("paint/aee.toml", "");
        play(&elsewhere, "renamed", &format!("{HEADLESS} --report game.json {players}"))
            .expect(0, &[]);
        assert_eq!(elsewhere.json("game.json"), pit.json("run.json"), "{authors}, {players}");
    }
}

#[test]
fn a_brew_modules_game_plays_as_its_zip_does() {
    let pit = Sandpit::new();
    pit.write("pebble.zip", pebble::zip(pebble::PLAIN));
    pit.run("export pebble.zip --desktop -o game").expect(0, &[]);
    pit.run(&format!("run pebble.zip {HEADLESS} --report run.json")).expect(0, &[]);
    std::fs::remove_file(pit.path("pebble.zip")).unwrap();
    play(&pit, "game", &format!("{HEADLESS} --report game.json")).expect(0, &["start 0 welcome"]);
    assert_eq!(pit.json("game.json"), pit.json("run.json"));
}

#[test]
fn an_add_ons_game_has_its_applet_and_no_other_add_on() {
    let pit = crate::add_ons::sandpit();
    let name = format!("caves-{OS}");
    pit.run("export caves.aee --desktop --arg=-more").expect(0, &[&file(&name)]);
    std::fs::remove_dir_all(pit.path("home")).unwrap();
    let ran = play(&pit, &name, HEADLESS).expect(0, &["opened", "-more", "caves"]);
    assert!(!ran.err.contains("woods"), "{}", ran.err);
}

#[test]
#[cfg_attr(target_os = "macos", ignore = "macOS itself refuses a program that has been changed")]
fn a_damaged_game_says_so_and_one_with_a_signature_after_it_plays() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).run("export paint.aee --desktop -o game").expect(0, &[]);
    let whole = pit.read(&file("game"));
    let bare = std::fs::metadata(env!("CARGO_BIN_EXE_aee")).unwrap().len() as usize;
    let mut changed = whole.clone();
    changed[bare + 100] ^= 1;
    for (bytes, cause) in [
        (&whole[..whole.len() - 1], "part of it is missing"),
        (&whole[..bare], "part of it is missing"),
        (&changed, "its content has changed"),
    ] {
        pit.write(&file("game"), bytes);
        play(&pit, "game", HEADLESS).expect(2, &[&format!("this game is damaged: {cause}")]);
    }
    pit.write(&file("game"), [&whole, &b"signature"[..]].concat());
    play(&pit, "game", HEADLESS).expect(0, &["EVT_TIMER"]);
}

#[test]
fn what_could_not_be_a_game_is_refused_and_nothing_is_written() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write("bad.aee", "text");
    pit.run("export paint.aee --desktop -o paint.aee").expect(2, &["paint.aee: --desktop writes"]);
    pit.run("export bug.aeerec --desktop -o game").expect(2, &["only as a page"]);
    pit.run("export bad.aee --desktop -o game").expect(2, &["bad.aee: it is not"]);
    pit.run("export paint.aee --desktop --class 7 -o game").expect(2, &["no applet of class"]);
    assert!(!pit.path(file("game")).exists());
    std::fs::copy(env!("CARGO_BIN_EXE_aee"), pit.path(file("copy"))).unwrap();
    play(&pit, "copy", "export paint.aee --desktop -o copy").expect(2, &["that is aee itself"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_game_opens_its_window_and_keeps_its_saves_apart() {
    let desktop = Desktop::new();
    desktop.pit.run("export red.aee --desktop -o red").expect(0, &[]);
    let red = command(&desktop.pit, "red", "");
    let mut desktop = desktop.open_with(red);
    eventually("it is drawn", || desktop.count(|pixel| pixel == RED) > 200 * 300);
    desktop.tool("xdotool key Return");
    assert_eq!(desktop.close().1, taps("select"));

    let pit = &desktop.pit;
    pit.package("Saver", &saver()).run("export Saver.aee --desktop -o saver").expect(0, &[]);
    let mut saver = command(pit, "saver", "--for 20ms");
    Ran::of(saver.env("DISPLAY", &desktop.display).spawn().unwrap()).expect(0, &[]);
    pit.run("files list saver --data-dir home/aee/games/saver").expect(0, &["60000  save"]);
    assert!(!pit.path("home/aee/files").exists());
}
