use std::time::Duration;

use aee_runtime::{Manifest, Package};

use crate::sandpit::{Ran, SAVE_BYTES, Sandpit, module, painter, saver};

fn version(name: &str, version: &str) -> Manifest {
    let mut manifest = Manifest::new(name);
    manifest.version = version.into();
    manifest
}

fn assert_whole(save: &[u8]) {
    assert!(
        save.len() == SAVE_BYTES && save.iter().all(|byte| *byte == save[0]),
        "the save is torn"
    );
}

#[test]
fn saves_outlive_a_restart_an_upgrade_and_an_uninstall_under_a_chinese_name() {
    let pit = Sandpit::new();
    pit.pack("1.aee", version("贪吃蛇", "1"), &saver()).pack(
        "2.aee",
        version("贪吃蛇", "2"),
        &module(""),
    );
    pit.run("install 1.aee --data-dir 数据").expect(0, &["Installed 贪吃蛇 1"]);
    pit.run("run 贪吃蛇 --headless --for 2ms --data-dir 数据").expect(0, &[]);
    pit.run("install 2.aee --data-dir 数据").expect(0, &["in place of 1"]);
    assert_eq!(
        pit.run("list --data-dir 数据").expect(0, &["tank"]).out.matches("贪吃蛇\n").count(),
        1
    );
    pit.run("uninstall 贪吃蛇 --data-dir 数据").expect(0, &["keeping its files"]);
    pit.run("run 贪吃蛇 --headless --data-dir 数据").expect(2, &["no such applet"]);

    pit.run("files get 贪吃蛇 save copy --data-dir 数据").expect(0, &[]);
    assert_whole(&pit.read("copy"));
    pit.run("uninstall 贪吃蛇 --purge --data-dir 数据").expect(0, &["deleted"]);
    pit.run("files get 贪吃蛇 save --data-dir 数据").expect(2, &["save of 贪吃蛇"]);
}

