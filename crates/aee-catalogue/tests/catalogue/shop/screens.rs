//! A tour of every screen. Its pictures are left in `target/tmp/shop`, to be looked at.

use std::fs;
use std::num::NonZeroU16;
use std::path::Path;

use aee_catalogue::Owner;
use aee_runtime::{Demo, Package, Picture, Privileges, Profile, Terms};
use aee_sdk::Millis;
use aee_session::Counter;

use super::trip::{A_WHILE, Trip};
use super::world::{applet, plain};
use crate::kit::Twin;

fn quest(version: &str, privileges: Privileges) -> Package {
    applet("quest", |manifest| {
        (manifest.version, manifest.privileges) = (version.into(), privileges);
        manifest.applets[0].title = "Quest for the Lost Lighthouse".into();
        manifest.applets[0].titles.insert("zh".into(), "寻找失落的灯塔".into());
        manifest.author = Some("An independent studio".into());
        manifest.description = Some("Sail from isle to isle, and light the lamps again.".into());
        manifest.descriptions.insert("zh".into(), "扬帆走遍群岛，重新点亮每一盏灯。".into());
        let (mut terms, mut demo) = (Terms::new("https://example.org/quest/buy"), Demo::default());
        (demo.uses, demo.days) = (NonZeroU16::new(5), NonZeroU16::new(7));
        (terms.price, terms.demo) = (Some("$3".into()), Some(demo));
        manifest.terms = Some(terms);
    })
}

struct Silent;

impl Counter for Silent {
    fn answer(&mut self, _: &[u8]) -> Vec<u8> {
        Vec::new()
    }
}

fn tour(profile: Profile, language: &str) -> Vec<(&'static str, Picture)> {
    let world = Twin::fresh();
    let impostor = applet("snake", |manifest| manifest.applets[0].title = "Adder".into());
    world.put(&plain("mine"), Owner::User);
    world.offer("indie", &[quest("1", Privileges::empty()), impostor]);
    world.offer("lost", &[]);
    world.stall("lost/catalogue.toml");
    world.facts().served.insert("lost/catalogue.toml".into(), "<html>".into());
    let mut trip = Trip::begin(&world, profile, language);
    let mut pictures = vec![("loading", trip.wait(A_WHILE).screen())];
    world.facts().stalled.clear();
    let mut see = |trip: &mut Trip, name, keys| pictures.push((name, trip.tap(keys).screen()));

    see(trip.wait(A_WHILE), "list", "down");
    see(&mut trip, "last-page", "up up");
    see(&mut trip, "failed-catalogue", "down select");
    see(&mut trip, "taken", "clr 2 3 3 select");
    see(&mut trip, "nothing", "clr 9");
    see(&mut trip, "notes", "soft2 6 6 8 select");
    see(&mut trip, "allow", "select");
    see(&mut trip, "installed", "select");
    see(&mut trip, "remove", "clr soft2 9 6 7 3 select select");
    see(&mut trip, "removed", "select");
    see(&mut trip, "terms", "clr soft2 7 8 3 select");
    see(&mut trip, "download", "select");
    trip.wait(A_WHILE).world.offer("indie", &[quest("2", Privileges::all())]);
    see(trip.reopen(), "installed-shelf", "soft1");
    see(&mut trip, "update", "soft1 down select down down down down down down down down");
    see(&mut trip, "allow-more", "select");
    world.facts().is_disk_full = true;
    see(trip.tap("select").wait(Millis(500)), "failed", "up");
    world.facts().is_disk_full = false;
    trip.tap("select select select select").change_counter();
    see(trip.wait(A_WHILE), "interrupted", "up");
    trip.tap("select").wait(A_WHILE).tap("down select select select");
    see(trip.wait(A_WHILE), "updated", "up");
    trip.tap("clr soft1 7 8 3 select right select");
    world.put(&plain("quest"), Owner::User);
    see(&mut trip, "changed", "select");
    trip.tap("select").change_counter();
    see(&mut trip, "gone", "select");
    trip.run.open_shop(Box::new(Silent));
    see(&mut trip, "closed", "select");
    assert_eq!(trip.run.handset().report().warnings, []);
    trip.assert_replays();
    pictures
}

#[test]
fn each_screen_differs_from_the_others_and_from_itself_in_the_other_language() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shop");
    fs::create_dir_all(&folder).unwrap();
    for device in ["basic", "standard", "large"] {
        let mut seen: Vec<Picture> = Vec::new();
        for language in ["en", "zh-CN"] {
            let pictures = tour(Profile::named(device).unwrap(), language);
            for (number, (name, picture)) in pictures.into_iter().enumerate() {
                let file = format!("{device}-{language}-{number:02}-{name}.png");
                fs::write(folder.join(&file), picture.to_png().unwrap()).unwrap();
                assert!(!seen.contains(&picture), "{file}");
                seen.push(picture);
            }
        }
    }
}
