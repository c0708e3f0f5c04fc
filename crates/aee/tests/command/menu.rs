//! The menu in the real window, where it meets the disk and the display.

use aee_end_to_end::pebble;
use aee_runtime::Picture;

use crate::desktop::{Desktop, RED, eventually};
use crate::sandpit::source_tree;

/// Presses keys, of which `3*Down` is three.
pub fn press(desktop: &Desktop, keys: &str) {
    for word in keys.split(' ') {
        let (times, key) = word.split_once('*').unwrap_or(("1", word));
        desktop.tool(&format!("xdotool key --repeat {times} {key}"));
    }
}

pub fn wait_for_title(desktop: &Desktop, title: &str) {
    eventually(&format!("the title is {title}"), || desktop.title() == title);
}

fn with_snake() -> Desktop {
    let desktop = Desktop::new();
    let package = std::fs::read(source_tree().join("tests/fixtures/0.1/snake.aee")).unwrap();
    desktop.pit.write("zoo/SNAKE.AEE", package);
    desktop
}

#[test]
#[ignore = "needs Xvfb"]
fn choices_shape_the_window_and_are_saved_among_the_users_comments() {
    let desktop = Desktop::new();
    let before = "# Mine\r\nVolume = 20 # at night\r\n\r\n[keys]\r\n# Left hand\r\nUP = 'z'\r\n";
    desktop.pit.write("data/settings.toml", before);
    let mut desktop = desktop.open("run red.aee --data-dir data");
    press(&desktop, "F1 5*Down Right Down Return Down Return Escape");
    eventually("it shrinks", || desktop.has_size("524x398"));
    press(&desktop, "Down Return");
    eventually("it fills the screen", || desktop.has_size("1400x1100"));
    press(&desktop, "Return");
    eventually("it shrinks again", || desktop.has_size("524x398"));
    press(&desktop, "Down 2*Return i Escape 5*Up Return Down Return");
    eventually("the handset is basic", || desktop.count(|pixel| pixel == RED) == 120 * 160 - 1);
    press(&desktop, "z i");
    assert_eq!(desktop.close().1, "press up, release up");
    let after = "# Mine\r\nVolume = 30 # at night\r\nscale = 1\r\nfull_screen = false\r\n\
        device = \"basic\"\r\n\r\n[keys]\r\n# Left hand\r\nUP = [\"I\"]\r\n";
    assert_eq!(String::from_utf8(desktop.pit.read("data/settings.toml")).unwrap(), after);

    let desktop = desktop.open("run red.aee --data-dir data");
    eventually("it starts so", || desktop.count(|pixel| pixel == RED) == 120 * 160 - 1);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_package_is_played_from_the_list_of_files_and_then_installed() {
    let mut desktop = with_snake().open("run tank --data-dir data");
    wait_for_title(&desktop, "AEE: Invincible Tank");
    // The last folder, and the last file in it.
    let choose = "F1 2*Down Return Up Return Up Return";
    press(&desktop, &format!("{choose} Return"));
    wait_for_title(&desktop, "AEE: snake");
    assert!(!desktop.pit.path("data/packages/snake.aee").exists());
    press(&desktop, &format!("{choose} Down Return"));
    desktop.close().0.expect(0, &["Installed snake"]);
    assert!(desktop.pit.path("data/packages/snake.aee").exists());
}

#[test]
#[ignore = "needs Xvfb"]
fn a_brew_module_is_played_from_the_list_of_files() {
    let desktop = Desktop::new();
    desktop.pit.write("zoo/pebble.zip", pebble::zip(pebble::PLAIN));
    let mut desktop = desktop.open("run tank --data-dir data");
    wait_for_title(&desktop, "AEE: Invincible Tank");
    press(&desktop, "F1 2*Down Return Up Return Up Return Return");
    wait_for_title(&desktop, "AEE: Falling Pebble");
    desktop.close().0.expect(0, &["start 0 welcome"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn what_another_terminal_installs_is_in_the_launcher_at_once() {
    let mut desktop = with_snake().open("run launcher --data-dir data");
    let picture = |desktop: &Desktop| {
        desktop.settle();
        let screen = Picture::from_png(&desktop.pit.read("aee-001.png")).unwrap();
        let below_the_clock = screen.pixels().skip(240 * 40);
        below_the_clock.collect::<Vec<_>>()
    };
    let before = picture(&desktop);
    desktop.pit.run("install zoo/SNAKE.AEE --data-dir data").expect(0, &[]);
    eventually("the launcher changes", || picture(&desktop) != before);
    // It comes before the tank and the Shop, which are last.
    press(&desktop, "3*Left Return");
    wait_for_title(&desktop, "AEE: snake");
    desktop.close();
    desktop.pit.run("replay run.aeerec").expect(0, &["matches"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_quick_state_outlasts_the_window_and_a_run_with_a_load_and_a_rewind_replays() {
    let mut desktop = Desktop::new().open("run tank --arg level=1 --data-dir data");
    desktop.tool("xdotool sleep 1 key k");
    desktop.close().0.expect(0, &["Quick slot saved"]);
    desktop.pit.run("run data/states/tank/quick.aeestate --headless --for 1s").expect(0, &[]);

    let mut desktop = desktop.open("run tank --data-dir data");
    desktop.tool("xdotool key l keydown Up sleep 1 keydown r sleep 0.3 keyup Up keyup r sleep 0.3");
    desktop.close().0.expect(0, &["State loaded"]);
    desktop.pit.run("replay run.aeerec").expect(0, &["matches"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_game_waits_while_another_window_has_the_focus() {
    let desktop = Desktop::new().open("run tank --arg level=3 --arg autopilot --bare");
    let is_still = || {
        let look = || desktop.tool("import -window WINDOW -depth 8 rgb:-");
        let before = look();
        desktop.tool("xdotool sleep 0.5");
        before == look()
    };
    eventually("it plays", || !is_still());
    desktop.lose_focus();
    eventually("it waits", is_still);
    assert!(is_still());
    desktop.tool("xdotool windowfocus --sync WINDOW");
    eventually("it plays on", || !is_still());
}
