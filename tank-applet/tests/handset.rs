//! The game as a player meets it: linked into a handset, and worked through the keypad.

mod common;

use std::collections::HashSet;
use std::fs;
use std::sync::LazyLock;

use aee_runtime::{Manifest, Outcome};
use aee_test::{Color, Input, Key, Millis, Package, Phone, PhoneBuilder, Picture, Point, Profile};
use common::saves::{SAVE, save_before_the_win};
use tank_applet::internals::LevelNumber;
use tank_level_format::{self as format, Enemy, EnemyKind, Heading, Level};

const LOADING: Millis = Millis::seconds(5);
/// One event paints the screen, and the next a dialog over it.
const PAINTING: Millis = Millis(2);

static GAME: LazyLock<Package> = LazyLock::new(|| aee_test::linked(".", tank_applet::MODULE));

fn game() -> PhoneBuilder {
    Phone::with(&GAME).profile(Profile::BASIC)
}

/// Taps keys, with time for a frame after each.
fn tap(phone: &mut Phone, keys: &[Key]) {
    for &key in keys {
        phone.tap(key).wait(PAINTING);
    }
}

/// From the title to the first frame of play.
fn play(phone: &mut Phone, level: u32) {
    tap(phone, &[Key::Select; 2]);
    phone.wait_for_log(&format!("level {level} started"), LOADING).wait(Millis(1));
}

fn playing() -> Phone {
    let mut phone = game().start();
    play(&mut phone, 1);
    phone
}

/// Drives into range of level 1's first guard.
fn close_in(phone: &mut Phone) {
    phone.hold(Key::Up, Millis(1800)).hold(Key::Left, Millis(300)).hold(Key::Up, Millis(400));
}

/// Lets time pass, and answers how many frames were shown.
fn frames_in(phone: &mut Phone, millis: u64) -> u64 {
    let before = phone.report().frames;
    phone.wait(Millis(millis)).report().frames - before
}

/// The screen a while after some input at the start of level 1.
fn screen_after(inputs: &[Input], millis: u64) -> Picture {
    let mut phone = playing();
    inputs.iter().for_each(|&input| _ = phone.input(input));
    phone.wait(Millis(millis)).screen().clone()
}

/// At the first frame of a level of one enemy, at an offset from the player.
fn duel(profile: Profile, kind: EnemyKind, (right, down): (i16, i16)) -> Phone {
    let position = format::Point::new(300 + right, 300 + down);
    let enemy = Enemy { kind, position, heading: Heading(0), patrol: vec![], delay_seconds: 0 };
    let level = Level {
        size: format::Point::new(600, 600),
        start: format::Point::new(300, 300),
        enemies: vec![enemy],
        ..Level::default()
    };
    let mut phone =
        game().profile(profile).file("Duel", &level.to_bytes()).arg("file=Duel").start();
    phone.wait_for_log("level Duel started", LOADING).wait(Millis(1));
    phone
}

#[test]
fn ticks_come_exactly_thirty_times_a_second() {
    let mut phone = playing();
    assert_eq!([1001, 1000, 1000].map(|millis| frames_in(&mut phone, millis)), [30; 3]);
}

#[test]
fn a_tap_inside_one_tick_acts_in_the_next_frame_and_digits_do_the_same() {
    let untouched = screen_after(&[], 35);
    let arrows = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Select];
    for (arrow, digit) in
        arrows.into_iter().zip([Key::Num2, Key::Num8, Key::Num4, Key::Num6, Key::Num5])
    {
        let tapped = screen_after(&[Input::Tap(arrow)], 35);
        assert!(tapped != untouched, "{arrow:?} does nothing");
        assert!(tapped == screen_after(&[Input::Tap(digit)], 35), "{digit:?} is not {arrow:?}");
    }
    for key in [Key::Star, Key::Pound, Key::Clr] {
        assert!(screen_after(&[Input::Tap(key)], 35) != untouched, "{key:?} does nothing");
    }
}

