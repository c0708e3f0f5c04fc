//! The game linked into a handset, and ways to bring it to a known point.

use std::sync::LazyLock;

use aee_test::{Key, Millis, Package, Phone, PhoneBuilder, Profile};
use tank_level_format::{self as format, Enemy, EnemyKind, Heading, Level};

use crate::campaign::linked_game;

pub const LOADING: Millis = Millis::seconds(5);
/// One event paints the screen, and the next a dialog over it.
pub const PAINTING: Millis = Millis(2);

pub static GAME: LazyLock<Package> = LazyLock::new(|| linked_game("."));

pub fn game() -> PhoneBuilder {
    Phone::with(&GAME).profile(Profile::BASIC)
}

/// Taps keys, with time for a frame after each.
pub fn tap(phone: &mut Phone, keys: &[Key]) {
    for &key in keys {
        phone.tap(key).wait(PAINTING);
    }
}

/// From the title to the first frame of play.
pub fn play(phone: &mut Phone, level: u32) {
    tap(phone, &[Key::Select; 2]);
    phone.wait_for_log(&format!("level {level} started"), LOADING).wait(Millis(1));
}

pub fn playing() -> Phone {
    let mut phone = game().start();
    play(&mut phone, 1);
    phone
}

/// Drives into range of level 1's first guard.
pub fn close_in(phone: &mut Phone) {
    phone.hold(Key::Up, Millis(1800)).hold(Key::Left, Millis(300)).hold(Key::Up, Millis(400));
}

/// Some way into level 1, with a guard hurt and shells in the air.
pub fn in_a_fight() -> Phone {
    let mut phone = playing();
    close_in(&mut phone);
    phone.hold(Key::Select, Millis(620));
    phone
}

/// Lets time pass, and answers how many frames were shown.
pub fn frames_in(phone: &mut Phone, millis: u64) -> u64 {
    let before = phone.report().frames;
    phone.wait(Millis(millis)).report().frames - before
}

/// At the first frame of a level of one enemy, at an offset from the player.
pub fn duel(profile: Profile, kind: EnemyKind, (right, down): (i16, i16)) -> Phone {
    let position = format::Point::new(300 + right, 300 + down);
    let enemy = Enemy { kind, position, heading: Heading(0), patrol: vec![], delay_seconds: 0 };
    let level = Level {
        size: format::Point::new(600, 600),
        start: format::Point::new(300, 300),
        enemies: vec![enemy],
        ..Level::default()
    };
    on_level(profile, &level)
}

/// At the first frame of a level, which the log calls Duel.
pub fn on_level(profile: Profile, level: &Level) -> Phone {
    let mut phone =
        game().profile(profile).file("Duel", &level.to_bytes()).arg("file=Duel").start();
    phone.wait_for_log("level Duel started", LOADING).wait(Millis(1));
    phone
}
