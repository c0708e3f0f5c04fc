//! Browsing, installing, updating and removing.

use aee_catalogue::Owner;
use aee_runtime::{Input, Package, Privileges, Profile, Terms};
use aee_sdk::{ClassId, Key, Millis};
use aee_shop::answer::{Mark, Reply, Source, Trouble};

use super::trip::{A_WHILE, Trip};
use super::world::{add_on, applet, plain, second_version};
use crate::kit::Twin;

fn class_of(package: &Package) -> ClassId {
    package.manifest().applets[0].class
}

#[track_caller]
fn assert_failed(trip: &Trip, words: &str) {
    let reply = trip.reply();
    let Reply::Trouble(Trouble::Failed(cause) | Trouble::Catalogue(cause)) = &reply else {
        panic!("{reply:?}")
    };
    assert!(cause.contains(words), "{cause}");
}

/// With chess installed from a catalogue, which now offers `update`.
fn trip_with_update(update: Package) -> Trip {
    let mut trip = Trip::to(&Twin::offering(&[plain("chess")]));
    trip.tap("select select").wait(A_WHILE).world.offer("indie", &[update, plain("bingo")]);
    trip.reopen().tap("soft1 soft1");
    assert_eq!((trip.titles(), trip.marks()), (vec!["chess".into()], vec![Mark::Update]));
    trip
}

#[test]
fn a_download_shows_its_progress_and_then_starts_from_the_shop_and_the_launcher() {
    let chess = plain("chess");
    let mut trip = Trip::to(&Twin::offering(std::slice::from_ref(&chess)));
    let early = trip.tap("select select").screen();
    assert!(trip.wait(Millis(100)).screen() != early);
    assert!(matches!(trip.reply(), Reply::Receiving(it) if it.received == it.total / 2));
    assert!(trip.world.versions().is_empty());

    assert_eq!(trip.wait(A_WHILE).world.versions(), ["chess 1"]);
    assert_eq!(trip.tap("select").top(), class_of(&chess));
    assert_eq!(trip.marks(), [Mark::Installed]);
    assert_ne!(trip.tap("end").top(), class_of(&chess));
    assert_eq!(trip.tap("up select").top(), class_of(&chess));
    trip.assert_replays();
}

#[test]
fn a_title_that_the_front_has_not_put_on_the_handset_says_so() {
    let mut trip = Trip::to(&Twin::offering(&[plain("chess")]));
    let shop = trip.tap("select select").top();
    trip.run.run_until(trip.run.now() + A_WHILE);
    let installed = trip.screen();
    assert_eq!(trip.tap("select").top(), shop);
    assert!(trip.screen() != installed);
    assert_eq!(trip.tap("select").marks(), [Mark::Installed]);
}

#[test]
fn details_tell_the_terms_the_privileges_and_what_else_comes() {
    let quest = applet("quest", |manifest| {
        manifest.author = Some("A studio".into());
        manifest.description = Some("Red\u{1b}[31m\nand more".into());
        manifest.descriptions.insert("zh".into(), "冒险".into());
        manifest.needs = vec!["maps".into()];
        manifest.terms = Some(Terms::new("https://example.org/buy"));
    });
    let maps = applet("maps", |manifest| manifest.privileges = Privileges::SHARED_FILES);
    let world = Twin::offering(&[quest, maps]);
    let mut trip = Trip::to(&world);
    let details = trip.look_at("quest").details();
    assert_eq!((&*details.author, &*details.description), ("A studio", "Red\\u{1b}[31m\nand more"));
    assert_eq!(details.terms.unwrap().buy, "https://example.org/buy");
    assert_eq!(details.source, Source::Catalogue("Arcade".into()));
    assert_eq!(details.size, Some(world.facts().served["indie/quest.aee"].len() as u32));
    assert_eq!(details.companions, [("maps".into(), Mark::Free)]);
    assert_eq!(details.privileges, ["shared_files"]);

    let mut chinese = Trip::begin(&world, Profile::LARGE, "zh-CN");
    assert_eq!(chinese.wait(A_WHILE).look_at("quest").details().description, "冒险");

    assert!(trip.tap("select").wait(A_WHILE).world.versions().is_empty(), "it asks first");
    assert_eq!(trip.tap("select").wait(A_WHILE).world.versions(), ["maps 1", "quest 1"]);
    assert_eq!(trip.tap("clr").look_at("maps").details().dependants, ["quest"]);
}