#[test]
fn the_other_control_scheme_is_a_setting_and_also_acts_in_the_next_frame() {
    let pointing = |keys: &[Key]| {
        let mut phone = game().start();
        tap(&mut phone, &[Key::Up, Key::Select, Key::Down, Key::Select]);
        play(phone.restart(), 1);
        keys.iter().for_each(|&key| _ = phone.tap(key));
        phone.wait(Millis(35)).screen().clone()
    };
    for key in [Key::Up, Key::Down, Key::Left, Key::Right, Key::Num1, Key::Num9] {
        assert!(pointing(&[key]) != pointing(&[]), "{key:?} does nothing");
    }
    assert!(pointing(&[Key::Down]) != screen_after(&[Input::Tap(Key::Down)], 35));
}

#[test]
fn a_held_key_keeps_acting() {
    for key in [Key::Up, Key::Left, Key::Select] {
        let [held, tapped] =
            [Input::Press(key), Input::Tap(key)].map(|input| screen_after(&[input], 1000));
        assert!(held != tapped, "{key:?}");
    }
}

#[test]
fn no_key_is_stuck_after_mashing() {
    let keys = [Key::Up, Key::Num2, Key::Down, Key::Left, Key::Right, Key::Select];
    let mashed = [keys.map(Input::Press), keys.map(Input::Release)].concat();
    let last_of_each = [Key::Down, Key::Right, Key::Select].map(Input::Tap);
    assert!(screen_after(&mashed, 1500) == screen_after(&last_of_each, 1500));
}

#[test]
fn clr_pauses_then_goes_back_and_exits_only_from_the_title() {
    let mut phone = playing();
    phone.press(Key::Clr).wait(PAINTING);
    assert_eq!(frames_in(&mut phone, 3000), 0, "holding CLR only pauses, and a pause is still");
    phone.release(Key::Clr).tap(Key::Clr);
    assert!(frames_in(&mut phone, 100) > 1, "the title moves");
    tap(&mut phone, &[Key::Left, Key::Select]);
    assert_eq!(frames_in(&mut phone, 1000), 0, "the help is still");
    assert!(phone.tap(Key::Clr).is_open());
    assert!(!phone.tap(Key::Clr).is_open());
}

#[test]
fn select_starts_the_first_level_however_fast_it_is_pressed() {
    for gap in [0, 1, 500, 6000] {
        let mut phone = game().start();
        (0..4).for_each(|_| _ = phone.wait(Millis(gap)).tap(Key::Select));
        phone.wait(LOADING).assert_logged("level 1 started");
    }
}

#[test]
fn the_title_plays_a_demo_that_leaves_no_trace() {
    let mut phone = game().start();
    let sky = phone.wait(Millis::seconds(1)).screen().pixel(Point::new(0, 60));
    assert_ne!(phone.wait(Millis::seconds(9)).screen().pixel(Point::new(0, 60)), sky);
    phone.wait(Millis::seconds(60));
    assert!(phone.log().is_empty() && phone.file(SAVE).is_none());
}

#[test]
fn a_sniper_beyond_the_screen_is_marked_at_its_edge_before_it_fires() {
    const WARNING: Color = Color::hex(0xF02828);
    let marked = |phone: &Phone, xs: std::ops::Range<i32>, ys: std::ops::Range<i32>| {
        xs.flat_map(|x| ys.clone().map(move |y| Point::new(x, y)))
            .filter(|&at| phone.screen().pixel(at) == Some(WARNING))
            .count()
    };
    for (offset, xs, ys) in [
        ((100, 0), 106..120, 60..90),
        ((-100, 0), 0..14, 60..90),
        ((0, -100), 50..70, 14..30),
        ((0, 100), 50..70, 146..160),
    ] {
        let mut phone = duel(Profile::BASIC, EnemyKind::Sniper, offset);
        let mut warned = 0;
        while !phone.wait(Millis(33)).is_vibrating() {
            assert!(phone.now() < Millis::seconds(10), "it never hits");
            warned += u32::from(marked(&phone, xs.clone(), ys.clone()) > 20);
        }
        assert!((9..=12).contains(&warned), "from {offset:?}, it warns for {warned} frames");
    }
}

