//! The game as a player meets it: linked into a handset, and worked through the keypad.

use std::fs;
use std::path::Path;

use aee_runtime::{
    Handset, Happening, Input, Manifest, Outcome, Package, Picture, Profile, Resources, Setup,
};
use aee_sdk::{Key, Millis};

const PROFILES: [Profile; 3] = [Profile::BASIC, Profile::STANDARD, Profile::LARGE];

fn art() -> Resources {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/tank");
    let in_folder = |folder: &'static str| {
        fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap).map(move |file| {
            (format!("{folder}/{}", file.file_name().display()), fs::read(file.path()).unwrap())
        })
    };
    in_folder("small").chain(in_folder("large")).collect()
}

struct Game(Handset);

impl Game {
    fn with(profile: Profile, resources: Resources, args: &[&str]) -> Self {
        let package =
            Package::linked(Manifest::new("tank"), resources, tank_applet::MODULE).unwrap();
        let class = package.manifest().applets[0].class;
        let mut handset = Handset::new(Setup::new(profile, 0));
        handset.add(package).unwrap();
        handset.start(class, &args.iter().map(|&arg| arg.into()).collect::<Vec<_>>()).unwrap();
        Self(handset)
    }

    fn new(args: &[&str]) -> Self {
        Self::with(Profile::BASIC, art(), args)
    }

    /// At the first frame of level 1.
    fn playing() -> Self {
        let mut game = Self::new(&["level=1"]);
        game.wait_for("level 1 started");
        game.wait(1);
        game
    }

    /// Lets time pass, and answers when each frame was shown.
    fn wait(&mut self, millis: u64) -> Vec<u64> {
        let (until, mut frames) = (self.0.now() + Millis(millis), Vec::new());
        while self.0.step(until) {
            for happening in self.0.happenings() {
                if let Happening::Frame(frame) = happening {
                    frames.push(frame.at.0);
                }
            }
        }
        assert_eq!(self.0.report().outcome(), Outcome::Ok, "{:?}", self.0.report().fault);
        frames
    }

    fn wait_for(&mut self, line: &str) {
        let deadline = self.0.now() + Millis::seconds(180);
        while self.log().last() != Some(&line) {
            assert!(self.0.step(deadline), "no {line:?} after {:?}", self.log());
        }
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.0.input(Input::Tap(key));
        }
    }

    fn log(&self) -> Vec<&str> {
        self.0.report().log.iter().map(|line| line.text.as_str()).collect()
    }

    fn screen(&self) -> Picture {
        self.0.screen().clone()
    }

    fn is_open(&self) -> bool {
        self.0.stack().count() == 1
    }
}

/// The screen a while after some input at the start of level 1.
fn screen_after(inputs: &[Input], millis: u64) -> Picture {
    let mut game = Game::playing();
    for &input in inputs {
        game.0.input(input);
    }
    game.wait(millis);
    game.screen()
}

#[test]
fn ticks_come_exactly_thirty_times_a_second() {
    let frames = Game::playing().wait(3001);
    assert_eq!((frames.len(), frames[89] - frames[59]), (90, 1000));
    assert!(frames.windows(2).all(|pair| matches!(pair[1] - pair[0], 33 | 34)));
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
}

#[test]
fn a_held_key_keeps_acting() {
    for key in [Key::Up, Key::Left, Key::Select] {
        assert!(
            screen_after(&[Input::Press(key)], 1000) != screen_after(&[Input::Tap(key)], 1000),
            "{key:?}"
        );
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
    let mut game = Game::playing();
    game.0.input(Input::Press(Key::Clr));
    game.wait(1);
    assert_eq!(game.wait(3000), [], "holding CLR only pauses, and a pause is still");
    game.0.input(Input::Release(Key::Clr));
    game.tap(&[Key::Clr]);
    assert!(game.is_open() && !game.wait(100).is_empty());
    game.tap(&[Key::Down, Key::Select]);
    assert_eq!(game.wait(1000), [], "the help is still");
    game.tap(&[Key::Clr]);
    assert!(game.is_open());
    game.tap(&[Key::Clr]);
    assert!(!game.is_open());
}

#[test]
fn a_call_pauses_the_game_and_loses_nothing() {
    let mut game = Game::playing();
    game.wait(1010);
    game.tap(&[Key::Clr]);
    game.wait(1);
    let paused = game.screen();

    let mut game = Game::playing();
    game.wait(1010);
    game.0.input(Input::Call);
    let events = game.0.report().events;
    game.wait(5000);
    assert_eq!(game.0.report().events, events, "timers run on during the call");
    game.0.input(Input::Hangup);
    game.wait(1000);
    assert!(game.screen() == paused);
    game.tap(&[Key::Select]);
    game.wait(1010);
    assert!(game.screen() == screen_after(&[], 2010));
}

#[test]
fn a_call_during_loading_only_delays_the_level() {
    let mut game = Game::new(&["level=2"]);
    game.wait(50);
    game.0.input(Input::Call);
    game.wait(5000);
    assert!(game.log().is_empty());
    game.0.input(Input::Hangup);
    game.wait_for("level 2 started");
}

#[test]
fn a_lost_level_shows_still_results_and_can_be_tried_again() {
    let mut game = Game::new(&["level=2"]);
    game.wait_for("level 2 started");
    // Toward the first hunter's patrol.
    for key in [Key::Right; 3].into_iter().chain([Key::Up; 30]) {
        game.tap(&[key]);
        game.wait(40);
    }
    game.wait_for("level 2 lost");
    game.wait(2000);
    assert_eq!(game.wait(2000), []);
    game.tap(&[Key::Select]);
    game.wait_for("level 2 started");
}

#[test]
fn play_on_the_title_starts_the_first_level() {
    let mut game = Game::new(&[]);
    game.wait(5000);
    assert!(game.log().is_empty());
    game.tap(&[Key::Num5]);
    game.wait_for("level 1 started");
}

#[test]
fn the_autopilot_plays_each_level_to_its_end_and_exits() {
    for (level, profile) in (1..).zip(PROFILES.into_iter().rev()) {
        let mut game = Game::with(profile, art(), &["autopilot", &format!("level={level}")]);
        game.wait(180_000);
        assert_eq!(game.log(), ["started", "cleared"].map(|what| format!("level {level} {what}")));
        assert!(!game.is_open());
    }
}

#[test]
fn a_bad_argument_is_named_and_the_game_does_not_start() {
    for (argument, allowed) in [
        ("level=0", "1 to 3"),
        ("level=4", "1 to 3"),
        ("level", "1 to 3"),
        ("enemies=-1", "1 to 128"),
        ("enemies=99999999999", "1 to 128"),
        ("slicing=maybe", "on or off"),
        ("关卡=1", "level=N, enemies=N, autopilot or slicing=off"),
    ] {
        let game = Game::new(&[argument]);
        assert!(
            game.log()[0].contains(argument) && game.log()[0].contains(allowed),
            "{:?}",
            game.log()
        );
        assert!(!game.is_open());
    }
}

#[test]
fn missing_art_is_named() {
    let mut resources = art();
    resources.remove("small/guard.png");
    let mut game = Game::with(Profile::BASIC, resources, &["level=1"]);
    game.wait(1000);
    assert!(game.log()[0].starts_with("cannot load small/guard.png") && !game.is_open());
}
