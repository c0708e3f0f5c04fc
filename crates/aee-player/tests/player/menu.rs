use std::path::Path;

use aee_player::{Button, Gamepad, Playback, PointerId, Request, Settings, UserInput};
use aee_runtime::Profile;
use aee_sdk::{Point, Size};
use aee_session::{RunConfig, preloaded};

use crate::front::{BLUE, Front, LIVE, applet, call, down, pad, paint, session, taps, up};
use crate::host::MemoryHost;
use crate::thumbs::phone;

fn restart(front: &mut Front) -> RunConfig {
    let Some(Request::Restart(config)) = front.player.take_request() else {
        panic!("no restart was asked for");
    };
    *config
}

#[test]
fn it_stops_the_game_and_lets_its_keys_go_and_what_closes_it_does_no_more() {
    let mut front = Front::new("");
    front.take(&[down("Left"), down("F1"), down("F1")]).second_at(50).type_in("5 Down Up");
    assert_eq!((front.now(), front.inputs()), (20, taps("left")));
    front.take(&[down("Enter")]).take(&[down("Enter"), down("Left"), up("Enter"), up("Left")]);
    assert_eq!((front.now(), front.inputs(), front.words()), (40, taps("left"), String::new()));
}

#[test]
fn keys_a_gamepad_the_mouse_and_a_finger_each_change_the_volume() {
    let mut keys = Front::new("");
    keys.type_in("F1 Down Down S S Down Right D Left Right Escape");
    let mut gamepad = Front::new("");
    for button in [9, 13, 13, 13, 13, 13, 15, 15, 1] {
        gamepad.take(&[pad(&[button])]).take(&[pad(&[button])]).take(&[pad(&[])]);
    }
    let mut mouse = Front::new("");
    mouse.click(&["menu", "Raise Volume", "Raise Volume", "menu"]);
    let mut finger = phone(Profile::LARGE, Size::new(1170, 2400));
    finger.take(&[UserInput::ButtonDown(Button::Menu), UserInput::ButtonUp(Button::Menu)]);
    finger.click(&["Raise Volume", "Raise Volume", "Close the menu"]);
    for front in [keys, gamepad, mouse, finger] {
        assert_eq!(front.host.settings(), "volume = 80\n");
        assert_eq!((front.words(), front.inputs()), (String::new(), String::new()));
    }
}

#[test]
fn a_held_stick_runs_down_a_list() {
    let mut front = Front::new("");
    front.tap("F1").click(&["Keys"]);
    front.take(&[UserInput::Gamepad(Gamepad { buttons: 0, stick: Point::new(0, 90) })]);
    front.second_at(50).take(&[pad(&[0])]);
    assert!(front.words().starts_with("END\n"), "{}", front.words());
}

#[test]
fn a_drag_scrolls_and_chooses_nothing_and_a_click_outside_closes() {
    let mut front = phone(Profile::LARGE, Size::new(1170, 2400));
    front.tap("F1").click(&["Keys"]);
    let [from, to] = ["SELECT", "Down"].map(|name| front.centre_of(name));
    let finger = PointerId(7);
    let drag = [from, to].map(|point| UserInput::PointerDown(finger, point));
    front.take(&drag).take(&[UserInput::PointerUp(finger)]);
    assert_eq!((front.centre_of("SELECT"), &front.words()[..4]), (to, "Keys"));
    front.take(&[UserInput::PointerDown(finger, Point::ORIGIN), UserInput::PointerUp(finger)]);
    assert_eq!(front.words(), "");
}

#[test]
fn every_page_lies_within_the_window_from_a_small_phone_to_a_large_monitor() {
    let sizes = [(320, 524), (524, 320), (640, 1048), (1170, 2400), (2400, 1170), (3840, 2160)];
    for (width, height) in sizes {
        let mut front = phone(Profile::LARGE, Size::new(width, height));
        for page in ["Save states", "Handset", "Language", "Scale", "Keys", "Gamepad", "More"] {
            front.tap("F1").click(&[page]);
            let window = front.player.picture().bounds();
            for (name, place) in front.player.buttons() {
                assert_eq!(place.intersection(window), place, "{name} in {width}x{height}");
            }
            front.tap("F1");
        }
    }
}

