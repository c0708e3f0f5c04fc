use aee_player::{Gamepad, PointerId, Surface, UserInput};
use aee_runtime::Profile;
use aee_sdk::{Key, Point, Size};

use crate::front::{Front, applet, session, taps};

pub fn phone(profile: Profile, window: Size) -> Front {
    let mut front = Front::with(session(&applet(""), profile), "");
    front.player.set_surface(Surface::TouchPage);
    front.take(&[UserInput::Resized(window)]);
    front
}

fn touch(front: &Front, key: Key) -> UserInput {
    let name = match key {
        Key::Soft1 => "left soft key",
        Key::Soft2 => "right soft key",
        Key::Clr => "clear",
        _ => key.name(),
    };
    let (_, place) = front.player.buttons().into_iter().find(|(own, _)| own == name).unwrap();
    let centre = Point::new(place.x + place.width / 2, place.y + place.height / 2);
    UserInput::PointerDown(PointerId(0), centre)
}

#[test]
fn on_every_phone_each_key_is_in_reach_and_clear_of_the_screen() {
    let phones = [(640, 1048), (1170, 2400), (1080, 1750), (1536, 1960), (720, 1100)];
    let windows = phones.into_iter().flat_map(|(w, h)| [Size::new(w, h), Size::new(h, w)]);
    for (window, (name, profile)) in windows.zip(Profile::BUILT_IN.iter().cycle()) {
        let mut front = phone(*profile, window);
        let screen = front.player.screen_place().unwrap();
        for (key, place) in front.player.buttons() {
            let is_inside = place.intersection(front.player.picture().bounds()) == place;
            assert!(
                is_inside && place.intersection(screen).is_empty(),
                "{key:?} {name} {window:?}"
            );
        }
        for &key in Key::ALL {
            let finger = touch(&front, key);
            front.take(&[finger, UserInput::PointerUp(PointerId(0))]);
        }
        let names: Vec<&str> = Key::ALL.iter().map(|key| key.name()).collect();
        assert_eq!(front.inputs(), taps(&names.join(" ")));
    }
}

#[test]
fn a_steering_thumb_that_slips_onto_another_key_goes_on_steering() {
    let mut front = phone(Profile::LARGE, Size::new(1170, 2400));
    let slide = [touch(&front, Key::Up), touch(&front, Key::Clr)];
    assert_eq!(front.take(&slide).inputs(), "press up");
}

#[test]
fn a_trembling_stick_is_one_press() {
    let mut front = Front::new("");
    for right in [40, 55, 45, 52, 40, 10] {
        front.take(&[UserInput::Gamepad(Gamepad { buttons: 0, stick: Point::new(right, 5) })]);
    }
    assert_eq!(front.inputs(), taps("right"));
}

#[test]
fn coming_back_ends_only_the_call_that_going_away_began() {
    let absence = [UserInput::Away, UserInput::Away, UserInput::Back, UserInput::Back];
    let mut front = Front::new("");
    assert_eq!(front.take(&absence).inputs(), "call, hangup");
    assert_eq!(front.tap("F3").take(&absence).inputs(), "call, hangup, call");
}
