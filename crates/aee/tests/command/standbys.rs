//! A user's package, and a preloaded one with its name or its class.

use aee_runtime::Manifest;

use crate::sandpit::{SAVE_BYTES, Sandpit, painter, saver};

const RUN: &str = "--headless --for 1ms --data-dir d --report r.json";

#[test]
fn the_users_wins_by_name_and_their_files_stay_apart() {
    let pit = Sandpit::new();
    pit.write("x", "preloaded").run("files put snake x best.prefs --data-dir d").expect(0, &[]);
    assert_eq!(pit.read("d/preloaded/snake/best.prefs"), b"preloaded");

    pit.package("Snake", &saver()).run(&format!("run Snake.aee {RUN}")).expect(0, &[]);
    assert_eq!(pit.read("d/files/snake/save").len(), SAVE_BYTES);
    let installing = pit.run("install Snake.aee --data-dir d").expect(0, &[]);
    assert!(!installing.out.contains("in place of"));
    pit.run(&format!("run snake {RUN}")).expect(0, &[]);
    assert_eq!(pit.json("r.json")["frames"], 0);
    assert!(!pit.run("files list snake --data-dir d").out.contains("best.prefs"));
    pit.run("install snake --data-dir d").expect(2, &["is taken"]);

    pit.run("uninstall snake --data-dir d").expect(0, &["keeping its files"]);
    pit.run("install snake --data-dir d").expect(0, &[]);
    pit.run(&format!("run snake {RUN} --record r.aeerec")).expect(0, &[]);
    let files = aee_formats::archive::unzip(&pit.read("r.aeerec"), "it", 1 << 24).unwrap();
    assert!(
        files.contains_key("files/snake/best.prefs") && !files.contains_key("files/snake/save")
    );
}

#[test]
fn the_users_wins_by_class_and_without_a_data_folder() {
    let pit = Sandpit::new();
    let mut manifest = Manifest::new("mine");
    manifest.applets[0].class =
        aee_session::preloaded::package("racer").unwrap().manifest().applets[0].class;
    pit.pack("mine.aee", manifest, &painter(1)).run("install mine.aee").expect(0, &[]);
    assert!(!pit.run("list").expect(0, &["mine", "snake"]).out.contains("racer"));
    pit.run("uninstall mine").expect(0, &[]);
    pit.run("list").expect(0, &["racer"]);

    pit.package("snake", &painter(1)).run("install snake.aee").expect(0, &[]);
    pit.run("run snake --headless --for 1ms").expect(0, &["hi "]);
}

#[test]
fn a_package_gets_its_own_device_unless_another_is_named() {
    let pit = Sandpit::new();
    for (flags, width) in [("", 120), ("--device standard", 176)] {
        pit.run(&format!("run racer --headless --for 1s --screenshot s.png {flags}"))
            .expect(0, &[]);
        assert_eq!(aee_runtime::Picture::from_png(&pit.read("s.png")).unwrap().size().width, width);
    }
}
