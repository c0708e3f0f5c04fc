use aee_end_to_end::drills;
use aee_runtime::{Picture, Profile};
use aee_sdk::{Color, Millis, Point};
use aee_test::Phone;

use super::{drill, passed, phone_for, said};

fn band(screen: &Picture, top: usize) -> Vec<Color> {
    screen.pixels().skip(top * 120).take(14 * 120).collect()
}

#[test]
fn what_is_drawn_or_written_to_the_screens_pixels_is_shown() {
    for (name, red) in [("display", (5, 0)), ("bitmaps", (50, 0)), ("graphics", (9, 9))] {
        assert_eq!(
            drill(name).screen().pixel(Point::new(red.0, red.1)),
            Some(Color::RED),
            "{name}"
        );
    }
}

#[test]
fn bytes_are_latin_1_or_on_a_chinese_handset_gb2312() {
    let [english, chinese] =
        ["en", "zh"].map(|tag| passed(phone_for("text").language(tag)).screen().clone());
    let wide = band(&english, 20);
    assert!(wide.contains(&Color::BLACK) && band(&english, 0) == band(&chinese, 0));
    assert!([20, 40, 60].iter().all(|top| band(&chinese, *top) == wide));
    assert!(band(&english, 40) != wide && band(&english, 40) == band(&english, 60));
}

#[test]
fn a_picture_from_a_stream_is_announced_and_animated() {
    let mut phone = drill("images");
    let shown =
        |phone: &mut Phone| phone.wait(Millis(100)).screen().pixel(Point::new(100, 100)).unwrap();
    assert_eq!([(); 3].map(|()| shown(&mut phone)), [Color::RED, Color::GREEN, Color::RED]);
    assert_eq!(said(&phone), ["decoded 2x2, error 0"]);
}

#[test]
#[ignore = "needs clang and lld"]
fn the_source_builds_into_a_module_that_behaves_as_the_one_kept() {
    let folder = tempfile::tempdir().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/brew/build.sh");
    assert!(
        std::process::Command::new("sh").arg(script).arg(folder.path()).status().unwrap().success()
    );
    let built = drills::package(&std::fs::read(folder.path().join("drills.mod")).unwrap());
    for name in ["strings", "numbers", "files", "display", "bitmaps", "graphics", "menu", "entry"] {
        let (fresh, kept) =
            (passed(Phone::with(&built).profile(Profile::BASIC).arg(name)), drill(name));
        assert!(fresh.log() == kept.log() && fresh.screen() == kept.screen(), "{name}");
    }
}
