//! `aee files import` and `export`.

use aee_formats::archive;

use crate::sandpit::{Sandpit, quoted, source_tree};

const HEADER: (&str, &[u8]) = ("saves.toml", b"format = 1");

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    archive::zip(files.iter().map(|&(name, bytes)| (name.into(), bytes))).unwrap()
}

#[test]
fn saves_replace_their_namesakes_and_leave_the_rest() {
    let pit = Sandpit::new();
    pit.run("files export -o all.aeesave").expect(2, &["nothing has been saved yet"]);
    pit.write("home/aee/files/tank/a", "new").write("home/aee/shared/b", "shared");
    pit.write("far/files/tank/a", "old").write("far/files/tank/c", "kept");
    pit.run("files export -o all.aeesave").expect(0, &[]);
    pit.run("files import all.aeesave --data-dir far").expect(0, &["loaded: 2"]);
    let files = ["files/tank/a", "shared/b", "files/tank/c"];
    assert_eq!(files.map(|name| pit.read(&format!("far/{name}"))).concat(), b"newsharedkept");
}

#[test]
fn a_bad_file_of_saves_changes_nothing() {
    let pit = Sandpit::new();
    let good: (&str, &[u8]) = ("files/tank/a", b"x");
    let huge = vec![0; aee_runtime::Profile::LARGE.storage_bytes() as usize];
    for (files, cause) in [
        (vec![good], "it has no saves.toml"),
        (vec![("saves.toml", b"format = 2"), good], "format"),
        (vec![HEADER, good, ("files/../../x", b"")], "no applet has such a place"),
        (vec![HEADER, good, ("files/tank/b", &huge)], "has room for"),
        (vec![HEADER, good, ("files/tank/A", b"")], "files/tank/a"),
    ] {
        pit.write("bad.aeesave", zip(&files));
        pit.run("files import bad.aeesave").expect(2, &["bad.aeesave", cause]);
        assert!(!pit.path("home/aee/files").exists(), "{cause}");
    }
}

#[test]
fn the_first_format_opens() {
    let pit = Sandpit::new();
    let fixtures = source_tree().join("tests/fixtures");
    pit.run(&format!("install {}", quoted(fixtures.join("0.1/snake.aee")))).expect(0, &[]);
    pit.run(&format!("files import {}", quoted(fixtures.join("0.1.1/snake.aeesave"))))
        .expect(0, &[]);
    for name in ["files/snake/best.prefs", "shared/note.txt"] {
        let then = std::fs::read(fixtures.join("0.1/data").join(name)).unwrap();
        assert_eq!(pit.read(&format!("home/aee/{name}")), then);
    }
}