#[test]
fn a_fight_is_heard_and_felt_unless_the_settings_say_not() {
    let is_loud = |samples: Vec<i16>| samples.iter().any(|&sample| sample != 0);
    let fight = |phone: &mut Phone| {
        play(phone, 1);
        close_in(phone);
        let felt = (0..400).any(|_| phone.wait(Millis(33)).is_vibrating());
        (is_loud(phone.press(Key::Select).listen(Millis(500))), felt)
    };
    let mut phone = game().start();
    assert!(is_loud(phone.listen(Millis(500))), "the title has a tune");
    assert_eq!(fight(&mut phone), (true, true));

    let mut phone = game().start();
    let both_off = [Key::Up, Key::Select, Key::Up, Key::Up, Key::Select, Key::Up, Key::Select];
    tap(&mut phone, &both_off);
    assert!(!is_loud(phone.restart().listen(Millis(500))));
    assert_eq!(fight(&mut phone), (false, false));
}

#[test]
fn the_game_speaks_the_handsets_language_until_another_is_set() {
    let title = |phone: &mut Phone| phone.wait(Millis(100)).screen().clone();
    let [english, chinese, french] =
        ["en", "zh-CN", "fr"].map(|language| title(&mut game().language(language).start()));
    assert!(english != chinese && english == french);

    let mut phone = game().start();
    tap(&mut phone, &[Key::Up, Key::Select, Key::Up, Key::Select]);
    assert!(title(phone.restart()) == chinese);
}

/// Some way into level 1, with a guard hurt and shells in the air.
fn in_a_fight() -> Phone {
    let mut phone = playing();
    close_in(&mut phone);
    phone.hold(Key::Select, Millis(620));
    phone
}

/// The whole state of play, once the fight has gone on for a while.
fn fought_on(phone: &mut Phone) -> Vec<u8> {
    phone.hold(Key::Up, Millis(2500)).tap(Key::End).file(SAVE).unwrap()
}

#[test]
fn a_call_pauses_the_game_and_loses_nothing() {
    let mut paused = in_a_fight();
    tap(&mut paused, &[Key::Clr]);

    let mut phone = in_a_fight();
    let events = phone.call().report().events;
    assert_eq!(phone.wait(Millis(5000)).report().events, events, "timers run on during the call");
    assert!(phone.hang_up().wait(Millis(1000)).screen() == paused.screen());
    tap(&mut phone, &[Key::Select]);
    tap(&mut paused, &[Key::Select]);
    assert!(fought_on(&mut phone) == fought_on(&mut paused));
}

#[test]
fn end_in_mid_level_loses_nothing_even_during_a_call() {
    let mut unbroken = in_a_fight();
    tap(&mut unbroken, &[Key::Clr, Key::Select]);
    let expected = fought_on(&mut unbroken);
    for inputs in [&[Input::Tap(Key::End)][..], &[Input::Call]] {
        let mut phone = in_a_fight();
        inputs.iter().for_each(|&input| _ = phone.input(input));
        play(phone.restart(), 1);
        assert!(fought_on(&mut phone) == expected, "{inputs:?}");
    }
    assert!(fought_on(&mut playing()) != expected);
}

#[test]
fn a_call_during_loading_only_delays_the_level() {
    let mut phone = game().arg("level=2").start();
    assert!(phone.wait(Millis(10)).call().wait(Millis(5000)).log().is_empty());
    phone.hang_up().wait_for_log("level 2 started", LOADING);
}

#[test]
fn a_save_that_cannot_be_read_is_reported_and_set_aside() {
    let good = in_a_fight().tap(Key::End).file(SAVE).unwrap();
    let with_byte = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    for (bad, report) in [
        (vec![], "is damaged"),
        (good[..good.len() - 1].to_vec(), "is damaged"),
        (with_byte(40, !good[40]), "is damaged"),
        (with_byte(4, 2), "has format 2, and this game reads format 1"),
    ] {
        let mut phone = game().file(SAVE, &bad).start();
        phone.wait(PAINTING).assert_logged(&format!("{SAVE} {report}"));
        assert_eq!(frames_in(&mut phone, 1000), 0, "a notice covers the title");
        tap(&mut phone, &[Key::Select]);
        play(&mut phone, 1);
        phone.restart();
        assert!(phone.log().is_empty(), "it is reported once");
        assert_eq!(phone.file(SAVE), Some(bad));
        assert!(phone.file("save-2.dat").is_some());
    }
}

