//! Keys, and the signed index.

use aee_catalogue::{FileEntry, Index, SecretKey};
use aee_runtime::Package;

use crate::kit::*;

fn refusal(text: impl AsRef<[u8]>) -> String {
    format!("{:#}", Index::from_bytes(text.as_ref()).unwrap_err())
}

fn wordy() -> Package {
    package("café", |it| {
        it.description = Some("One line. \r\n\r\n\tAnother \"\"\" \\\u{1B}[2J".into())
    })
}

#[test]
fn an_index_reads_the_same_however_its_lines_end() {
    let text = index_of(&key(1), &[wordy()]).to_text(&key(1)).unwrap();
    let saved =
        [text.replace('\n', "\r\n"), format!("\u{FEFF}\n{}", text.replace('\n', " \n\n")), text];
    for text in saved {
        let index = Index::from_bytes(text.as_bytes()).unwrap();
        assert_eq!(
            index.titles[0].manifest.description_in("en"),
            "One line.\nAnother \"\"\" \\\u{1B}[2J"
        );
    }
    let mut depot = Twin::default();
    depot.publish("a", &key(1), 1, &[wordy()]);
    depot.get("CAFÉ").unwrap();
}

#[test]
fn no_other_change_goes_unnoticed() {
    let text = index_of(&key(1), &[plain("snake")]).to_text(&key(1)).unwrap();
    for (place, byte) in text.bytes().enumerate().filter(|(_, byte)| *byte != b'\n') {
        let mut changed = text.clone().into_bytes();
        changed[place] = if byte == b'1' { b'2' } else { b'1' };
        assert!(Index::from_bytes(&changed).is_err(), "byte {place}");
    }
    assert_eq!(
        refusal(text.replace("Arcade", "Arcadia")),
        "it has been changed since it was signed"
    );
    assert!(refusal(text.replacen("format = 1", "format = 2", 1)).contains("it has format 2"));
    assert!(refusal("<!doctype html>").starts_with("it is not a catalogue's index"));
    assert!(refusal(vec![b' '; Index::MAX_BYTES + 1]).contains("over the limit"));
}

#[test]
fn a_signed_index_that_breaks_a_rule_is_refused() {
    let broken = |edit: &dyn Fn(&mut Index)| {
        let mut index = index_of(&key(1), &[plain("snake")]);
        edit(&mut index);
        assert!(index.to_text(&key(1)).is_err());
        refusal(index.to_unchecked_text(&key(1)).unwrap())
    };
    for path in [
        "../a",
        "a/../../b",
        "/etc/a",
        "a\\b",
        "C:a",
        "http://b/a",
        "a//b",
        "%2e%2e/a",
        "a?b",
        "a/.",
        "",
    ] {
        let error = broken(&|index| {
            index.files.insert(path.into(), FileEntry::of(b""));
            index.titles[0].package = path.into();
        });
        assert!(error.contains("leaves the catalogue"), "{path}: {error}");
    }
    assert_eq!(broken(&|index| index.files.clear()), "snake: snake.aee has no size or hash");
    assert_eq!(broken(&|index| index.titles.push(index.titles[0].clone())), "it lists snake twice");
    assert!(
        broken(&|index| index.titles[0].manifest.name = "../x".into()).contains("the name `../x`")
    );
    assert!(
        broken(&|index| index.files.values_mut().for_each(|file| file.size = 1 << 30))
            .contains("the limit")
    );
}

#[test]
fn it_holds_its_limit_of_titles_and_no_more() {
    let mut index = index_of(&key(1), &[plain("snake")]);
    let named = |number| {
        let mut title = index.titles[0].clone();
        title.manifest.name = format!("game-{number}");
        title
    };
    index.titles = (0..=Index::MAX_TITLES).map(named).collect();
    assert!(refusal(index.to_unchecked_text(&key(1)).unwrap()).contains("5001 titles"));
    index.titles.pop();
    assert_eq!(
        Index::from_bytes(index.to_text(&key(1)).unwrap().as_bytes()).unwrap().titles.len(),
        5000
    );
}

#[test]
fn a_key_survives_an_editor_and_no_error_shows_its_secret() {
    let text = key(7).to_text();
    let again = SecretKey::from_text(&format!("\u{FEFF}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(again.public(), key(7).public());
    for damaged in
        [text.replace("BwcH", "BwcI"), text.replace("secret = \"", "secret = "), String::new()]
    {
        let error = format!("{:#}", SecretKey::from_text(&damaged).err().unwrap());
        assert_eq!(error, "it is not a key that `aee publish` made, or it is damaged");
    }
    assert_ne!(key(7).public().fingerprint(), key(8).public().fingerprint());
}
