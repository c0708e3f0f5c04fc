//! What the Shop offers with no catalogue added.

use aee_runtime::Profile;
use aee_sdk::Millis;
use aee_session::preloaded;
use aee_shop::answer::Mark;
use aee_test::Phone;

use super::trip::Trip;
use crate::kit::Twin;

#[test]
fn notes_comes_with_its_class_and_a_removed_game_comes_back_all_without_the_network() {
    let world = Twin::fresh();
    let has =
        |name: &str| world.facts().installed.iter().any(|(_, held)| held.manifest.name == name);
    let mut trip = Trip::begin(&world, Profile::BASIC, "en");
    trip.look_at("Notes").tap("select select");
    assert!(has("notes") && has("word-count"));

    trip.tap("clr").look_at("Snake").tap("right select select");
    assert!(!has("snake"));
    assert_eq!(trip.tap("clr select").details().row.mark, Mark::Free);
    trip.tap("select");
    assert!(has("snake"));
    assert_eq!(world.facts().fetched.len(), 0);
}

#[test]
fn the_level_pack_opens_the_tank_at_itself() {
    let mut trip = Trip::begin(&Twin::fresh(), Profile::BASIC, "en");
    assert_eq!(trip.titles()[..2], ["Invincible Tank", "-Island Hop"]);
    trip.look_at("Island Hop").tap("select select");
    assert_eq!(trip.top(), preloaded::package("tank").unwrap().manifest().applets[0].class);
    assert_eq!(trip.details().start.unwrap().1, ["menu=island-hop"]);
}

#[test]
fn each_has_an_author_an_icon_and_both_languages() {
    for package in &Twin::fresh().facts().built_in {
        let manifest = package.manifest();
        assert!(manifest.author.is_some() && manifest.icon.is_some(), "{package:?}");
        assert_ne!(manifest.title_in("en"), manifest.title_in("zh"), "{package:?}");
        assert_ne!(manifest.description_in("en"), manifest.description_in("zh"), "{package:?}");
    }
}

#[test]
fn the_autopilot_clears_each_level_of_the_pack_within_the_basic_budget() {
    let (tank, extras) = (aee_test::preloaded("tank"), preloaded::extras().unwrap());
    let pack = extras.iter().find(|extra| extra.manifest().name == "island-hop").unwrap();
    for level in 1..=5 {
        let phone = Phone::with(&tank).install(pack).profile(Profile::BASIC).arg("autopilot");
        let mut phone = phone.arg("pack=island-hop").arg(&format!("level={level}")).start();
        phone.wait_for_log(&format!("level {level} cleared"), Millis::seconds(240));
        phone.assert_within_budget();
    }
}