#[test]
fn a_run_writes_nothing_to_the_working_folder_and_headless_keeps_no_files() {
    let pit = Sandpit::new();
    pit.package("saver", &saver()).run("run saver.aee --headless --for 2ms").expect(0, &[]);
    assert_eq!(pit.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_clash_of_class_ids_or_an_unfit_module_is_refused() {
    let pit = Sandpit::new();
    let mut twin = Manifest::new("twin");
    twin.applets[0].class.0 = 0x7A4E_0001;
    pit.pack("twin.aee", twin, &module(""))
        .package("odd", &aee_end_to_end::guest(r#"(import "aee" "dial" (func))"#, ""));
    pit.run("install twin.aee --data-dir data").expect(2, &["twin.aee", "0x7A4E0001", "tank"]);
    pit.run("install odd.aee --data-dir data").expect(2, &["odd.aee", "aee.dial"]);
    assert!(!pit.path("data/packages").exists());
}

#[test]
fn a_preloaded_applet_is_never_copied_and_can_be_uninstalled_and_brought_back() {
    let pit = Sandpit::new();
    pit.run("uninstall tank --data-dir data").expect(0, &[]);
    assert!(!pit.run("list --data-dir data").out.contains("tank"));
    pit.run("uninstall tank --data-dir data").expect(2, &["not installed"]);
    pit.run("install tank --data-dir data").expect(0, &[]);
    pit.run("list --data-dir data").expect(0, &["preloaded  0x7A4E0001"]);
    assert!(!pit.path("data/packages").exists());
}

#[test]
fn a_file_that_is_copied_in_reaches_the_applet() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write("mine", "1234");
    let hash = || {
        pit.run("run paint.aee --headless --for 0s --data-dir data --report r.json").expect(0, &[]);
        pit.json("r.json")["frames_hash"].clone()
    };
    let without = hash();
    pit.run("files put paint mine ../save --data-dir data").expect(2, &["../save"]);
    pit.run("files put paint mine save --data-dir data").expect(0, &[]);
    pit.run("files list paint --data-dir data").expect(0, &["4  save"]);
    assert_ne!(hash(), without);
    pit.run("files remove paint save --data-dir data").expect(0, &[]);
    assert_eq!(hash(), without);
}

#[cfg(unix)]
#[test]
fn links_lead_nowhere() {
    let pit = Sandpit::new();
    pit.package("saver", &saver())
        .package("other", &saver())
        .write("outside/save", "private")
        .write("data/files/saver/x", "");
    std::os::unix::fs::symlink(pit.path("outside/save"), pit.path("data/files/saver/save"))
        .unwrap();
    std::os::unix::fs::symlink(pit.path("outside"), pit.path("data/files/other")).unwrap();
    for applet in ["saver", "other"] {
        pit.run(&format!("files get {applet} save --data-dir data")).expect(2, &[]);
        pit.run(&format!("run {applet}.aee --headless --for 0s --data-dir data")).expect(0, &[]);
    }
    assert_eq!(pit.read("outside/save"), b"private");
}

#[test]
fn a_damaged_package_or_a_later_format_is_reported() {
    let pit = Sandpit::new();
    pit.write("data/packages/bad.aee", "?")
        .run("list --data-dir data")
        .expect(0, &["bad.aee", "tank"]);
    pit.run("uninstall bad --data-dir data").expect(0, &[]);
    pit.write("data/format", "2\r\n").run("list --data-dir data").expect(2, &["format 2"]);
}

#[test]
fn two_emulators_on_one_data_folder_corrupt_nothing() {
    let pit = Sandpit::new();
    pit.package("saver", &saver())
        .run("run saver.aee --headless --for 0s --data-dir data")
        .expect(0, &[]);
    let mut both = [1, 2].map(|seed| {
        pit.command(&format!("run saver.aee --headless --for 100ms --seed {seed} --data-dir data"))
            .spawn()
            .unwrap()
    });
    while both.iter_mut().any(|child| child.try_wait().unwrap().is_none()) {
        assert_whole(&pit.read("data/files/saver/save"));
    }
    for child in both {
        assert_eq!(Ran::of(child).expect(0, &[]).err, "");
    }
}

/// Each kill waits for a half-written file to appear, so that it lands in the middle of the work.
#[test]
fn after_two_hundred_kills_during_saves_and_installs_every_file_is_old_or_new() {
    let pit = Sandpit::new();
    for number in ["0", "1"] {
        pit.pack(&format!("{number}.aee"), version("saver", number), &saver());
    }
    pit.run("install 0.aee --data-dir data").expect(0, &[]);
    pit.run("run saver --headless --for 0s --data-dir data").expect(0, &[]);
    let (mut random, mut interrupted) = (fastrand::Rng::with_seed(1), 0);
    let leftovers = || pit.path("data/tmp").read_dir().unwrap().count();
    for round in 0..200 {
        let words = if round % 2 == 0 {
            format!("run saver --headless --seed {round}")
        } else {
            format!("install {}.aee", round / 2 % 2)
        };
        let before = leftovers();
        let mut child = pit.command(&format!("{words} --data-dir data")).spawn().unwrap();
        while leftovers() == before && child.try_wait().unwrap().is_none() {}
        std::thread::sleep(Duration::from_micros(random.u64(..300)));
        child.kill().unwrap();
        child.wait().unwrap();

        interrupted += leftovers() - before;
        assert_whole(&pit.read("data/files/saver/save"));
        Package::from_bytes(&pit.read("data/packages/saver.aee")).unwrap();
    }
    assert!(interrupted > 0, "no kill came during a write");
}

#[test]
fn a_namesake_of_an_installed_package_does_not_get_its_files() {
    let pit = Sandpit::new();
    pit.package("tank", &crate::sandpit::painter(1));
    pit.run("run tank.aee --headless --for 1s --data-dir data")
        .expect(2, &["tank.aee", "a different package that is installed"]);
    pit.run("run tank.aee --headless --for 1s").expect(0, &[]);
}

#[test]
fn files_put_into_a_folder_keep_to_its_quota() {
    let pit = Sandpit::new();
    pit.write("big", vec![0; 3 << 20]).write("other", vec![0; 3 << 20]);
    pit.run("files put tank big --data-dir data").expect(0, &[]);
    pit.run("files put tank other --data-dir data").expect(2, &["room for 1048576 bytes"]);
}

#[test]
fn names_mean_the_same_on_every_system() {
    let pit = Sandpit::new();
    pit.write("mine", "1234").run("files put tank mine Save").expect(0, &[]);
    pit.run("files put tank mine SAVE").expect(2, &["another letter case"]);
    pit.run("files get tank save copy").expect(2, &["save of tank"]);
    pit.run("files remove tank save").expect(2, &["save of tank"]);
    pit.run("files list TANK").expect(0, &["4  Save"]);
    for reserved in ["nul", "CON.txt", "Com1", "a:b", "save."] {
        pit.run(&format!("files put tank mine {reserved}")).expect(2, &["an applet's file name"]);
    }
    pit.run("new aux").expect(2, &["aux"]);
}

#[test]
fn a_file_is_replaced_while_another_program_is_reading_it() {
    let pit = Sandpit::new();
    pit.write("old", "old").write("new", "new").run("files put tank old save").expect(0, &[]);
    let reader = std::fs::File::open(pit.path("home/aee/files/tank/save")).unwrap();
    let mut writer = pit.command("files put tank new save").spawn().unwrap();
    let is_writing = || pit.path("home/aee/tmp").read_dir().unwrap().next().is_some();
    while !is_writing() && writer.try_wait().unwrap().is_none() {}
    std::thread::sleep(Duration::from_millis(50));
    drop(reader);

    Ran::of(writer).expect(0, &[]);
    assert_eq!(pit.read("home/aee/files/tank/save"), b"new");
}
