//! Demos and licences, from the author's command to the buyer's handset.

use aee_catalogue::format_day;
use aee_runtime::{Day, Package};

use crate::publisher::{Publisher, game, sell};
use crate::sandpit::Sandpit;

const RUN: &str = "run maze --headless --data-dir home/aee";
const ENDED: &[&str] = &["maze did not start", "https://buy.example"];

fn maze(terms: &str) -> Package {
    game("maze", "1", |manifest| sell(manifest, terms))
}

fn installed_from_a_catalogue(terms: &str) -> Sandpit {
    let pit = Sandpit::new();
    Publisher::new(&pit, "site", 1).offer(&maze(terms));
    pit.run("catalogue add site").expect(0, &[]);
    pit.run("install maze").expect(0, &["https://buy.example"]);
    pit
}

/// The real date, as the last run was told it.
fn today(pit: &Sandpit) -> Day {
    Day(String::from_utf8(pit.read("home/aee/licences/today.txt")).unwrap().parse().unwrap())
}

fn move_back_in_account(pit: &Sandpit, day: Day, by: i32) {
    let account = String::from_utf8(pit.read("home/aee/licences/maze")).unwrap();
    let earlier = account.replace(&day.0.to_string(), &(day.0 - by).to_string());
    assert_ne!(account, earlier);
    pit.write("home/aee/licences/maze", earlier);
}

#[test]
fn neither_reinstalling_nor_purging_nor_a_state_resets_a_demo() {
    let pit = installed_from_a_catalogue("demo = { uses = 2 }");
    pit.run(&format!("{RUN} --save-state first.aeestate")).expect(0, &[]);
    pit.run("licence list").expect(0, &["demo, 1 use left"]);
    pit.run(RUN).expect(0, &[]);
    pit.run(&format!("{RUN} --record ended.aeerec")).expect(2, ENDED);
    pit.run("replay ended.aeerec").expect(2, ENDED);
    pit.run("licence list").expect(0, &["the demo has ended"]);
    pit.run("run first.aeestate --headless --replace-files --data-dir home/aee").expect(2, ENDED);
    pit.run("run site/maze.aee --headless --data-dir home/aee").expect(2, ENDED);
    for (out, back) in [("", "maze"), ("--purge", "maze"), ("--purge", "site/maze.aee")] {
        pit.run(&format!("uninstall maze {out}")).expect(0, &[]);
        pit.run("licence list").expect(0, &["tried 2 times (not installed)"]);
        pit.run(&format!("install {back}")).expect(0, &[]);
        pit.run(RUN).expect(2, ENDED);
    }
}

#[test]
fn a_demo_and_a_licence_end_by_the_real_date_and_the_saves_stay() {
    let pit = installed_from_a_catalogue("demo = { days = 7 }");
    pit.run(RUN).expect(0, &[]);
    let (today, save) = (today(&pit), pit.read("home/aee/files/maze/save"));
    assert!(format_day(today).as_str() > "2020");
    move_back_in_account(&pit, today, 7);
    pit.run(RUN).expect(2, ENDED);

    let last = Day(today.0 + 30);
    let until = format_day(last);
    pit.run(&format!("licence issue maze --key site.key --until {until}")).expect(0, &[]);
    pit.run("licence add maze.aeelicence").expect(0, &[&format!("maze is yours until {until}")]);
    pit.run("licence list").expect(0, &[&format!("purchased, until {until}")]);
    pit.run(RUN).expect(0, &[]);
    move_back_in_account(&pit, last, 31);
    pit.run(RUN).expect(2, ENDED);
    pit.run("licence list").expect(0, &["the licence ended on"]);
    assert_eq!(pit.read("home/aee/files/maze/save"), save);

    pit.run("licence issue maze --key site.key --until 2020-01-01").expect(0, &["has passed"]);
    pit.run("licence add maze.aeelicence").expect(2, &["ended on 2020-01-01"]);
}

#[test]
fn a_licence_counts_only_unchanged_and_from_the_packages_own_catalogue() {
    let pit = installed_from_a_catalogue("");
    Publisher::new(&pit, "other", 2).offer(&maze(""));
    pit.run("catalogue add other").expect(0, &[]);
    pit.run(RUN).expect(2, ENDED);
    pit.run("licence issue maze --key other.key").expect(0, &[]);
    pit.run("licence add maze.aeelicence").expect(2, &["not the key of maze's publisher"]);
    pit.run("licence issue quiz --key site.key --buyer 李雷").expect(0, &["quiz.aeelicence"]);
    pit.run("licence add quiz.aeelicence").expect(2, &["install that first"]);
    let quiz = String::from_utf8(pit.read("quiz.aeelicence")).unwrap();
    pit.write("maze.aeelicence", quiz.replace("quiz", "maze"));
    pit.run("licence add maze.aeelicence").expect(2, &["maze.aeelicence", "changed since"]);
    pit.run(RUN).expect(2, ENDED);

    pit.run("licence issue site/maze.aee --key site.key -o site.key").expect(2, &["key's place"]);
    pit.run("licence issue site/maze.aee --key site.key -o Mine.AEELICENCE").expect(0, &[]);
    pit.run("Mine.AEELICENCE").expect(0, &["maze is yours for good"]);
    pit.run("uninstall maze --purge").expect(0, &[]);
    pit.run("install maze").expect(0, &[]);
    pit.run(RUN).expect(0, &[]);
}

#[test]
fn a_package_from_a_file_is_licensed_by_its_own_key_or_by_a_catalogue_that_lists_it() {
    let pit = Sandpit::new();
    let mut publisher = Publisher::new(&pit, "site", 1);
    publisher.offer(&maze(""));
    pit.run("install site/maze.aee").expect(0, &[]);
    pit.run("licence issue maze --key site.key").expect(0, &[]);
    pit.run("licence add maze.aeelicence").expect(2, &["add the catalogue that has it"]);
    pit.run("catalogue add site").expect(0, &[]);
    pit.run("licence add maze.aeelicence").expect(0, &["for good"]);
    pit.run(RUN).expect(0, &[]);

    let keyed = maze(&format!("key = '{}'", publisher.key.public()));
    pit.write("maze.aee", keyed.to_bytes().unwrap());
    Publisher::new(&pit, "other", 2);
    pit.run("licence issue maze.aee --key other.key").expect(2, &["another key"]);
    pit.run("install maze.aee --data-dir d").expect(0, &[]);
    pit.run("maze.aeelicence --data-dir d").expect(0, &["for good"]);
    pit.run("run maze --headless --data-dir d").expect(0, &[]);
}

#[test]
fn a_licence_can_be_added_before_its_title_is_installed() {
    let pit = Sandpit::new();
    Publisher::new(&pit, "site", 1).offer(&maze(""));
    for words in [
        "catalogue add site",
        "licence issue maze --key site.key",
        "maze.aeelicence",
        "install maze",
        RUN,
    ] {
        pit.run(words).expect(0, &[]);
    }
}

#[test]
fn the_monkey_is_not_stopped_by_terms_and_uses_up_no_demo() {
    let pit = installed_from_a_catalogue("demo = { uses = 1 }");
    pit.run("monkey maze --events 2000 --data-dir home/aee").expect(0, &["No failure"]);
    pit.run("licence list").expect(0, &["1 use left"]);
}
