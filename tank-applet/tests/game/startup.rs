//! Start arguments, and what the game says when it cannot start.

use aee_runtime::Manifest;
use aee_test::{Key, Millis, Package, Phone, Profile};
use tank_applet::internals::{Difficulty, Save, encode};
use tank_level_format::EnemyKind;

use crate::campaign::last_level;
use crate::phones::*;
use crate::saves::SAVE;

#[test]
fn the_autopilot_exits_after_its_level_and_leaves_the_save_alone() {
    let mut phone = game().file(SAVE, b"mine").arg("autopilot").arg("level=3").start();
    assert_eq!(phone.wait(Millis::seconds(180)).log(), ["level 3 started", "level 3 cleared"]);
    assert!(!phone.is_open() && phone.now() > Millis::seconds(10));
    assert_eq!((phone.file(SAVE), phone.file("save-2.dat")), (Some(b"mine".to_vec()), None));
}

#[test]
fn leaving_a_run_that_saves_nothing_exits_instead_of_offering_the_campaign() {
    let mut phone = duel(Profile::BASIC, EnemyKind::Guard, (0, -200));
    tap(&mut phone, &[Key::Clr, Key::Clr]);
    assert!(!phone.is_open());
}

#[test]
fn a_bad_argument_is_named_and_the_game_does_not_start() {
    let levels = format!("1 to {}", last_level());
    for (argument, allowed) in [
        ("level=0", levels.as_str()),
        ("level=99", &levels),
        ("level", &levels),
        ("enemies=-1", "1 to 128"),
        ("enemies=99999999999", "1 to 128"),
        ("slicing=maybe", "on or off"),
        ("difficulty=brutal", "easy, normal or hard"),
        ("mode=", "survival"),
        ("pack=", "an installed pack"),
        ("file=", "a compiled level"),
        ("关卡=1", "level=N, file=NAME, enemies=N, autopilot or slicing=off"),
    ] {
        let phone = game().arg(argument).start();
        assert!(
            phone.log()[0].contains(argument) && phone.log()[0].contains(allowed),
            "{:?}",
            phone.log()
        );
        assert!(!phone.is_open());
    }
}

#[test]
fn a_level_file_that_is_missing_or_damaged_is_named() {
    for (name, error) in [("gone", "cannot read \"gone\""), ("junk", "cannot load level junk")] {
        let phone = game().file("junk", b"TANK\x01\xff").arg(&format!("file={name}")).start();
        assert!(phone.log()[0].starts_with(error) && !phone.is_open(), "{:?}", phone.log());
    }
}

#[test]
fn the_difficulty_can_be_given_or_taken_from_the_save_which_is_left_alone() {
    let mut hard = Save::default();
    hard.settings.difficulty = Difficulty::Hard;
    let hard = encode(&hard).unwrap();
    let first_frame = |arguments: &[&str]| {
        let mut phone =
            arguments.iter().fold(game().file(SAVE, &hard), |phone, arg| phone.arg(arg)).start();
        let screen =
            phone.wait_for_log("level 1 started", LOADING).wait(Millis(1)).screen().clone();
        assert_eq!(phone.tap(Key::End).file(SAVE).as_ref(), Some(&hard));
        screen
    };
    let [easy, normal, hard] =
        ["difficulty=Easy", "difficulty=normal", "difficulty=hard"].map(|arg| first_frame(&[arg]));
    assert!(easy != normal && normal != hard);
    assert!(
        first_frame(&["level=1"]) == normal && first_frame(&["level=1", "settings=saved"]) == hard
    );
}

#[test]
fn a_briefing_can_be_made_to_wait() {
    let mut phone = game().arg("level=2").arg("briefing=wait").start();
    assert!(phone.wait(Millis::seconds(20)).log().is_empty());
    phone.tap(Key::Select).assert_logged("level 2 started");
}

#[test]
fn missing_art_is_named() {
    let mut resources = GAME.resources().clone();
    resources.remove("small/guard.png");
    let package = Package::linked(Manifest::new("tank"), resources, tank_applet::MODULE).unwrap();
    let mut phone = Phone::with(&package).profile(Profile::BASIC).arg("level=1").start();
    assert!(phone.wait(LOADING).log()[0].starts_with("cannot load small/guard.png"));
    assert!(!phone.is_open());
}