#[test]
fn full_storage_is_reported_and_the_save_catches_up_once_there_is_room() {
    let mut phone = in_a_fight();
    phone.fill_storage().tap(Key::Clr).wait(Millis(100)).assert_logged("progress is not saved");
    assert!(phone.file(SAVE).is_none());
    phone.input(Input::StorageFree).tap(Key::End);
    assert_eq!(phone.file(SAVE), in_a_fight().tap(Key::End).file(SAVE));
}

#[test]
fn a_save_of_version_0_1_still_opens() {
    const SNAPSHOT_AT: usize = 62;
    let saved = fs::read("../tests/fixtures/0.1/tank-save.dat").unwrap();
    let mut phone = game().file(SAVE, &saved).start();
    tap(&mut phone, &[Key::Up, Key::Select, Key::Right]);
    assert!(phone.file(SAVE).unwrap() != saved);
    tap(&mut phone, &[Key::Left]);
    assert!(
        phone.file(SAVE).unwrap() == saved,
        "with the setting put back, it is written as it was"
    );
    play(phone.restart(), 15);
    assert_eq!(phone.log(), ["level 15 started"]);

    // The game drops the state of play if level 15 has been edited, so this reads it directly.
    let mut world = common::loaded(common::field_with(vec![], vec![]));
    world.restore(&saved[SNAPSHOT_AT..]).unwrap();
    assert_eq!((world.tally.score, world.tally.lives, world.enemies_left()), (33_200, 4, 8));
}

#[test]
fn a_locked_level_cannot_be_chosen() {
    let mut phone = game().start();
    tap(&mut phone, &[Key::Down, Key::Select, Key::Right, Key::Select, Key::Select]);
    assert!(phone.wait(LOADING).log().is_empty());
    tap(&mut phone, &[Key::Left]);
    play(&mut phone, 1);
}

#[test]
fn choosing_a_level_ends_the_game_in_progress_only_once_play_begins() {
    let saved = in_a_fight().tap(Key::End).file(SAVE).unwrap();
    let continued_after = |keys: &[Key]| {
        let mut phone = game().file(SAVE, &saved).start();
        keys.iter().for_each(|&key| _ = phone.tap(key).wait(Millis(1000)));
        play(&mut phone, 1);
        fought_on(&mut phone)
    };
    let expected = continued_after(&[]);
    assert!(continued_after(&[Key::Down, Key::Select, Key::Select, Key::Clr]) == expected);
    assert!(continued_after(&[Key::Down, Key::Select]) != expected);
}

#[test]
fn the_results_wait_until_the_player_stops_firing() {
    let mut phone = duel(Profile::STANDARD, EnemyKind::Heavy, (0, -40));
    phone.wait_for_log("level Duel lost", Millis::seconds(60));
    (0..20).for_each(|_| _ = phone.tap(Key::Select).wait(Millis(250)));
    assert_eq!(phone.log().last().unwrap(), "level Duel lost");
    phone.wait(Millis(500)).tap(Key::Select).wait_for_log("level Duel started", LOADING);
}

#[test]
fn leaving_a_run_that_saves_nothing_exits_instead_of_offering_the_campaign() {
    let mut phone = duel(Profile::BASIC, EnemyKind::Guard, (0, -200));
    tap(&mut phone, &[Key::Clr, Key::Clr]);
    assert!(!phone.is_open());
}

#[test]
fn the_map_does_not_hide_an_enemy() {
    let corner = |offset| {
        let phone = duel(Profile::BASIC, EnemyKind::Guard, offset);
        let pixels = (96..116).flat_map(|x| (18..36).map(move |y| Point::new(x, y)));
        pixels.filter_map(|at| Some(phone.screen().pixel(at)?.0)).collect::<HashSet<_>>().len()
    };
    assert!(corner((46, -60)) > corner((0, 200)) + 4, "a tank has more colours than a map");
}

