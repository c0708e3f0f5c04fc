//! The Shop and a demo's end, headless and in the real window.

use aee_runtime::Privileges;
use aee_tools::recordings;

use crate::desktop::{Desktop, RED, eventually};
use crate::menu::{press, wait_for_title};
use crate::publisher::{Publisher, game, plain, sell};
use crate::sandpit::{Ran, Sandpit, painter};
use crate::server::{Fault, Server};

/// On the keypad, which narrows the Shop's list.
const MAZE: &str = "6 2 9 3";
const SAVE: &str = "d/files/maze/save";

fn shop(pit: &Sandpit, keys: &str, flags: &str) -> Ran {
    let steps = keys.split(' ').zip(1..).map(|(key, second)| format!("{second}s tap {key}\n"));
    pit.write("keys", steps.collect::<String>());
    pit.run(&format!("run shop --headless --script keys {flags}")).expect(0, &[])
}

#[test]
fn a_script_installs_opens_updates_and_removes_and_its_replay_fetches_nothing() {
    let pit = Sandpit::new();
    let (mut publisher, server) = (Publisher::new(&pit, "site", 1), Server::new(pit.path("site")));
    publisher.offer(&plain("maze", "1"));
    pit.run(&format!("catalogue add {} --data-dir d", server.address)).expect(0, &[]);
    shop(&pit, &format!("{MAZE} select select select"), "--data-dir d --record r.aeerec");
    assert!(pit.path(SAVE).exists(), "it was not opened");
    server.take_requests();
    pit.run("replay r.aeerec").expect(0, &["matches"]);
    assert!(server.take_requests().is_empty());

    publisher.offer(&game("maze", "2", |it| it.privileges = Privileges::SHARED_FILES));
    shop(&pit, &format!("{MAZE} select select"), "--data-dir d");
    pit.run("catalogue list --data-dir d").expect(0, &["[update from 1]"]);
    shop(&pit, &format!("{MAZE} select select select"), "--data-dir d");
    assert!(pit.read("d/packages/maze.aee") == pit.read("site/maze.aee"));

    shop(&pit, &format!("{MAZE} select right select select"), "--data-dir d");
    assert!(!pit.path("d/packages/maze.aee").exists() && pit.path(SAVE).exists());
}

#[test]
fn without_a_data_folder_it_keeps_nothing_and_a_package_named_shop_comes_first() {
    let pit = Sandpit::new();
    let ran = shop(&pit, "6 6 8 3 select select select select", "--trace trace.json");
    assert!(String::from_utf8(pit.read("trace.json")).unwrap().contains("notes"), "{}", ran.out);
    assert_eq!(pit.path("").read_dir().unwrap().count(), 2);

    pit.package("shop", &painter(1)).run("install shop.aee").expect(0, &[]);
    pit.run("run shop --headless --for 1ms").expect(0, &["hi "]);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_window_outlives_a_stalled_download_and_the_launcher_has_what_is_installed() {
    let desktop = Desktop::new();
    let server = Server::new(desktop.pit.path("site"));
    Publisher::new(&desktop.pit, "site", 1).offer(&plain("maze", "1"));
    desktop.pit.run(&format!("catalogue add {} --data-dir d", server.address)).expect(0, &[]);
    server.fail(".aee", Fault::Stall);
    let mut command = desktop.pit.command("run launcher --data-dir d");
    command.env("AEE_TIMEOUT", "1h");
    let mut desktop = desktop.open_with(command);
    assert_eq!(server.take_requests(), ["/catalogue.toml"], "it read before the Shop was opened");
    press(&desktop, "Left Return");
    wait_for_title(&desktop, "AEE: Shop");
    press(&desktop, MAZE);
    eventually("it downloads", || {
        press(&desktop, "Return");
        desktop.settle();
        server.take_requests().contains(&"/maze.aee".into())
    });
    server.mend();
    press(&desktop, "BackSpace Return");
    eventually("it is installed", || desktop.pit.path("d/packages/maze.aee").exists());
    // The launcher is on the Shop, which is last, and the maze is first.
    press(&desktop, "Escape Right Return");
    wait_for_title(&desktop, "AEE: maze");
    desktop.close();
    desktop.pit.run("replay run.aeerec").expect(0, &["matches"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_ended_demo_shows_a_notice_until_a_licence_is_added_from_the_menu() {
    let desktop = Desktop::new();
    let maze = game("maze", "1", |manifest| sell(manifest, "demo = { uses = 1 }"));
    Publisher::new(&desktop.pit, "site", 1).offer(&maze);
    desktop.pit.write("zoo/.keep", "");
    for words in [
        "catalogue add site --data-dir d",
        "install site/maze.aee --data-dir d",
        "run maze --headless --data-dir d",
        "licence issue maze --key site.key -o zoo/maze.aeelicence",
    ] {
        desktop.pit.run(words).expect(0, &[]);
    }
    let mut desktop = desktop.open("run maze --data-dir d");
    desktop.settle();
    assert_eq!(desktop.count(|pixel| pixel == RED), 0);
    // The last folder, and the last file in it.
    press(&desktop, "F1 2*Down Return Up Return Up Return");
    let is_bought = || desktop.pit.run("licence list --data-dir d").out.contains("for good");
    eventually("it is bought", is_bought);
    press(&desktop, "Return Return");
    eventually("it plays", || desktop.count(|pixel| pixel == RED) > 0);
    desktop.close().0.expect(0, &["maze is yours for good"]);
    desktop.pit.run("replay run.aeerec").expect(0, &["matches"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_exported_game_has_no_shop() {
    let desktop = Desktop::new();
    desktop.pit.run("export red.aee --desktop -o game").expect(0, &[]);
    let command = desktop.pit.command_of(desktop.pit.path("game").to_str().unwrap(), "");
    let mut desktop = desktop.open_with(command);
    desktop.close();
    let recording = recordings::read(&desktop.pit.path("run.aeerec")).unwrap();
    assert!(recording.replay.config.firmware.shop().is_none());
}
