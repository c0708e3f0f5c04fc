//! The Shop is linked in, and so not metered. Here the same source runs in the sandbox.
//!
//! With `--nocapture`, the test prints the figures that `docs/shop.md` gives.

use aee_runtime::{Input, Package, Privileges, Profile, Terms};
use aee_sdk::{Key, Millis};
use aee_test::Phone;

use super::trip::Trip;
use super::world::applet;
use crate::kit::Twin;

const PAUSE: Millis = Millis(150);

/// Each has the largest icon, and the longest texts that a manifest allows.
fn wordy(number: usize) -> Package {
    applet(&format!("title-{number}"), |manifest| {
        let entry = &mut manifest.applets[0];
        entry.title = format!("{number:03} {}", "ill ".repeat(15));
        entry.titles.insert("zh".into(), format!("{number:03} {}", "坦克".repeat(10)));
        manifest.author = Some("An author ".repeat(6) + "Ltd.");
        manifest.description = Some("it is a lit isle so ".repeat(50));
        manifest.descriptions.insert("zh".into(), "扬帆远航，".repeat(66));
        manifest.terms = Some(Terms::new(&format!("https://example.org/{}", "i".repeat(80))));
        manifest.privileges = Privileges::all();
    })
}

#[test]
fn a_catalogue_of_1000_titles_browses_within_the_basic_budget() {
    let shop = aee_test::build("../../tests/metered-shop");
    let packages: Vec<_> = (0..1000).map(wordy).collect();
    let keys = [
        "0 clr 0 clr down down down down up up up up up down",
        &["right"; 250].join(" "),
        "star star pound 5 0 0 select down down down up select select 1 1 1 1 clr",
        "select right select select clr soft2 soft1 soft1 soft1",
    ];
    let keys = keys.join(" ");
    let keys = keys.split(' ').map(|name| Key::from_name(name).unwrap());
    for language in ["en", "zh-CN"] {
        let mut trip = Trip::begin(&Twin::offering(&packages), Profile::BASIC, language);
        let mut most_installed = 0;
        let screens = keys.clone().map(|key| {
            trip.run.input(Input::Tap(key));
            most_installed = most_installed.max(trip.wait(PAUSE).world.versions().len());
            trip.screen()
        });
        let screens: Vec<_> = screens.collect();
        assert_eq!((trip.page().total, most_installed, trip.world.versions().len()), (1000, 1, 0));

        let answers = trip.answers.take().into_iter().enumerate();
        let answers = answers.map(|(number, answer)| (number.to_string(), answer)).collect();
        let fed = Package::sandboxed(shop.manifest().clone(), answers, shop.wasm().unwrap().into());
        let phone = Phone::with(&fed.unwrap()).profile(Profile::BASIC).language(language);
        let mut phone = phone.start();
        for (number, (key, screen)) in keys.clone().zip(&screens).enumerate() {
            phone.input(Input::Tap(key)).wait(PAUSE);
            assert!(phone.screen() == screen, "key {number} draws another picture in the sandbox");
        }
        let report = phone.report();
        let worst = report.worst_event.as_ref().unwrap().cycles().unwrap();
        println!(
            "{language}: worst event {worst}, {} KiB",
            report.peak_memory_bytes.div_ceil(1024)
        );
        phone.assert_within_budget();
    }
}
