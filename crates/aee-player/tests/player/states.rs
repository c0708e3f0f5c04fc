use aee_player::{PointerId, Request, UserInput};
use aee_runtime::{FileName, Folder, Picture, Profile, Storage};
use aee_sdk::Key;
use aee_session::{RunConfig, Session, preloaded};

use crate::front::{BLUE, Front, LIVE, applet, call, down, pad, paint, session, session_on, up};
use crate::host::MemoryHost;

fn ticker() -> Front {
    Front::new(&(paint() + &call("timer", &[0, 100])))
}

fn held(front: &Front) -> Vec<Key> {
    front.player.session().handset().held_keys().collect()
}

fn screen(front: &Front) -> Picture {
    front.player.session().handset().screen().clone()
}

fn quick_state(front: &mut Front) -> Vec<u8> {
    front.tap("K").host.states.borrow().values().next().unwrap().clone()
}

#[test]
fn after_a_quick_load_the_same_second_plays_at_the_same_speed() {
    let mut front = Front::with(session(&preloaded::package("tank").unwrap(), Profile::BASIC), "");
    assert_eq!(front.player.title(), "AEE: Invincible Tank");
    assert_eq!(front.tap("L").player.news().unwrap(), "Quick slot is empty");
    for _ in 0..4 {
        front.second_at(50).tap("Enter");
    }
    front.take(&[down("Up")]).tap("K").second_at(50);
    let first = (front.now(), screen(&front));
    front.second_at(50);
    assert!(screen(&front) != first.1);
    front.tap("L").second_at(50);
    assert!((front.now(), screen(&front)) == first);
    assert!(front.host.states.borrow().contains_key("tank/quick.aeestate"));
}

#[test]
fn sound_goes_on_from_the_states_own() {
    // A tone of two seconds.
    let mut front = Front::new(&call("tones", &[0, 0, 16, 4]));
    front.second_at(50).take(&[]).tap("K").second_at(50).second_at(50).heard.clear();
    let heard = &front.tap("L").second_at(50).second_at(50).heard;
    let milliseconds = heard.iter().rposition(|&sample| sample != 0).unwrap() * 1000 / 44_100;
    assert!((955..=960).contains(&milliseconds), "it lasted {milliseconds} ms");
}

#[test]
fn the_handset_ends_up_holding_the_users_keys_and_not_the_states() {
    let mut front = ticker();
    front.take(&[down("Up"), down("5")]).tap("K").take(&[up("Up"), down("Left")]);
    assert_eq!(held(front.tap("L").take(&[])), [Key::Num5, Key::Left]);
    front.second_at(50).take(&[down("R")]).take(&[up("5"), down("Right")]).take(&[up("R")]);
    assert_eq!(held(front.take(&[])), [Key::Left, Key::Right]);
}

#[test]
fn a_key_a_button_and_the_strip_each_rewind_smoothly_and_play_goes_on_from_there() {
    let strip = UserInput::PointerDown(PointerId::MOUSE, ticker().centre_of("rewind"));
    let release = UserInput::PointerUp(PointerId::MOUSE);
    for (hold, let_go) in [(down("R"), up("R")), (pad(&[6]), pad(&[])), (strip, release)] {
        let mut front = ticker();
        front.second_at(50).second_at(50).second_at(50).take(&[hold]).heard.clear();
        for step in 1..=25 {
            assert_eq!(front.take(&[]).now(), 3020 - 40 * step);
        }
        assert!(front.heard.is_empty());
        assert_eq!(front.take(&[let_go]).second_at(50).now(), 2980);
    }
}

#[test]
fn rewinding_stops_at_the_start_and_says_so() {
    let mut front = ticker();
    assert_eq!(front.second_at(50).take(&[down("R")]).second_at(50).now(), 0);
    assert_eq!(front.player.news().unwrap(), "This is as far back as it goes");
}

#[test]
fn steps_back_undo_one_event_each_even_past_a_held_key() {
    let events = |front: &mut Front| front.player.session().handset().report().events;
    let mut front = ticker();
    front.take(&[down("Up")]).second_at(50).take(&[up("Up")]).second_at(50).tap("P");
    let before = events(&mut front);
    for steps in 1..=15 {
        assert_eq!(events(front.tap("Comma")), before - steps);
    }
    assert_eq!(held(&front), [Key::Up]);
    assert_eq!(held(front.tap("F7")), []);
}

