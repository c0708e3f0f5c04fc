use std::path::Path;

use aee_player::{Settings, UserInput, window_size};
use aee_runtime::{Picture, Profile};
use aee_sdk::{Color, Size};

use crate::front::{BLUE, Front, RED, applet, call, down, paint, session, up};

/// Run with `AEE_UPDATE_SCREENS=1` to accept a new look.
#[track_caller]
fn assert_looks_like(front: &Front, name: &str) {
    let canvas = front.player.picture();
    let shown = Picture::from_fn(canvas.size, |at| {
        Color::hex(canvas.pixels[(at.y * canvas.size.width + at.x) as usize])
    });
    let path = Path::new("tests/screens").join(name).with_extension("png");
    if std::env::var_os("AEE_UPDATE_SCREENS").is_some() {
        std::fs::write(&path, shown.to_png().unwrap()).unwrap();
    }
    let expected = Picture::from_png(&std::fs::read(&path).unwrap()).unwrap();
    // The skin is shaded with floating point, which may round a step the other way on another CPU.
    let is_near = |(one, other): (Color, Color)| {
        one.to_rgb().into_iter().zip(other.to_rgb()).all(|(one, other)| one.abs_diff(other) <= 9)
    };
    if shown.size() != expected.size() || !shown.pixels().zip(expected.pixels()).all(is_near) {
        std::fs::write(path.with_extension("new.png"), shown.to_png().unwrap()).unwrap();
        panic!("the window differs from {}; see {name}.new.png beside it", path.display());
    }
}

fn small_window() -> Front {
    let mut front = Front::with(session(&applet(&paint()), Profile::LARGE), "");
    front.take(&[UserInput::Resized(Size::new(530, 400))]);
    front
}

#[test]
fn the_handset_lights_the_keys_that_are_held() {
    let mut front = small_window();
    assert_looks_like(front.tap("C").take(&[down("Up"), down("5")]), "keys-held");
}

#[test]
fn the_menu_and_a_failed_build_cover_the_handset_until_the_next_session() {
    let mut front = small_window();
    assert_looks_like(front.tap("F1"), "menu");
    front.player.show_build_error("error: no such colour\n  Color::REDD\n         ^^^^\x1b".into());
    assert_looks_like(front.take(&[]), "build-error");
    front.player.load(session(&applet(&paint()), Profile::LARGE));
    assert_eq!(front.take(&[]).count(RED), 240 * 320 - 1);
}

#[test]
fn the_screen_is_scaled_by_whole_numbers_with_and_without_the_handset() {
    let mut front = Front::new(&paint());
    let resized = |width, height| vec![UserInput::Resized(Size::new(width, height))];
    let steps = [
        (vec![], 4),
        (resized(901, 707), 3),
        (vec![down("F2"), up("F2")], 4),
        (resized(333, 555), 2),
        (resized(9, 9), 0),
        (resized(0, 0), 0),
        (resized(130, 200), 1),
    ];
    for (inputs, scale) in steps {
        front.take(&inputs);
        let area = scale * scale;
        assert_eq!(
            (front.count(RED), front.count(BLUE)),
            ((120 * 160 - 1) * area, area),
            "{inputs:?}"
        );
    }
}

#[test]
fn full_screen_on_a_common_monitor_gives_a_larger_screen_than_the_window() {
    let mut front = Front::with(session(&applet(&paint()), Profile::LARGE), "");
    assert_eq!(front.take(&[UserInput::Resized(Size::new(1920, 1080))]).count(BLUE), 4);
    assert_eq!(front.tap("V").count(BLUE), 9);
}

#[test]
fn the_first_window_fits_the_desktop() {
    let first_height = |text, room| {
        let mut settings = Settings::parse(text).unwrap();
        settings.room = Some(room);
        window_size(Profile::LARGE.screen(), &settings).height
    };
    let heights = [(1920, 1000), (1366, 688), (3840, 2080), (480, 400)]
        .map(|(width, height)| first_height("", Size::new(width, height)));
    assert_eq!(heights, [796, 398, 1194, 348]);
    let heights = ["scale = 1", "scale = 9"].map(|text| first_height(text, Size::new(1920, 1000)));
    assert_eq!(heights, [398, 796]);
}

#[test]
fn a_still_handset_is_drawn_once_and_a_vibrating_one_until_it_stops() {
    assert_eq!(Front::new(&paint()).second_at(50).pictures_shown, 1);
    assert_eq!(Front::new(&call("vibrate", &[200])).second_at(50).pictures_shown, 10);
}
