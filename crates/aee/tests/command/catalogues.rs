//! Adding catalogues, and who may install what.

use aee_runtime::{Manifest, Package, Privileges, Resources};

use crate::publisher::{Publisher, game, plain, sell};
use crate::sandpit::Sandpit;
use crate::server::Server;

#[test]
fn a_catalogue_is_one_catalogue_however_its_place_is_spelled() {
    let pit = Sandpit::new();
    let mut publisher = Publisher::new(&pit, "我的 site", 1);
    let fingerprint = publisher.offer(&plain("maze", "1")).key.public().fingerprint();
    pit.run("catalogue add '我的 site'").expect(0, &["Added Shelf 1", &fingerprint]);
    for spelling in ["./我的 site/", "我的 site/catalogue.toml"] {
        pit.run(&format!("catalogue add '{spelling}'")).expect(0, &["Already added"]);
    }
    let server = Server::new(pit.path(""));
    let address = format!("{}/我的 site", server.address);
    pit.run(&format!("catalogue add '{address}/index.html#maze'")).expect(0, &["Added"]);
    pit.run(&format!("catalogue add '{}/'", address.replace("http", "HTTP")))
        .expect(0, &["Already added"]);
    assert_eq!(pit.run("catalogue list").expect(0, &[]).out.matches(&fingerprint).count(), 2);

    pit.run("catalogue remove 'shelf 1'").expect(2, &["several"]);
    std::fs::remove_dir_all(pit.path("我的 site")).unwrap();
    pit.run("catalogue remove '我的 site'").expect(0, &["Removed"]);
    pit.run("catalogue remove 'shelf 1'").expect(0, &["Removed"]);
    pit.run("catalogue remove 'shelf 1'").expect(2, &["no such catalogue"]);
    pit.run("catalogue add .").expect(2, &["no catalogue.toml"]);
    pit.run("catalogue add ftp://127.0.0.1/site").expect(2, &["https://"]);
}

#[test]
fn the_built_in_catalogue_installs_what_a_title_needs_with_no_network() {
    let pit = Sandpit::new();
    pit.run("install notes").expect(0, &["Installed word-count", "Installed notes"]);
    pit.run("install notes").expect(0, &["installed already"]);
    pit.run("update").expect(0, &["up to date"]);
    pit.run("run notes --headless --for 1s").expect(0, &[]);
    pit.run("uninstall tank").expect(0, &[]);
    pit.run("install island-hop").expect(0, &["Installed tank", "an add-on for tank"]);
    assert!(!pit.path("home/aee/packages/tank.aee").exists());
    pit.run("install nothing").expect(2, &["no such file or title"]);
}

#[test]
fn only_the_commands_that_read_catalogues_go_to_the_network() {
    let pit = Sandpit::new();
    Publisher::new(&pit, "site", 1).offer(&plain("maze", "1"));
    let server = Server::new(pit.path("site"));
    pit.run(&format!("catalogue add {} --data-dir d", server.address)).expect(0, &[]);
    pit.run("install maze --data-dir d").expect(0, &[]);
    assert_eq!(server.take_requests(), ["/catalogue.toml", "/catalogue.toml", "/maze.aee"]);
    for words in ["list", "licence list", "run maze --headless", "install tank", "uninstall maze"] {
        pit.run(&format!("{words} --data-dir d")).expect(0, &[]);
    }
    pit.run(&format!("catalogue remove {} --data-dir d", server.address)).expect(0, &[]);
    for words in ["update", "catalogue list", "run shop --headless --for 1s"] {
        pit.run(&format!("{words} --data-dir d")).expect(0, &[]);
    }
    assert!(server.take_requests().is_empty());
}

#[test]
fn the_list_shows_terms_privileges_and_updates_and_text_stays_text() {
    let pit = Sandpit::new();
    let mut publisher = Publisher::new(&pit, "site", 1);
    publisher.index.name = "Shelf\u{202E}".into();
    publisher.offer(&plain("maze", "1"));
    let added = pit.run("catalogue add site").expect(0, &[]);
    let installed = pit.run("install MAZE").expect(0, &[]);
    publisher.offer(&game("maze", "2", |manifest| {
        sell(manifest, "price = '$3'\ndemo = { uses = 3, days = 1 }");
        manifest.privileges = Privileges::SHARED_FILES;
        manifest.author = Some("Ann\u{202E}".into());
        manifest.description = Some("Lost\x1b[2J\x07\nFingerprint: 0".into());
    }));
    let listed = pit.run("catalogue list site").expect(
        0,
        &[
            "[update from 1]",
            "demo for 3 uses or 1 day, then $3 at https://buy.example",
            "shared_files",
        ],
    );
    assert!(listed.out.contains("Lost\\u{1b}[2J") && !listed.out.contains("\nFingerprint: 0\n"));
    for ran in [added, installed, listed] {
        assert!(!(ran.out + &ran.err).contains(['\x1b', '\x07', '\u{202E}']));
    }
}