#[test]
fn an_update_asks_first_only_if_it_wants_more() {
    let mut trip = trip_with_update(second_version("chess"));
    assert_eq!(trip.tap("select select").wait(A_WHILE).world.versions(), ["chess 2"]);
    assert_eq!(trip.details().old_version.unwrap(), "1");
    assert_eq!(trip.tap("clr").page().total, 0);

    let mut trip = trip_with_update(applet("chess", |manifest| {
        (manifest.version, manifest.privileges) = ("2".into(), Privileges::START_APPLETS);
    }));
    assert_eq!(trip.tap("select select").wait(A_WHILE).world.versions(), ["chess 1"]);
    assert_eq!(trip.tap("soft2").wait(A_WHILE).world.versions(), ["chess 1"]);
    trip.input(Input::Press(Key::Select)).wait(Millis::seconds(4));
    assert_eq!(trip.input(Input::Release(Key::Select)).world.versions(), ["chess 1"]);
    assert_eq!(trip.tap("soft1").wait(A_WHILE).world.versions(), ["chess 2"]);
}

#[test]
fn removing_asks_first_and_needs_no_catalogue() {
    let world = Twin::default();
    world.put(&plain("mine"), Owner::User);
    let mut trip = Trip::to(&world);
    assert_eq!(trip.tap("select right select clr").world.versions(), ["mine 1"]);
    assert_eq!(trip.details().source, Source::File);
    assert!(trip.tap("right select select").world.versions().is_empty());
    assert!(trip.run.config().packages.is_empty());
    assert_eq!(trip.tap("select").page().total, 0);
}

#[test]
fn cancelling_or_leaving_installs_nothing() {
    let world = Twin::offering(&[plain("chess")]);
    let mut trip = Trip::to(&world);
    trip.tap("select select soft2").wait(A_WHILE);
    assert_eq!(world.facts().open_transfers, 0);

    trip.tap("select");
    assert_eq!(world.facts().open_transfers, 1);
    trip.reopen();
    assert_eq!(world.facts().open_transfers, 0);
    assert!(world.versions().is_empty());
}

#[test]
fn a_stalled_download_can_be_cancelled_and_tried_again() {
    let world = Twin::offering(&[plain("chess")]);
    world.stall("indie/chess.aee");
    let mut trip = Trip::to(&world);
    let details = trip.tap("select").screen();
    assert!(matches!(trip.tap("select").wait(Millis::seconds(9)).reply(), Reply::Receiving(_)));
    assert!(trip.tap("clr").screen() == details);
    world.facts().stalled.clear();
    assert_eq!(trip.tap("select").wait(A_WHILE).world.versions(), ["chess 1"]);
}

#[test]
fn a_call_holds_a_download_until_it_ends() {
    let mut trip = Trip::to(&Twin::offering(&[plain("chess")]));
    trip.tap("select select").input(Input::Call).wait(Millis::seconds(5));
    assert!(trip.world.versions().is_empty());
    assert_eq!(trip.input(Input::Hangup).wait(A_WHILE).world.versions(), ["chess 1"]);
    trip.assert_replays();
}

#[test]
fn a_failed_update_shows_its_cause_and_keeps_the_old_version() {
    type Mishap = fn(&Twin);
    let mishaps: [(Mishap, &str); 3] = [
        (|world| drop(world.facts().served.remove("indie/chess.aee")), "404"),
        (|world| world.facts().served.get_mut("indie/chess.aee").unwrap()[9] ^= 1, "changed"),
        (|world| world.facts().is_disk_full = true, "no space"),
    ];
    for (mishap, cause) in mishaps {
        let mut trip = trip_with_update(second_version("chess"));
        mishap(&trip.world);
        assert_failed(trip.tap("select select").wait(A_WHILE), cause);
        assert_eq!(trip.world.versions(), ["chess 1"]);
        assert_eq!(trip.tap("select").marks(), [Mark::Update]);
    }
}

