//! Licence files.

use aee_catalogue::{Index, LicenceFile, format_day, parse_day};
use aee_runtime::{Account, Day, Manifest, MemoryStorage, Purchase, Terms};

use crate::kit::*;

fn sold() -> Manifest {
    let mut manifest = Manifest::new("Game");
    manifest.terms = Some(Terms::new("https://example.org/buy"));
    manifest
}

fn issued(signer: u8, package: &str, until: Option<&str>) -> String {
    LicenceFile::issue(
        &key(signer),
        package,
        "陈 <a@example.org>",
        until.map(|it| parse_day(it).unwrap()),
    )
    .unwrap()
}

/// On the first of June 2030, for a package from the catalogue of key 1.
fn add(files: &mut MemoryStorage, manifest: &Manifest, text: &str) -> Result<String, String> {
    let added = LicenceFile::from_bytes(text.as_bytes())
        .and_then(|it| it.add(files, manifest, &[key(1).public()], parse_day("2030-06-01")?));
    added.map_err(|error| format!("{error:#}"))
}

#[test]
fn the_longest_licence_counts() {
    let mut files = MemoryStorage::default();
    let mut add =
        |until| add(&mut files, &sold(), &issued(1, "game", until).replace('\n', "\r\n")).unwrap();
    assert_eq!(add(Some("2030-06-01")), "Game is yours until 2030-06-01");
    assert_eq!(add(Some("2031-2-3")), "Game is yours until 2031-02-03");
    assert_eq!(add(Some("2030-12-31")), "Game is yours until 2031-02-03");
    assert_eq!([add(None), add(Some("2040-01-01"))], ["Game is yours for good"; 2]);
    assert_eq!(Account::read(&files, "GAME").unwrap().purchase, Some(Purchase::ForGood));
}

#[test]
fn one_that_is_not_the_publishers_for_this_package_is_refused() {
    let mut own_key = sold();
    own_key.terms.as_mut().unwrap().key = Some(key(2).public().to_string());
    let index = Index::new("Arcade", key(1).public()).to_text(&key(1)).unwrap();
    let cases = [
        (sold(), issued(2, "game", None), "is not the key of Game's publisher"),
        (own_key.clone(), issued(1, "game", None), "is not the key of Game's publisher"),
        (sold(), issued(1, "other", None), "it is for other, not Game"),
        (sold(), issued(1, "game", Some("2030-05-31")), "it ended on 2030-05-31"),
        (
            sold(),
            issued(1, "game", Some("2030-06-02")).replace("2030", "2099"),
            "has been changed since it was signed",
        ),
        (sold(), index, "unknown field"),
        (Manifest::new("game"), issued(1, "game", None), "game is free"),
    ];
    let mut files = MemoryStorage::default();
    for (manifest, text, cause) in cases {
        let error = add(&mut files, &manifest, &text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(files, MemoryStorage::default());
    add(&mut files, &own_key, &issued(2, "game", None)).unwrap();
}

#[test]
fn dates_are_days_of_the_calendar() {
    assert_eq!(parse_day("1970-01-02").unwrap(), Day(1));
    assert_eq!(format_day(Day::of(1_709_164_800)), "2024-02-29");
    for text in ["2023-02-29", "31/01/2027", "2027-13-01", "1969-12-31", ""] {
        assert!(parse_day(text).unwrap_err().to_string().contains("is not a date"), "{text}");
    }
}
