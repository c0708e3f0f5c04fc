//! The real window. What does not depend on the system is tested in `aee-player`.

use crate::desktop::{Desktop, RED, eventually, taps};
use crate::sandpit::Ran;

const GLOW: [u8; 3] = [0xF8, 0xBF, 0x5E];

#[test]
#[ignore = "needs Xvfb"]
fn the_tank_plays_and_its_recording_replays() {
    let mut desktop = Desktop::new().open("run tank");
    desktop.tool("xdotool key Return sleep 1 key Return sleep 1 key Return sleep 1");
    desktop.tool("xdotool key Return sleep 1 keydown Up key space sleep 1 keyup Up");
    desktop.tool("xdotool key F11 F3 sleep 0.3 key F3 sleep 0.3 key F11 Escape sleep 0.3");
    let (ran, inputs) = desktop.close();
    assert!(inputs.contains("call, hangup"), "{inputs}");
    assert!(
        ran.err.lines().all(|line| line.contains(" tank] ") || line.contains("aee-00")),
        "no sound device is no news: {}",
        ran.err
    );
    ran.expect(0, &["level 1 started", "Saved aee-001.gif"]);
    desktop.pit.run("replay run.aeerec").expect(0, &["matches"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn auto_repeat_makes_no_presses_no_tap_is_lost_and_no_key_sticks() {
    let mut desktop = Desktop::new().open("run red.aee");
    desktop.tool("xdotool keydown Up keydown w sleep 1 keyup Up keyup w");
    desktop.tool("xdotool key --delay 0 space space asterisk numbersign 8");
    desktop.tool("xdotool keydown Left keydown Down");
    desktop.settle();
    desktop.lose_focus();
    desktop.tool("xdotool keyup Left keyup Down windowfocus --sync WINDOW");
    assert_eq!(
        desktop.close().1,
        taps("up select select star pound 8")
            + ", press left, press down, release down, release left"
    );
}

/// 10 is the key with 1 on it and 15 the one with 6; 25 is W on a US keyboard, and 38 is A.
#[test]
#[ignore = "needs Xvfb"]
fn every_layout_has_its_digits_and_letters_and_presses_each_once() {
    for (layout, letters) in
        [("us", "up left"), ("fr", "left"), ("ru", "up left"), ("gr", "up left")]
    {
        let desktop = Desktop::new();
        desktop.tool(&format!("setxkbmap {layout}"));
        let mut desktop = desktop.open("run red.aee");
        desktop.tool("xdotool key Up Return space BackSpace 10 15");
        desktop.tool("xdotool keydown Shift_L key 10 keyup Shift_L key 25");
        desktop.tool(if layout == "fr" { "xdotool key 24" } else { "xdotool key 38" });
        let expected = taps(&format!("up select select clr 1 6 1 {letters}"));
        assert_eq!(desktop.close().1, expected, "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_letter_is_held_on_a_russian_layout_even_if_that_changes_meanwhile() {
    let desktop = Desktop::new();
    desktop.tool("setxkbmap ru");
    let mut desktop = desktop.open("run red.aee");
    desktop.tool("xdotool keydown 25 sleep 1 key Return");
    desktop.tool("setxkbmap fr");
    desktop.tool("xdotool keyup 25 key 52");
    let expected = "press up, press select, release select, release up, press up, release up";
    assert_eq!(desktop.close().1, expected);
}

/// Each is a name that settings accept, and the code of that key.
#[test]
#[ignore = "needs Xvfb"]
fn the_rarest_keys_that_settings_name_can_be_sent() {
    let keys =
        "F13=191 F15=193 Menu=135 Pause=127 RightAlt=108 NumPadDot=91 Insert=118 Backquote=49";
    let (names, codes): (Vec<_>, Vec<_>) =
        keys.split(' ').map(|key| key.split_once('=').unwrap()).unzip();
    let desktop = Desktop::new();
    desktop.pit.write("data/settings.toml", format!("[keys]\nup = {names:?}"));
    let mut desktop = desktop.open("run red.aee --data-dir data");
    desktop.tool(&format!("xdotool key {}", codes.join(" ")));
    assert_eq!(desktop.close().1, taps(&["up"; 8].join(" ")));
}

#[test]
#[ignore = "needs Xvfb"]
fn no_instant_click_is_lost() {
    let mut desktop = Desktop::new().open("run red.aee");
    desktop.tool("xdotool mousemove --window WINDOW 898 338 click --repeat 10 --delay 0 1 click 3");
    assert_eq!(desktop.close().1, taps(&["5"; 10].join(" ")));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_fits_a_small_screen() {
    let desktop = Desktop::with_screen("1366x768x24").open("run red.aee");
    assert!(desktop.has_size("524x398"));
}

#[test]
#[ignore = "needs Xvfb"]
fn an_unusual_colour_depth_is_refused_by_name() {
    for depth in [8, 16, 30] {
        let desktop = Desktop::with_screen(&format!("800x600x{depth}"));
        let mut command = desktop.pit.command("run red.aee");
        Ran::of(command.env("DISPLAY", &desktop.display).spawn().unwrap())
            .expect(2, &[&format!("colour depth of {depth} bits")]);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_can_be_remapped_and_clicked_and_light_up() {
    let desktop = Desktop::new();
    desktop
        .pit
        .write("data/settings.toml", "\u{FEFF}[keys]\r\nUP = ['z', 'f9']\r\nselect = 'W'\r\n");
    let mut desktop = desktop.open("run red.aee --data-dir data");
    desktop.tool("xdotool key z F9 Up w");
    eventually("no key is lit", || desktop.count_near(GLOW) == 0);
    desktop.tool("xdotool mousemove --window WINDOW 898 338 mousedown 1");
    eventually("the key is lit", || desktop.count_near(GLOW) > 0);
    desktop.tool("xdotool mouseup 1");
    eventually("no key is lit", || desktop.count_near(GLOW) == 0);
    assert_eq!(desktop.close().1, taps("up up select 5"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_screen_is_scaled_by_whole_numbers_with_and_without_the_handset() {
    let desktop = Desktop::new().open("run red.aee --device basic");
    let steps = [
        ("sleep 0", 4),
        ("windowsize WINDOW 901 707", 3),
        ("key F2", 4),
        ("windowsize WINDOW 333 555", 2),
        ("windowsize WINDOW 9 9", 0),
        ("windowsize WINDOW 130 200", 1),
    ];
    for (step, scale) in steps {
        desktop.tool(&format!("xdotool {step}"));
        let counts =
            || (desktop.count(|pixel| pixel == RED), desktop.count(|pixel| pixel == [0, 0, 255]));
        eventually(step, || counts() == ((120 * 160 - 1) * scale * scale, scale * scale));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn watch_restarts_on_save_and_shows_a_compile_error_without_closing() {
    let desktop = Desktop::new();
    desktop.pit.run("new watched").expect(0, &[]);
    let source = String::from_utf8(desktop.pit.read("watched/src/lib.rs")).unwrap();
    let mut desktop = desktop.open("run watched --watch");

    desktop.pit.write("watched/src/lib.rs", source.replace("Color::hex(0x14284B)", "Color::REDD"));
    eventually("the error is shown", || desktop.count_near([0xF7, 0x55, 0x4A]) > 100);
    desktop.pit.write("watched/src/lib.rs", source.replace("Color::hex(0x14284B)", "Color::RED"));
    eventually("the new build runs", || desktop.count(|pixel| pixel == RED) > 100_000);

    desktop.close().0.expect(0, &["REDD"]);
}
