//! Orders from a Shop that has gone back in time, to a counter that has not.

use aee_catalogue::{Depot, Owner};
use aee_runtime::Privileges;
use aee_sdk::Millis;
use aee_session::{NewerFiles, State};
use aee_shop::answer::{Reply, Trouble};

use super::trip::{A_WHILE, Trip, no_files};
use super::world::{applet, plain, second_version};
use crate::kit::Twin;

/// By way of its file.
fn saved(trip: &mut Trip) -> State {
    State::from_bytes(&trip.run.save_state(0).unwrap().to_bytes().unwrap()).unwrap()
}

fn load<'a>(trip: &'a mut Trip, state: &State) -> &'a mut Trip {
    trip.run.load_state(state, no_files(), NewerFiles::Keep).unwrap();
    trip
}

#[test]
fn a_state_goes_on_with_the_title_that_it_shows_wherever_that_is_listed_now() {
    let mut trip = Trip::to(&Twin::offering(&[plain("chess")]));
    let (state, screen) = (saved(trip.tap("select")), trip.screen());
    trip.world.offer("indie", &[plain("bingo"), plain("chess")]);
    trip.reopen();
    assert!(load(&mut trip, &state).tap("up").screen() == screen);
    assert_eq!(trip.tap("select").wait(A_WHILE).world.versions(), ["chess 1"]);
    trip.assert_replays();
}

#[test]
fn a_state_installs_nothing_but_what_it_shows() {
    let greedy = applet("chess", |manifest| manifest.privileges = Privileges::SHARED_FILES);
    for (catalogue, now, trouble) in [
        ("indie", greedy, Trouble::Changed),
        ("indie", plain("bingo"), Trouble::Gone),
        ("other", plain("chess"), Trouble::Gone),
    ] {
        let mut trip = Trip::to(&Twin::offering(&[plain("chess")]));
        let state = saved(trip.tap("select"));
        trip.world.facts().subscriptions.clear();
        trip.world.offer(catalogue, &[now]);
        load(trip.reopen(), &state).tap("select").wait(A_WHILE);
        assert_eq!(trip.reply(), Reply::Trouble(trouble));
        assert!(trip.world.versions().is_empty());
    }
}

#[test]
fn a_state_removes_nothing_but_what_it_shows() {
    let mut world = Twin::default();
    world.put(&plain("mine"), Owner::User);
    let mut trip = Trip::to(&world);
    let state = saved(trip.tap("select right select"));
    world.put(&second_version("mine"), Owner::User);
    assert_eq!(load(&mut trip, &state).tap("select").reply(), Reply::Trouble(Trouble::Changed));
    assert_eq!(world.versions(), ["mine 2"]);

    world.remove("mine").unwrap();
    assert_eq!(load(&mut trip, &state).tap("select").reply(), Reply::Done);
}

#[test]
fn a_state_from_the_middle_of_a_download_does_not_start_it_again() {
    let mut trip = Trip::to(&Twin::offering(&[plain("chess")]));
    let state = saved(trip.tap("select select"));
    trip.change_counter();
    assert_eq!(load(&mut trip, &state).wait(A_WHILE).reply(), Reply::Trouble(Trouble::Interrupted));
    assert!(trip.world.versions().is_empty());

    trip.tap("select").wait(A_WHILE).tap("select select").wait(A_WHILE);
    let fetches = trip.world.facts().fetched.len();
    assert_eq!(load(&mut trip, &state).wait(A_WHILE).reply(), Reply::Done);
    assert_eq!(trip.world.facts().fetched.len(), fetches);
}

#[test]
fn a_rewind_asks_nothing_and_one_download_does_not_finish_another() {
    let world = Twin::offering(&[plain("bingo"), plain("chess")]);
    let mut trip = Trip::to(&world);
    let (screen, then) = (trip.tap("select select").screen(), trip.run.now());
    trip.tap("clr clr down select select");
    let orders = trip.orders();
    assert!(trip.run.rewind(trip.run.now() - then + Millis(5)).unwrap());
    assert!(trip.screen() == screen && trip.orders() == orders);

    assert_eq!(trip.wait(A_WHILE).reply(), Reply::Trouble(Trouble::Interrupted));
    assert!(world.versions().is_empty());
    assert_eq!(world.facts().open_transfers, 0);
    trip.assert_replays();
}
