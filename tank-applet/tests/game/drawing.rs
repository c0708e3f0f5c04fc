//! What is on the screen. The reference pictures are in `tests/screens`.

use std::collections::HashSet;

use aee_test::{Color, Key, Millis, Phone, Point, Profile};
use tank_applet::internals::LevelNumber;
use tank_level_format::{EnemyKind, Level, Objective, Point as Spot, PowerUp, PowerUpKind};

use crate::campaign::last_level;
use crate::phones::*;
use crate::saves::{SAVE, save_before_the_win};
use crate::worlds::{field_with, standing};

const GOLD: Color = Color::hex(0xFFC838);
const PANEL: Color = Color::hex(0x222640);

/// Runs a test on the smallest and the largest handset. Its second argument compares the screen
/// with that handset's picture of a name.
fn on_both_handsets(test: impl Fn(Profile, &dyn Fn(&Phone, &str))) {
    for (handset, profile) in [("basic", Profile::BASIC), ("large", Profile::LARGE)] {
        test(profile, &|phone, name| {
            phone.assert_screen(format!("tests/screens/{handset}/{name}.png"));
        });
    }
}

#[test]
fn the_title_and_the_help_match_their_pictures() {
    on_both_handsets(|profile, expect| {
        let mut phone = game().profile(profile).start();
        expect(phone.wait(Millis(500)), "title");
        tap(&mut phone, &[Key::Left, Key::Select]);
        expect(&phone, "help-keys");
        for (turns, page) in
            [(1, "help-fighting"), (5, "help-enemies"), (2, "help-bosses"), (1, "help-objectives")]
        {
            tap(&mut phone, &vec![Key::Right; turns]);
            expect(&phone, page);
        }
    });
}

#[test]
fn a_fight_its_ai_view_and_its_pause_match_their_pictures() {
    on_both_handsets(|profile, expect| {
        let mut phone = game().profile(profile).start();
        play(&mut phone, 1);
        close_in(&mut phone);
        expect(phone.hold(Key::Select, Millis(620)), "fight");
        expect(phone.tap(Key::Star).wait(Millis(70)), "ai-view");
        tap(&mut phone, &[Key::Star, Key::Clr]);
        expect(&phone, "pause");
    });
}

#[test]
fn the_results_match_their_picture() {
    let winning = save_before_the_win(LevelNumber::FIRST);
    on_both_handsets(|profile, expect| {
        let mut phone = game().profile(profile).file(SAVE, &winning).start();
        play(&mut phone, 1);
        expect(phone.wait(Millis(2000)), "results");
        tap(&mut phone, &[Key::Clr, Key::Down, Key::Select, Key::Left]);
        expect(phone.wait(Millis(50)), "levels");
    });
}

#[test]
fn the_title_and_a_briefing_in_chinese_match_their_pictures() {
    let veteran = save_before_the_win(last_level());
    on_both_handsets(|profile, expect| {
        let mut phone = game().profile(profile).language("zh-CN").file(SAVE, &veteran).start();
        expect(phone.wait(Millis(500)), "chinese-title");
        expect(phone.tap(Key::Select).wait(LOADING), "chinese-briefing");
    });
}

fn row(phone: &Phone, y: i32) -> impl Iterator<Item = Color> {
    (0..phone.screen().size().width).filter_map(move |x| phone.screen().pixel(Point::new(x, y)))
}

fn colors(phone: &Phone) -> HashSet<u16> {
    (0..phone.screen().size().height).flat_map(|y| row(phone, y)).map(|color| color.0).collect()
}

/// Sixteen pixels have no room for some parts, and only those checks are left out.
#[test]
fn a_screen_of_any_size_shows_the_menus_and_the_game() {
    const FULL_ARMOUR: Color = Color::hex(0x68E070);
    const MEADOW_TRACK: Color = Color::hex(0x406834);
    for (width, height) in [(16, 16), (96, 65), (320, 240), (16, 1024), (1024, 16), (480, 800)] {
        let size = format!("{width}x{height}");
        let profile = Profile::from_toml(&format!("width = {width}\nheight = {height}")).unwrap();
        let mut phone = game().profile(profile).start();
        tap(&mut phone, &[Key::Right]);
        for page in ["levels", "scores", "settings", "help"] {
            let title = phone.wait(Millis(40)).screen().clone();
            tap(&mut phone, &[Key::Right, Key::Select, Key::Down]);
            let is_gold = |x, y| phone.screen().pixel(Point::new(x, y)) == Some(GOLD);
            let is_ruled = (0..height).any(|y| is_gold(0, y) && is_gold(width - 1, y));
            assert!(is_ruled || height < 20, "{size}: {page} has no rule under its heading");
            assert!(row(&phone, 0).any(|color| color == PANEL), "{size}: {page} has no heading");
            assert!(*phone.screen() != title, "{size}: {page} looks like the title");
            tap(&mut phone, &[Key::Clr]);
        }
        tap(&mut phone, &[Key::Right]);
        play(&mut phone, 1);
        let start = phone.screen().clone();
        let shown = colors(phone.hold(Key::Up, Millis(600)));
        assert!(shown.contains(&FULL_ARMOUR.0) || width < 60, "{size}: no armour in the top bar");
        assert!(shown.contains(&MEADOW_TRACK.0) || height < 60, "{size}: the tank left no tracks");
        assert!(*phone.screen() != start, "{size}: nothing moved");

        let playing = phone.tap(Key::Star).wait(Millis(70)).screen().clone();
        tap(&mut phone, &[Key::Clr]);
        assert!(*phone.screen() != playing, "{size}: the pause does not show");
    }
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
fn an_arrow_in_the_corner_leaves_a_power_ups_icon_in_view() {
    let icon = |base| {
        let mut phone = on_level(
            Profile::BASIC,
            &Level {
                objective: Objective::Defend,
                base: Some(base),
                exit: None,
                power_ups: vec![PowerUp {
                    kind: PowerUpKind::Rapid,
                    position: Spot::new(300, 300),
                }],
                ..field_with(vec![standing(EnemyKind::Guard, 580, 20)], vec![])
            },
        );
        let screen = phone.wait(Millis(100)).screen();
        (0..17)
            .flat_map(|x| (138..160).map(move |y| screen.pixel(Point::new(x, y))))
            .collect::<Vec<_>>()
    };
    assert!(icon(Spot::new(20, 580)) == icon(Spot::new(580, 580)));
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
