//! What `aee export` writes. `crates/aee-web/tests` plays it in browsers.

use aee_formats::archive;
use aee_runtime::{Manifest, Profile};
use aee_sdk::ClassId;
use aee_web::Bundle;

use crate::sandpit::{Sandpit, painter};

fn from_base91(text: &str) -> Vec<u8> {
    let digit =
        |code: &u8| u32::from(code - b'!') - u32::from(*code > b'<') - u32::from(*code > b'{');
    let (mut bytes, mut bits, mut count) = (Vec::new(), 0, 0);
    for pair in text.as_bytes().chunks(2) {
        bits |= (digit(&pair[0]) + 91 * pair.get(1).map_or(0, digit)) << count;
        count += if pair.len() == 2 { 13 } else { 6 };
        while count >= 8 {
            bytes.push(bits as u8);
            (bits, count) = (bits >> 8, count - 8);
        }
    }
    bytes
}

pub fn bundle(pit: &Sandpit, page: &str) -> Bundle {
    let html = String::from_utf8(pit.read(page)).unwrap();
    let text = html.split_once(r#"type="application/zip">"#).unwrap().1.split_once('<').unwrap().0;
    Bundle::from_bytes(&from_base91(text)).unwrap()
}

pub fn packages(pit: &Sandpit, page: &str) -> Vec<String> {
    let bundle = bundle(pit, page);
    bundle
        .config()
        .unwrap()
        .packages
        .iter()
        .map(|package| package.manifest().name.clone())
        .collect()
}

#[test]
fn a_page_keeps_the_flags_and_its_zip_holds_the_same_page() {
    let pit = Sandpit::new();
    let export = "export tank --device basic --arg level=3 --seed 5";
    pit.run(export).expect(0, &["tank.html"]);
    let Bundle::Applet(launch) = bundle(&pit, "tank.html") else { panic!("it is a recording") };
    assert_eq!((launch.keeps_seed, launch.keeps_language), (true, false));
    assert_eq!((launch.config.setup.profile, launch.config.setup.seed), (Profile::BASIC, 5));
    assert_eq!(launch.config.args, ["level=3"]);

    pit.run(&format!("{export} -o 游戏.ZIP")).expect(0, &[]);
    let files = archive::unzip(&pit.read("游戏.ZIP"), "a zip", 1 << 30).unwrap();
    assert!(files == [("index.html".into(), pit.read("tank.html"))].into());
}

#[test]
fn a_page_has_only_the_packages_that_its_applet_can_use() {
    let pit = Sandpit::new();
    let mut library = Manifest::new("library");
    (library.applets, library.classes) = (Vec::new(), vec![ClassId(0x5000)]);
    pit.pack("library.aee", library, &painter(1)).run("install library.aee").expect(0, &[]);
    let import = r#"(import "aee" "create_object" (func (param i32) (result i64)))"#;
    pit.package("client", &aee_end_to_end::guest(import, ""));

    pit.run("export tank").expect(0, &[]);
    assert_eq!(packages(&pit, "tank.html"), ["tank"]);
    pit.run("export client.aee").expect(0, &["includes library"]);
    assert_eq!(packages(&pit, "client.html"), ["client", "library"]);
    pit.run("export launcher").expect(0, &[]);
    assert_eq!(
        packages(&pit, "launcher.html"),
        ["library", "path-lab", "platformer", "racer", "snake", "tank"]
    );
}

#[test]
fn a_recordings_page_does_not_say_where_its_author_keeps_things() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1));
    pit.run("run paint.aee --headless --for 1s --record bug.AEEREC").expect(0, &[]);
    pit.run("export bug.AEEREC --seed 1").expect(2, &["a recording has its own"]);
    pit.run("export bug.AEEREC").expect(0, &["bug.html"]);
    let Bundle::Recording(recording) = bundle(&pit, "bug.html") else { panic!("it is an applet") };
    assert!(recording.source.is_none());
}

#[test]
fn what_could_not_play_is_refused_and_nothing_is_written() {
    let pit = Sandpit::new();
    pit.write("bad.aee", "text").write("bad.aeerec", "text");
    pit.package("alien", &aee_end_to_end::guest(r#"(import "env" "f" (func))"#, ""));
    pit.run("export tank -o out.aee").expect(2, &["out.aee: the name must end in .html or .zip"]);
    for name in ["bad.aee", "bad.aeerec", "alien.aee", "nothing"] {
        pit.run(&format!("export {name} -o out.html")).expect(2, &[name]);
    }
    assert!(!pit.path("out.html").exists());
}