#[test]
fn a_slot_has_a_picture_and_a_date_and_is_loaded_copied_and_deleted() {
    let mut front = ticker();
    let red = |front: &Front| front.count(crate::front::RED);
    front.tap("F1").click(&["Save states"]);
    assert_eq!(red(&front), 0);
    assert!(red(front.click(&["Slot 2: Empty"])) > 1000);
    front.tap("F1").second_at(50).tap("F1");
    front.click(&["Save states", "Slot 2: 2026-03-04 05:06:07", "Copy", "Load"]);
    assert_eq!((front.now(), front.words()), (20, String::new()));
    let kept: Vec<Vec<u8>> = front.host.states.borrow().values().cloned().collect();
    assert_eq!(*front.saved.borrow(), [("capture.aeestate".into(), kept[0].clone())]);
    front.tap("F1").click(&["Save states", "Slot 2", "Delete", "Keep", "Delete", "Delete it"]);
    assert!(front.buttons().contains(&"Slot 2: Empty: save here".into()));
}

#[test]
fn a_state_brings_its_own_handset_and_ends_a_gif_of_another_size() {
    let small = quick_state(&mut ticker());
    let mut front = Front::with(session(&applet(&paint()), Profile::LARGE), "");
    assert_eq!(front.tap("F11").count(BLUE), 4);
    front.player.open_state(&small).unwrap();
    assert_eq!((front.take(&[]).count(BLUE), front.saved.borrow().len()), (16, 1));
}

#[test]
fn a_damaged_state_is_refused_with_its_cause_and_the_game_goes_on() {
    let mut front = ticker();
    let whole = quick_state(&mut front);
    front.host.states.borrow_mut().values_mut().for_each(|bytes| bytes.truncate(whole.len() / 2));
    let cause = aee_session::State::from_bytes(&whole[..whole.len() / 2]).err().unwrap();
    front.second_at(50).tap("L");
    assert_eq!(front.words(), format!("The state was not loaded\nQuick slot: {cause:#}"));
    assert_eq!(front.tap("Enter").second_at(50).now(), 2040);
}

#[test]
fn a_state_that_cannot_be_written_says_why() {
    let host = MemoryHost { is_read_only: true, ..MemoryHost::default() };
    let mut front = Front::on(host, session(&applet(""), Profile::BASIC), "", LIVE);
    assert_eq!(front.tap("K").words(), "The state was not saved\nthe disk is read-only");
}

#[test]
fn newer_files_are_replaced_only_on_the_users_word() {
    for (answer, now, left) in
        [("Cancel", 1040, "new"), ("Load, and keep", 20, "new"), ("Load, and replace", 20, "old")]
    {
        let (package, mut host) = (applet(""), MemoryHost::default());
        let folder = Folder::Private(package.manifest().name.clone());
        let name = FileName::new("best").unwrap();
        host.files.write(&folder, &name, b"old").unwrap();
        let mut front =
            Front::on(host.clone(), session_on(&host, &package, Profile::BASIC), "", LIVE);
        front.tap("K").second_at(50);
        host.files.write(&folder, &name, b"new").unwrap();
        assert!(front.tap("L").words().contains("/best"), "{}", front.words());
        assert_eq!(front.click(&[answer]).now(), now, "{answer}");
        assert_eq!(host.files.read_all(&folder, &name).unwrap(), left.as_bytes(), "{answer}");
    }
}

#[test]
fn a_gif_goes_on_through_a_rewind() {
    let mut front = ticker();
    front.tap("F11").second_at(50).take(&[down("R")]).take(&[]).take(&[up("R")]).second_at(50);
    let file = front.tap("F11").saved.borrow()[0].1.clone();
    let mut gif = gif::Decoder::new(&file[..]).unwrap();
    let delays = std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(delays.sum::<u16>(), 204);
}

#[test]
fn a_state_without_a_launcher_still_leads_to_one() {
    let mut front = ticker();
    let config = RunConfig { has_launcher: false, ..front.player.session().config().clone() };
    let mut headless = Session::new(config, Box::new(front.host.files.clone()), ()).unwrap();
    headless.start().unwrap();
    front.player.offer_state(headless.save_state(0).unwrap()).unwrap();
    let Some(Request::Restart(config)) = front.tap("Escape").player.take_request() else {
        panic!("the handset is left with nothing running");
    };
    assert!(config.has_launcher && config.package().unwrap().manifest().name == "launcher");
}
