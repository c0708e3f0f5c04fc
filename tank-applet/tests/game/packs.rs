//! Level packs that are installed as add-ons.

use aee_runtime::Manifest;
use aee_test::{Key, Millis, Package, Phone, PhoneBuilder};
use tank_applet::internals::decode;
use tank_level_format::{Area, Level, Point, Text, pack};

use crate::phones::*;
use crate::saves::SAVE;
use crate::worlds::field_with;

/// Driving ahead for a second clears each of its levels.
fn add_on(name: &str, levels: usize, damaged: Option<&str>) -> Package {
    let exit = Some(Area { min: Point::new(0, 0), max: Point::new(600, 270) });
    let title = Text { english: name.into(), chinese: name.into() };
    let resources =
        pack::resources(title, &vec![Level { exit, ..field_with(vec![], vec![]) }; levels]);
    let spoil = |(name, bytes): (String, Vec<u8>)| {
        let length = if damaged == Some(&name) { 6 } else { bytes.len() };
        (name, bytes[..length].to_vec())
    };
    Package::add_on(Manifest::add_on(name, "tank"), resources.into_iter().map(spoil).collect())
        .unwrap()
}

fn with_packs() -> PhoneBuilder {
    game().install(&add_on("alps", 2, None)).install(&add_on("农场", 3, None))
}

/// From the title to the levels of the pack at this place in the list.
fn open_pack(phone: &mut Phone, place: usize) {
    for key in [&[Key::Down, Key::Select][..], &vec![Key::Down; place], &[Key::Select]].concat() {
        phone.tap(key).wait(Millis(100));
    }
}

fn clear(phone: &mut Phone, level: u32) {
    play(phone, level);
    phone
        .hold(Key::Up, Millis(1000))
        .wait(Millis(2000))
        .assert_logged(&format!("level {level} cleared"));
}

#[test]
fn each_pack_keeps_its_own_progress_apart_from_the_campaigns() {
    let mut phone = with_packs().start();
    open_pack(&mut phone, 1);
    clear(&mut phone, 1);
    clear(&mut phone, 2);
    for (place, level) in [(1, 3), (0, 1)] {
        open_pack(phone.restart(), place);
        play(&mut phone, level);
    }
    assert_eq!(decode(&phone.file(SAVE).unwrap()).unwrap().progress, Default::default());
    play(phone.restart(), 1);
}

#[test]
fn the_list_of_packs_shows_the_stars_won() {
    let mut phone = with_packs().start();
    let list = |phone: &mut Phone| {
        tap(phone.restart(), &[Key::Down, Key::Select]);
        phone.wait(Millis(100)).screen().clone()
    };
    let before = list(&mut phone);
    open_pack(phone.restart(), 0);
    clear(&mut phone, 1);
    assert!(list(&mut phone) != before);
    phone.assert_screen("tests/screens/basic/packs.png");
}

#[test]
fn start_arguments_count_levels_in_the_pack_that_they_name() {
    let mut phone = with_packs().arg("level=2").arg("pack=ALPS").arg("autopilot").start();
    assert_eq!(phone.wait(Millis::seconds(20)).log(), ["level 2 started", "level 2 cleared"]);
    for (arguments, error) in
        [(["pack=alps", "level=3"], "1 to 2"), (["pack=andes", "level=1"], "[\"alps\", ")]
    {
        let phone = with_packs().arg(arguments[0]).arg(arguments[1]).start();
        assert!(phone.log()[0].contains(error) && !phone.is_open(), "{:?}", phone.log());
    }
}

#[test]
fn the_game_can_open_at_a_pack_and_then_saves_its_progress() {
    let mut phone = with_packs().arg("menu=alps").start();
    clear(phone.wait(Millis(100)), 1);
    play(phone.restart().wait(Millis(100)), 2);
}

#[test]
fn a_damaged_pack_is_reported_and_the_game_goes_on() {
    for resource in [pack::INDEX, "1.level"] {
        let mut phone = game().install(&add_on("alps", 2, Some(resource))).start();
        open_pack(&mut phone, 0);
        phone.assert_logged(&format!("cannot load {resource} of the pack alps"));
        assert_eq!(frames_in(&mut phone, 500), 0, "a notice covers the title");
        tap(&mut phone, &[Key::Select]);
        play(&mut phone, 1);
    }
}
