use crate::sandpit::{Sandpit, painter};

fn recorded() -> Sandpit {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1))
        .write("keys", "250ms tap up\n300ms call\n500ms hangup")
        .write("data/files/paint/save", "mine");
    pit.run(
        "run paint.aee --headless --for 1s --seed 18446744073709551615 --script keys \
        --data-dir data --record run.aeerec --report run.json",
    )
    .expect(0, &[]);
    pit
}

#[test]
fn a_recording_repeats_exactly_with_nothing_else_left() {
    let pit = recorded();
    std::fs::remove_dir_all(pit.path("data")).unwrap();
    std::fs::remove_file(pit.path("paint.aee")).unwrap();

    pit.run("replay run.aeerec --report again.json").expect(0, &["matches"]);

    assert_eq!(pit.json("again.json"), pit.json("run.json"));
}

#[test]
fn against_a_newer_build_it_names_the_first_frame_that_differs() {
    let pit = recorded();
    pit.package("paint", &painter(2));
    pit.run("replay run.aeerec")
        .expect(1, &["not the build that was recorded", "frame 4 of 10", "at 250 ms"]);
    pit.run("replay run.aeerec --as-recorded").expect(0, &["matches"]);
    pit.package("old", &painter(1))
        .run("replay run.aeerec --applet old.aee")
        .expect(1, &["frame 1 of"]);
}

#[test]
fn a_damaged_recording_is_bad_input() {
    let pit = recorded();
    pit.write("cut.aeerec", &pit.read("run.aeerec")[..900])
        .run("replay cut.aeerec")
        .expect(2, &["cut.aeerec", "not a recording"]);
    pit.run("replay paint.aee").expect(2, &["paint.aee", "no recording.toml"]);
}

/// Changes the recording's files, as a stranger might have.
fn forge(pit: &Sandpit, change: impl FnOnce(&mut aee_runtime::Resources, &mut String)) {
    let mut files =
        aee_formats::archive::unzip(&pit.read("run.aeerec"), "a recording", 1 << 20).unwrap();
    let mut header = String::from_utf8(files["recording.toml"].clone()).unwrap();
    change(&mut files, &mut header);
    files.insert("recording.toml".into(), header.into());
    pit.write("run.aeerec", aee_formats::archive::zip(files.into_iter()).unwrap());
}

#[test]
fn a_recording_cannot_pick_a_project_to_build() {
    let pit = recorded();
    pit.write("bait/Cargo.toml", "cargo would refuse this");
    forge(&pit, |_, header| *header = header.replace("paint.aee", "bait"));
    pit.run("replay run.aeerec").expect(0, &["matches"]);
}

#[test]
fn what_its_packages_unpack_to_is_limited_all_together() {
    let pit = recorded();
    forge(&pit, |files, header| {
        let package = files.get_mut("packages/paint.aee").unwrap();
        let mut entries = aee_formats::archive::unzip(package, "a package", 1 << 20).unwrap();
        entries.insert("padding".into(), vec![0; 30 << 20]);
        *package = aee_formats::archive::zip(entries.into_iter()).unwrap();
        *header += &"[[modules]]\nname = 'paint'\ndigest = ''\n".repeat(1000);
    });
    pit.run("replay run.aeerec").expect(2, &["with the packages before it", "limit"]);
}
