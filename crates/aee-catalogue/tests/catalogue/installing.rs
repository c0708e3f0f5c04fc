//! What may be installed, and from whom.

use aee_catalogue::{Depot, Download, Holding, Owner, Progress, Standing};
use aee_runtime::{Manifest, Package, Privileges};

use crate::kit::*;

fn version(name: &str, version: &str) -> Package {
    package(name, |it| it.version = version.into())
}

/// `game` 1 is installed from catalogue `a`, which has gone on to offer 2.
fn with_an_update() -> Twin {
    let mut depot = Twin::default();
    depot.publish("a", &key(1), 1, &[version("game", "1")]);
    depot.get("game").unwrap();
    depot.publish("a", &key(1), 2, &[version("game", "2")]);
    depot
}

#[test]
fn an_update_is_offered_until_it_is_installed() {
    let mut depot = with_an_update();
    let standing = |depot: &mut Twin| depot.stock().offers[0].standing(&depot.holdings().unwrap());
    assert_eq!(standing(&mut depot), Standing::Update);
    depot.get("game").unwrap();
    assert_eq!(
        (standing(&mut depot), depot.versions()),
        (Standing::Installed, vec!["game 2".into()])
    );
}

#[test]
fn a_file_that_is_not_the_one_in_the_index_changes_nothing() {
    type Edit = fn(&mut Vec<u8>);
    let cases: [(Edit, &str); 3] = [
        (|bytes| bytes[40] ^= 1, "game.aee: it has been changed"),
        (|bytes| bytes.resize(1 << 20, 0), "game.aee: it is larger than the"),
        (|bytes| bytes.truncate(150), "game.aee: it ends after 150 of its"),
    ];
    for (edit, cause) in cases {
        let mut depot = with_an_update();
        edit(depot.0.borrow_mut().served.get_mut("a/game.aee").unwrap());
        let error = depot.get("game").unwrap_err();
        assert!(error.starts_with(cause), "{error}");
        assert_eq!(depot.versions(), ["game 1"]);
    }
}

#[test]
fn a_package_cannot_ask_for_more_than_its_listing_says() {
    let mut depot = Twin::default();
    let greedy = package("game", |it| it.privileges = Privileges::all());
    depot.publish("a", &key(1), 1, std::slice::from_ref(&greedy));
    let mut index = index_of(&key(1), &[greedy]);
    (index.titles[0].manifest.privileges, index.sequence) = (Privileges::empty(), 1);
    depot
        .0
        .borrow_mut()
        .served
        .insert("a/catalogue.toml".into(), index.to_text(&key(1)).unwrap().into());
    assert_eq!(
        depot.get("game").unwrap_err(),
        "game.aee: its manifest is not the one in the index"
    );
}

#[test]
fn a_changed_key_or_an_older_index_takes_only_that_catalogue_away() {
    for (signer, sequence, cause) in [
        (2, 9, "a: its key has changed from"),
        (1, 1, "a: its index is number 1, which is older than number 2"),
    ] {
        let mut depot = with_an_update();
        depot.publish("b", &key(3), 1, &[plain("other")]);
        assert!(depot.stock().failures.is_empty());
        depot.publish("a", &key(signer), sequence, &[version("game", "3")]);
        let stock = depot.stock();
        assert!(format!("{:#}", stock.failures[0]).starts_with(cause), "{:#}", stock.failures[0]);
        assert!(stock.offers.len() == 1 && stock.offers[0].is_named("other"));
    }
}

#[test]
fn no_catalogue_takes_anothers_name_saves_or_classes() {
    let mut depot = with_an_update();
    let tank = plain("tank");
    let holding =
        Holding { manifest: tank.manifest().clone(), owner: Owner::BuiltIn, sha256: None };
    depot.install(&tank, &holding).unwrap();
    let posing = package("poser", |it| it.applets = tank.manifest().applets.clone());
    depot.publish("b", &key(2), 1, &[version("GAME", "9"), version("tank", "9"), posing]);
    depot.0.borrow_mut().subscriptions.reverse();
    depot.get("game").unwrap();
    assert_eq!(depot.versions(), ["tank 0.1.0", "game 2"], "the name means its owner's offer");

    depot.0.borrow_mut().subscriptions.pop();
    assert!(
        depot
            .get("game")
            .unwrap_err()
            .starts_with("GAME cannot replace a package from the catalogue")
    );
    assert_eq!(
        depot.get("tank").unwrap_err(),
        "tank cannot replace a built-in package of that name"
    );
    assert!(depot.get("poser").unwrap_err().ends_with("of poser is taken by tank"));
    depot.remove("game").unwrap();
    assert!(depot.get("game").unwrap_err().starts_with("GAME would reach the saves of"));
}

#[test]
fn an_update_tells_only_the_privileges_that_are_new() {
    let mut depot = Twin::default();
    let with = |privileges| [package("game", |it| it.privileges = privileges)];
    depot.publish("a", &key(1), 1, &with(Privileges::SHARED_FILES));
    depot.get("game").unwrap();
    depot.publish("a", &key(1), 2, &with(Privileges::all()));
    let plan = depot.plan("game").unwrap();
    assert_eq!((plan.is_update, plan.new_privileges), (true, Privileges::START_APPLETS));
}

fn needing(name: &str, needed: &str) -> Package {
    package(name, |it| it.needs = vec![needed.into()])
}

#[test]
fn what_a_title_needs_comes_first_and_never_from_a_third_catalogue() {
    let mut depot = Twin::default();
    depot.0.borrow_mut().built_in.push(plain("class"));
    let levels = package("levels", |it| *it = Manifest::add_on("levels", "Game"));
    depot.publish("b", &key(2), 1, &[version("game", "9"), plain("rare")]);
    let own = [
        levels,
        needing("game", "class"),
        needing("odd", "rare"),
        needing("hen", "egg"),
        needing("egg", "hen"),
    ];
    depot.publish("a", &key(1), 1, &own);
    depot.get("levels").unwrap();
    assert_eq!(depot.versions(), ["class 0.1.0", "game 0.1.0", "levels 0.1.0"]);
    assert_eq!(depot.get("odd").unwrap_err(), "odd needs rare, which its catalogue does not offer");
    assert_eq!(depot.plan("hen").unwrap().offers.len(), 2);
}

#[test]
fn nothing_is_installed_until_all_of_it_has_come() {
    let mut depot = Twin::default();
    depot.publish("a", &key(1), 1, &[needing("game", "class"), plain("class")]);
    let plan = depot.plan("game").unwrap();
    let (size, mut download, mut counts) = (plan.size(), Download::new(plan), Vec::new());
    while let Progress::Received(count) = download.poll(&mut depot).unwrap() {
        assert!(depot.versions().is_empty());
        counts.push(count);
    }
    assert!(
        counts.is_sorted() && (size - 100..size).contains(counts.last().unwrap()),
        "{counts:?} of {size}"
    );
    assert_eq!(depot.versions().len(), 2);
}

#[test]
fn with_no_catalogue_nothing_is_fetched() {
    let mut depot = Twin::default();
    depot.0.borrow_mut().built_in.push(plain("notes"));
    depot.get("notes").unwrap();
    assert_eq!((depot.versions().len(), depot.0.borrow().fetched.len()), (1, 0));
}