#[test]
fn no_input_in_any_window_breaks_it_or_keeps_a_setting_that_cannot_be_read() {
    let keys: Vec<&str> =
        "F1 Down Down Up Enter Enter Left Right Escape PageDown \\ \" Code9".split(' ').collect();
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut front = Front::with(session(&applet(&paint()), Profile::BASIC), "scale = 1");
        for _ in 0..400 {
            let point = Point::new(random.i32(-9..300), random.i32(-9..300));
            let key = keys[random.usize(..keys.len())];
            front.take(&match random.u8(..16) {
                0 => vec![UserInput::Resized(Size::new(point.x.max(0), point.y.max(0)))],
                1 | 2 => vec![UserInput::PointerDown(PointerId::MOUSE, point)],
                3 | 4 => vec![UserInput::PointerUp(PointerId::MOUSE)],
                5 => vec![UserInput::Hover(point), UserInput::Scroll(random.i32(..))],
                6 | 7 => vec![pad(&[random.u8(..32)]), pad(&[])],
                _ => vec![down(key), up(key)],
            });
        }
        assert_eq!(Settings::parse(&front.host.settings()).unwrap().warnings, [""; 0]);
    }
}

#[test]
fn another_handset_or_language_restarts_the_applet_and_the_same_one_does_not() {
    let tank = preloaded::package("tank").unwrap();
    let mut front = Front::with(session(&tank, Profile::LARGE), "");
    front.tap("F1").click(&["Language", "English"]).tap("F1").click(&["Handset", "Large"]);
    assert!(front.player.take_request().is_none());
    assert_eq!(restart(front.tap("F1").click(&["Language", "中文"])).setup.language, "zh");
    let config = restart(front.tap("F1").click(&["Handset", "Basic"]));
    assert_eq!(
        (config.setup.profile, config.applet),
        (Profile::BASIC, tank.manifest().applets[0].class)
    );
    assert_eq!(front.host.settings(), "device = \"basic\"\nlanguage = \"zh\"\n");

    let mut next_start = front.player.session().config().clone();
    Settings::parse(&front.host.settings()).unwrap().put_on_chosen_handset(&mut next_start);
    assert_eq!(next_start.setup.profile, Profile::BASIC);
}

#[test]
fn a_chosen_scale_is_kept_to_and_each_switch_is_saved() {
    let mut front = Front::new(&paint());
    front.tap("F1").click(&[
        "Scale",
        "2x",
        "Back",
        "Full screen",
        "More",
        "Mute",
        "Pause",
        "Rumble",
    ]);
    front.click(&["Lower Stick", "Cycle graph", "Bare"]).tap("F1");
    assert_eq!(front.count(BLUE), 4);
    let expected = "bare = true\ndead_zone = 40\nfull_screen = true\nmuted = true\n\
        pause_unfocused = false\nrumble = false\nscale = 2\n";
    assert_eq!(front.host.settings(), expected);
}

#[test]
fn rumble_and_the_dead_zone_follow_the_settings() {
    for (settings, rumbles, inputs) in
        [("", true, ""), ("rumble = false\ndead_zone = 20", false, "press right")]
    {
        let run = session(&applet(&call("vibrate", &[200])), Profile::BASIC);
        let mut front = Front::with(run, settings);
        let push = UserInput::Gamepad(Gamepad { buttons: 0, stick: Point::new(30, 0) });
        assert_eq!(front.player.frame(Default::default(), &[push]).vibration.is_some(), rumbles);
        assert_eq!(front.inputs(), inputs);
    }
}

#[test]
fn a_choice_that_cannot_be_saved_holds_for_the_run_and_says_so() {
    let host = MemoryHost { is_read_only: true, ..MemoryHost::default() };
    let mut front = Front::on(host, session(&applet(""), Profile::BASIC), "", LIVE);
    assert_eq!(front.tap("F10").player.settings().volume, 70);
    assert_eq!(front.player.news().unwrap(), "That was not saved: the disk is read-only");
}

#[test]
fn a_package_is_found_in_the_folders_and_played_or_installed() {
    let mut front = Front::new("");
    front.tap("F1").click(&[
        "Open a file",
        "games",
        "蛇.aee",
        "Play",
        "Install",
        "Back",
        "Back",
        "Quit",
    ]);
    let file = Path::new("top/games/蛇.aee");
    assert!(matches!(front.player.take_request(), Some(Request::Open(path)) if path == file));
    assert!(matches!(front.player.take_request(), Some(Request::Install(path)) if path == file));
    assert!(matches!(front.player.take_request(), Some(Request::Quit)));
}

#[test]
fn a_replay_offers_nothing_that_would_change_it() {
    let playback = Playback { end: None, takes_input: false };
    let mut front = Front::playing(session(&applet(""), Profile::BASIC), "", playback);
    front.type_in("K R Comma L F1");
    assert_eq!(front.buttons()[1..3], ["Resume", "Volume: 60%"]);
    assert_eq!((front.now(), front.host.states.borrow().len()), (100, 0));
}