#[test]
fn a_win_is_saved_at_once_and_leads_on_to_the_next_level() {
    let winning = || {
        let mut phone = game().file(SAVE, &save_before_the_win(LevelNumber::FIRST)).start();
        play(&mut phone, 1);
        phone.wait_for_log("level 1 cleared", Millis(40));
        phone
    };
    play(winning().wait(Millis(2000)), 2);
    play(game().file(SAVE, &winning().file(SAVE).unwrap()).start().wait(Millis(1)), 2);
}

#[test]
fn the_last_win_takes_a_name_for_its_score_and_shows_the_ending() {
    let mut phone = game().file(SAVE, &save_before_the_win(LevelNumber::LAST)).start();
    play(&mut phone, LevelNumber::LAST.into());
    phone.wait(Millis(2000));
    tap(&mut phone, &[Key::Select, Key::Num9, Key::Num3, Key::Num7, Key::Select, Key::Clr]);
    let saved = String::from_utf8_lossy(&phone.file(SAVE).unwrap()).to_lowercase();
    assert_eq!(saved.matches("wdp").count(), 2, "once on the score, and once for the next time");
    tap(&mut phone, &[Key::Select]);
    assert_eq!(frames_in(&mut phone, 1001), 30);
    tap(&mut phone, &[Key::Select]);
    play(&mut phone, 1);
}

#[test]
fn a_lost_level_shows_still_results_and_can_be_tried_again() {
    let mut phone = duel(Profile::STANDARD, EnemyKind::Heavy, (0, -40));
    phone.wait_for_log("level Duel lost", Millis::seconds(60)).wait(Millis(2000));
    assert_eq!(frames_in(&mut phone, 2000), 0);
    phone.tap(Key::Select).wait_for_log("level Duel started", LOADING);
}

#[test]
fn the_autopilot_exits_after_its_level_and_leaves_the_save_alone() {
    let mut phone = game().file(SAVE, b"mine").arg("autopilot").arg("level=3").start();
    assert_eq!(phone.wait(Millis::seconds(180)).log(), ["level 3 started", "level 3 cleared"]);
    assert!(!phone.is_open() && phone.now() > Millis::seconds(10));
    assert_eq!((phone.file(SAVE), phone.file("save-2.dat")), (Some(b"mine".to_vec()), None));
}

#[test]
fn a_screen_of_any_size_shows_the_menus_and_the_game() {
    for (width, height) in [(16, 16), (96, 65), (320, 240), (16, 1024), (1024, 16), (480, 800)] {
        let profile = Profile::from_toml(&format!("width = {width}\nheight = {height}")).unwrap();
        let mut phone = game().profile(profile).start();
        for _ in 0..4 {
            tap(&mut phone, &[Key::Right, Key::Select, Key::Down, Key::Clr]);
        }
        tap(&mut phone, &[Key::Right]);
        play(&mut phone, 1);
        phone.tap(Key::Star).hold(Key::Up, Millis(300)).tap(Key::Clr).wait(Millis(1));
        assert_eq!(phone.report().outcome(), Outcome::Ok);
    }
}

#[test]
fn a_bad_argument_is_named_and_the_game_does_not_start() {
    let levels = format!("1 to {}", LevelNumber::LAST);
    for (argument, allowed) in [
        ("level=0", levels.as_str()),
        ("level=99", &levels),
        ("level", &levels),
        ("enemies=-1", "1 to 128"),
        ("enemies=99999999999", "1 to 128"),
        ("slicing=maybe", "on or off"),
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
fn missing_art_is_named() {
    let mut resources = GAME.resources().clone();
    resources.remove("small/guard.png");
    let package = Package::linked(Manifest::new("tank"), resources, tank_applet::MODULE).unwrap();
    let mut phone = Phone::with(&package).profile(Profile::BASIC).arg("level=1").start();
    assert!(phone.wait(LOADING).log()[0].starts_with("cannot load small/guard.png"));
    assert!(!phone.is_open());
}
