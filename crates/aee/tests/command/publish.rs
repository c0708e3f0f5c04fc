//! `aee publish`.

use aee_catalogue::Index;
use aee_runtime::{Manifest, Package, Picture, Resources};

use crate::publisher::{contents, game, plain, sell};
use crate::sandpit::{Sandpit, module, on, painter};

const PUBLISH: &str = "publish site --key my.key";

fn write(pit: &Sandpit, package: &Package) {
    pit.write(&format!("{}.aee", package.manifest().name), package.to_bytes().unwrap());
}

/// Checks that every package and picture is as the index says.
#[track_caller]
fn whole_index(pit: &Sandpit) -> Index {
    let index = Index::from_bytes(&pit.read("site/catalogue.toml")).unwrap();
    for path in index.titles.iter().flat_map(|it| it.screenshots.iter().chain([&it.package])) {
        index.files[path].check(&pit.read(&format!("site/{path}"))).unwrap();
    }
    index
}

fn names(index: &Index) -> Vec<&str> {
    index.titles.iter().map(|title| title.manifest.name.as_str()).collect()
}

#[test]
fn a_catalogue_is_made_added_to_updated_and_withdrawn_from() {
    let pit = Sandpit::new();
    write(&pit, &game("maze", "1", |manifest| manifest.author = Some("Ann".into())));
    write(&pit, &plain("迷宫", "1"));
    let made =
        pit.run(&format!("{PUBLISH} maze.aee")).expect(0, &["Made the key", "Published maze 1"]);
    let first = whole_index(&pit);
    assert!(first.name == "Ann" && made.out.contains(&first.key.fingerprint()));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(pit.path("my.key").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
    pit.write("site/CNAME", "mine").run("catalogue add site").expect(0, &[]);
    pit.run("install maze").expect(0, &[]);

    pit.run(&format!("{PUBLISH} 迷宫.aee --name 'Two Mazes'")).expect(0, &["2 titles"]);
    write(&pit, &plain("maze", "2"));
    pit.run(&format!("{PUBLISH} maze.aee")).expect(0, &["Two Mazes"]);
    let later = whole_index(&pit);
    assert_eq!(names(&later), ["maze", "迷宫"]);
    assert_ne!(later.titles[0].package, first.titles[0].package);
    pit.run("update").expect(0, &["Installed maze 2"]);

    pit.run(&format!("{PUBLISH} --withdraw quiz")).expect(2, &["no such title"]);
    pit.run(&format!("{PUBLISH} --withdraw MAZE")).expect(0, &["1 title"]);
    let last = whole_index(&pit);
    assert_eq!(names(&last), ["迷宫"]);
    assert!(last.files.contains_key("index.html"));
    for (path, entry) in &last.files {
        entry.check(&pit.read(&format!("site/{path}"))).unwrap();
    }
    assert_eq!(contents(&pit.path("site")).len(), last.files.len() + 2, "the index and CNAME");
}

#[test]
fn a_key_that_would_be_published_or_is_not_the_catalogues_is_refused() {
    let pit = Sandpit::new();
    write(&pit, &plain("maze", "1"));
    for key in ["site/my.key", "other/../site/keys/my.key"] {
        pit.run(&format!("publish site maze.aee --key {key}")).expect(2, &["is inside"]);
    }
    assert!(!pit.path("site").exists());
    pit.run(&format!("{PUBLISH} maze.aee")).expect(0, &[]);
    let before = contents(&pit.path("site"));
    pit.run("publish site maze.aee --key new.key").expect(2, &["has a key already"]);
    assert!(!pit.path("new.key").exists());
    pit.run("publish other maze.aee --key new.key").expect(0, &[]);
    pit.run("publish site maze.aee --key new.key").expect(2, &["not the catalogue's key"]);
    pit.run("publish site maze.aee --key maze.aee").expect(2, &["maze.aee"]);
    assert!(contents(&pit.path("site")) == before);

    pit.write("blog/index.html", "mine")
        .run("publish blog maze.aee --key my.key")
        .expect(2, &["another site"]);
}

const SUSPEND: u16 = 2;

fn licensed(body: &str) -> Package {
    let imports = r#"(import "aee" "read_licence" (func $licence (result i64)))"#;
    aee_end_to_end::guest(imports, &on(0, body))
}

/// Crashes at its start under one kind of licence.
fn crashes_if_licence_is(kind: u8) -> Package {
    licensed(&format!(
        "(if (i64.eq (i64.and (call $licence) (i64.const 255)) (i64.const {kind})) (then unreachable))"
    ))
}

#[test]
fn a_package_that_fails_is_refused_with_a_replay_and_nothing_changes() {
    let pit = Sandpit::new();
    write(&pit, &plain("maze", "1"));
    pit.run(&format!("{PUBLISH} maze.aee")).expect(0, &[]);
    write(&pit, &plain("maze", "2"));
    let before = contents(&pit.path("site"));
    let unsaved =
        "(if (i64.lt_s (call $write (i32.const 0) (i32.const 4) (i32.const 1020) (i32.const 8))
        (i64.const 0)) (then unreachable))";
    let fills = "(drop (call $fill (i32.const 0) (i32.const 0) (i32.const 999) (i32.const 999) (i32.const 0)))";
    let slow = module(&on(0, &fills.repeat(25)));
    let with = |change: &dyn Fn(&mut Manifest)| {
        let mut manifest = Manifest::new("bad");
        change(&mut manifest);
        manifest
    };
    for (manifest, code, cause) in [
        (with(&|_| {}), module(&on(SUSPEND, "unreachable")), "EVT_APP_SUSPEND"),
        (with(&|_| {}), module(&on(0x100, unsaved)), "EVT_KEY"),
        (with(&|it| it.device = Some("basic".into())), slow.clone(), "overran"),
        (with(&|it| sell(it, "demo = { uses = 1 }")), crashes_if_licence_is(1), "EVT_APP_START"),
        (with(&|it| sell(it, "demo = { uses = 1 }")), crashes_if_licence_is(2), "EVT_APP_START"),
        (with(&|it| sell(it, "")), crashes_if_licence_is(2), "EVT_APP_START"),
    ] {
        pit.pack("bad.aee", manifest, &code);
        let ran =
            pit.run(&format!("{PUBLISH} maze.aee bad.aee")).expect(1, &["bad is refused", cause]);
        pit.run(ran.out.lines().last().unwrap().strip_prefix("aee ").unwrap()).expect(1, &[cause]);
        assert!(contents(&pit.path("site")) == before);
    }
    pit.package("bad", &aee_end_to_end::guest(r#"(import "aee" "dial" (func))"#, ""));
    pit.run("publish new bad.aee --key new.key").expect(1, &["does not load", "aee.dial"]);
    assert!(!pit.path("new").exists() && !pit.path("new.key").exists());
    // The large handset has time for it.
    pit.package("bad", &module(&on(0, &fills.repeat(25))));
    pit.run(&format!("{PUBLISH} bad.aee")).expect(0, &[]);
}

#[test]
fn an_add_on_is_tried_with_its_applet_and_again_when_that_changes() {
    let pit = Sandpit::new();
    write(&pit, &Package::add_on(Manifest::add_on("caves", "maze"), Resources::new()).unwrap());
    pit.run(&format!("{PUBLISH} caves.aee")).expect(2, &["caves needs maze"]);
    write(&pit, &plain("maze", "1"));
    pit.run(&format!("{PUBLISH} caves.aee maze.aee")).expect(0, &[]);
    pit.run(&format!("{PUBLISH} --withdraw maze")).expect(2, &["caves needs maze"]);

    let imports = r#"(import "aee" "list_add_ons" (func $list (param i32 i32) (result i64)))"#;
    let chokes = "(if (i64.gt_s (call $list (i32.const 0) (i32.const 64)) (i64.const 0)) (then unreachable))";
    pit.package("maze", &aee_end_to_end::guest(imports, &on(0, chokes)));
    let ran = pit.run(&format!("{PUBLISH} maze.aee")).expect(1, &["caves is refused"]);
    assert!(!ran.err.contains("maze is refused"));
}

#[test]
fn screenshots_are_the_manifests_or_else_the_applets_own_frames() {
    let pit = Sandpit::new();
    let (mut manifest, code) = (Manifest::new("shown"), plain("shown", "1"));
    manifest.screenshots = vec!["one.png".into()];
    pit.pack("shown.aee", manifest.clone(), &code);
    pit.run(&format!("{PUBLISH} shown.aee")).expect(2, &["the screenshot one.png"]);
    let png = Picture::from_fn(aee_sdk::Size::new(3, 4), |_| aee_sdk::Color(7)).to_png().unwrap();
    let resources = Resources::from([("one.png".into(), png.clone())]);
    write(&pit, &Package::sandboxed(manifest, resources, code.wasm().unwrap().into()).unwrap());
    let mut manifest = Manifest::new("paint");
    manifest.device = Some("basic".into());
    sell(&mut manifest, "");
    pit.pack("paint.aee", manifest, &painter(1));
    pit.run(&format!("{PUBLISH} shown.aee paint.aee")).expect(0, &[]);

    let index = whole_index(&pit);
    let pictures = |title: usize| -> Vec<Vec<u8>> {
        index.titles[title].screenshots.iter().map(|it| pit.read(&format!("site/{it}"))).collect()
    };
    assert_eq!((pictures(0).len(), pictures(1)), (3, vec![png]));
    let frame = Picture::from_png(&pictures(0)[0]).unwrap();
    let corner = frame.pixels().next().unwrap();
    assert!(frame.size().width == 120 && frame.pixels().all(|pixel| pixel == corner));
}

#[test]
fn a_file_that_was_changed_in_the_folder_gets_no_new_signature() {
    let pit = Sandpit::new();
    write(&pit, &plain("maze", "1"));
    pit.run(&format!("{PUBLISH} maze.aee")).expect(0, &[]);
    pit.write(&format!("site/{}", whole_index(&pit).titles[0].package), "other");
    pit.run(PUBLISH).expect(2, &["maze must be published again"]);
    pit.run(&format!("{PUBLISH} maze.aee")).expect(0, &[]);
    whole_index(&pit);
}

/// Each kill waits for one more half-written file than the last, so they land all along the work.
#[test]
fn a_killed_publication_leaves_a_whole_catalogue() {
    let pit = Sandpit::new();
    let publish = |version: usize| {
        let mut manifest = Manifest::add_on("caves", "maze");
        manifest.version = version.to_string();
        write(&pit, &Package::add_on(manifest, Resources::new()).unwrap());
        pit.command(&format!("{PUBLISH} caves.aee maze.aee")).spawn().unwrap()
    };
    pit.package("maze", &module(""));
    assert!(publish(0).wait().unwrap().success());
    let scratch = || {
        let names = pit.path("site").read_dir().unwrap().flatten().map(|it| it.file_name());
        names.filter(|name| name.to_string_lossy().starts_with(".aee-")).collect::<Vec<_>>()
    };
    for round in 1..=8 {
        let mut seen = std::collections::BTreeSet::from_iter(scratch());
        let (enough, mut child) = (seen.len() + 1 + round % 4, publish(round));
        while seen.len() < enough && child.try_wait().unwrap().is_none() {
            seen.extend(scratch());
        }
        child.kill().ok();
        child.wait().unwrap();
        assert_eq!(names(&whole_index(&pit)), ["caves", "maze"]);
    }
    assert!(!scratch().is_empty(), "no kill came during a write");
    assert!(publish(9).wait().unwrap().success());
    assert_eq!(whole_index(&pit).titles[0].manifest.version, "9");
}