#[test]
fn an_update_that_wants_more_privileges_needs_a_yes_and_holds_up_no_other() {
    let pit = Sandpit::new();
    let mut publisher = Publisher::new(&pit, "site", 1);
    publisher.offer(&plain("maze", "1")).offer(&plain("quiz", "1"));
    for words in ["catalogue add site", "install maze", "install quiz"] {
        pit.run(words).expect(0, &[]);
    }
    let greedy = |version| game("maze", version, |it| it.privileges = Privileges::START_APPLETS);
    publisher.offer(&greedy("2")).offer(&plain("quiz", "2"));
    pit.run("install maze").expect(2, &["more privileges: start_applets", "--yes"]);
    pit.run("update").expect(2, &["maze was not updated", "Installed quiz 2"]);
    pit.run("update --yes").expect(0, &["Installed maze 2 in place of 1"]);
    publisher.offer(&greedy("3"));
    pit.run("update").expect(0, &["Installed maze 3"]);
}

#[test]
fn a_catalogue_takes_neither_anothers_applet_nor_its_saves() {
    let pit = Sandpit::new();
    Publisher::new(&pit, "first", 1).offer(&plain("maze", "1"));
    let mut second = Publisher::new(&pit, "second", 2);
    second.offer(&plain("Maze", "2"));
    for words in ["catalogue add second", "catalogue add first", "install maze --from first"] {
        pit.run(words).expect(0, &[]);
    }
    pit.run("run maze --headless --data-dir home/aee").expect(0, &[]);
    pit.run("catalogue list second").expect(0, &["another package has this name"]);
    pit.run("update").expect(0, &["up to date"]);
    pit.run("install maze --from second").expect(2, &["cannot replace"]);
    second.offer(&game("twin", "1", |it| {
        it.applets[0].class = Manifest::new("maze").applets[0].class
    }));
    pit.run("install twin").expect(2, &["is taken by maze"]);

    pit.run("uninstall maze").expect(0, &["keeping its files"]);
    pit.run("install maze --from second").expect(2, &["would reach the saves", "--purge"]);
    pit.run("install maze").expect(0, &["Installed maze 1, from Shelf 1"]);
    pit.run("uninstall maze --purge").expect(0, &[]);
    assert!(!pit.path("home/aee/owners/maze.toml").exists());
    pit.run("install maze").expect(0, &["Installed Maze 2, from Shelf 2"]);
}

#[test]
fn a_catalogue_takes_no_name_that_is_preloaded_or_the_users_own() {
    let pit = Sandpit::new();
    let mut publisher = Publisher::new(&pit, "site", 1);
    for name in ["Tank", "snake", "launcher", "mine", "tried", "maze"] {
        publisher.offer(&plain(name, "9"));
    }
    pit.run("catalogue add site").expect(0, &[]);
    for name in ["tank", "snake"] {
        pit.run(&format!("install {name} --from site")).expect(2, &["a built-in package"]);
        pit.run(&format!("uninstall {name}")).expect(0, &[]);
        pit.run(&format!("install {name} --from site")).expect(2, &["a built-in package"]);
    }
    pit.run("install launcher").expect(2, &["a built-in package"]);

    for words in ["install site/mine.aee", "run site/tried.aee --headless --data-dir home/aee"] {
        pit.run(words).expect(0, &[]);
    }
    // A file that is installed over a catalogue's package makes the name the user's.
    pit.run("install maze").expect(0, &[]);
    pit.run("install site/maze.aee").expect(0, &[]);
    for name in ["mine", "tried", "maze"] {
        pit.run(&format!("install {name}")).expect(2, &["came from a file"]);
    }
}

#[test]
fn what_a_title_needs_is_installed_with_it_or_nothing_is() {
    let pit = Sandpit::new();
    let levels = Package::add_on(Manifest::add_on("caves", "maze"), Resources::new()).unwrap();
    let maze = game("maze", "1", |manifest| manifest.needs = vec!["word-count".into()]);
    let mut publisher = Publisher::new(&pit, "site", 1);
    publisher.offer(&levels).offer(&maze);
    pit.run("catalogue add site").expect(0, &[]);
    std::fs::remove_file(pit.path("site/caves.aee")).unwrap();
    pit.run("install caves").expect(2, &["caves.aee"]);
    assert!(!pit.path("home/aee/packages").exists());
    publisher.offer(&levels);
    pit.run("install caves")
        .expect(0, &["Installed word-count", "Installed maze", "Installed caves"]);
}

#[cfg(unix)]
#[test]
fn a_link_does_not_lead_out_of_a_catalogues_folder() {
    let pit = Sandpit::new();
    Publisher::new(&pit, "site", 1).offer(&plain("maze", "1"));
    std::fs::rename(pit.path("site/maze.aee"), pit.path("maze.aee")).unwrap();
    std::os::unix::fs::symlink(pit.path("maze.aee"), pit.path("site/maze.aee")).unwrap();
    pit.run("catalogue add site").expect(0, &[]);
    pit.run("install maze").expect(2, &["leaves the catalogue"]);
}

#[test]
fn a_damaged_record_is_named_and_lets_no_catalogue_in() {
    let pit = Sandpit::new();
    let mut publisher = Publisher::new(&pit, "site", 1);
    publisher.offer(&plain("maze", "1"));
    pit.run("catalogue add site").expect(0, &[]);
    pit.run("install maze").expect(0, &[]);
    publisher.offer(&plain("maze", "2"));
    pit.write("home/aee/owners/maze.toml", "key = 1");
    pit.run("install maze").expect(2, &["maze.toml: line 1", "cannot replace"]);
    pit.write("home/aee/catalogues.toml", "format = 2");
    pit.run("catalogue add site").expect(2, &["catalogues.toml", "format 2"]);
    pit.run("run maze --headless --data-dir home/aee").expect(0, &[]);
}