#[test]
fn a_catalogue_that_stalls_holds_up_nothing_else() {
    let world = Twin::offering(&[plain("chess")]);
    world.facts().built_in.push(plain("draughts"));
    world.offer("slow", &[plain("bingo")]);
    world.stall("slow/catalogue.toml");
    let mut trip = Trip::begin(&world, Profile::BASIC, "en");
    assert_eq!(trip.titles(), ["draughts"]);
    assert_eq!(trip.wait(A_WHILE).titles(), ["chess", "draughts"]);
    assert_eq!(trip.tap("select select").wait(A_WHILE).world.versions(), ["chess 1"]);

    trip.tap("clr down");
    world.facts().stalled.clear();
    assert_eq!(trip.wait(A_WHILE).titles(), ["bingo", "chess", "draughts"]);
    assert_eq!(trip.page().chosen, 2, "the choice stays on its title");
    let orders = trip.orders();
    assert_eq!(trip.wait(Millis::seconds(60)).orders(), orders, "then it asks nothing more");
}

#[test]
fn a_catalogue_that_fails_is_listed_with_its_cause_and_can_be_tried_again() {
    let world = Twin::offering(&[plain("chess")]);
    let index = world.facts().served.remove("indie/catalogue.toml").unwrap();
    let mut trip = Trip::to(&world);
    assert_eq!(trip.marks(), [Mark::Failure]);
    assert_failed(trip.tap("select"), "indie: 404");
    world.facts().served.insert("indie/catalogue.toml".into(), index);
    assert_eq!(trip.tap("soft1").wait(A_WHILE).titles(), ["chess"]);
}

#[test]
fn another_owners_name_cannot_be_taken() {
    let world = Twin::offering(&[second_version("chess")]);
    world.put(&plain("chess"), Owner::User);
    let mut trip = Trip::to(&world);
    assert_eq!(trip.marks(), [Mark::Taken, Mark::Installed]);
    assert!(trip.tap("select").details().obstacle.unwrap().contains("cannot replace"));
    assert_eq!(trip.tap("select select select").wait(A_WHILE).world.versions(), ["chess 1"]);
}

#[test]
fn add_ons_stand_under_their_applet_and_bring_it_along() {
    let golf = plain("golf");
    let world =
        Twin::offering(&[add_on("alps", "Golf"), plain("hex"), golf.clone(), add_on("b", "lost")]);
    let mut trip = Trip::to(&world);
    assert_eq!(trip.titles(), ["b", "golf", "-alps", "hex"]);
    assert!(trip.look_at("b").details().obstacle.unwrap().contains("needs lost"));
    trip.tap("clr").look_at("alps").tap("select").wait(A_WHILE);
    assert_eq!(world.versions(), ["golf 1", "alps 1"]);
    assert_eq!(trip.tap("select").top(), class_of(&golf));
}

#[test]
fn keys_page_leap_wrap_and_spell() {
    let mut packages: Vec<_> = (0..99).map(|number| plain(&format!("game-{number:02}"))).collect();
    packages.push(plain("Zoo-Keeper"));
    let mut trip = Trip::to(&Twin::offering(&packages));
    for (keys, title) in [
        ("down", "game-01"),
        ("right right left", "game-05"),
        ("pound pound star", "game-15"),
        ("star star up", "Zoo-Keeper"),
        ("down", "game-00"),
        ("5 3 3", "Zoo-Keeper"),
        ("soft2 4 2 6 3 7 1", "game-71"),
        ("clr", "game-70"),
    ] {
        assert_eq!(trip.tap(keys).tap("select").details().row.title, title, "{keys}");
        trip.tap("clr");
    }
    assert_eq!(trip.page().total, 10);
    let shop = trip.top();
    assert_ne!(trip.tap("soft2 soft2").top(), shop);
}
