//! `aee FILE`.

use crate::sandpit::{Sandpit, painter};

#[test]
fn a_file_alone_is_run_and_takes_the_flags_of_run() {
    let pit = Sandpit::new();
    let flags = "--headless --for 1s --seed 3 --report";
    pit.package("paint", &painter(1))
        .run(&format!("run paint.aee {flags} run.json"))
        .expect(0, &[]);
    for name in ["paint.aee", "我的 游戏.AEE", "no-extension"] {
        pit.write(name, pit.read("paint.aee"));
        pit.run(&format!("'{name}' {flags} '{name}.json'")).expect(0, &[]);
        assert_eq!(pit.json(&format!("{name}.json")), pit.json("run.json"));
    }
}

#[test]
fn a_command_is_never_taken_for_a_file_nor_a_missing_file_for_a_command() {
    let pit = Sandpit::new();
    pit.write("list", "").write("help", "");
    pit.run("list").expect(0, &["tank"]);
    pit.run("help").expect(0, &["aee <FILE>"]);
    pit.run("instal game.aee").expect(2, &["unrecognized subcommand 'instal'", "'install'"]);
    for missing in ["game.aee", "games/snake"] {
        let ran = pit.run(&format!("{missing} --headless")).expect(2, &[&format!("{missing}: ")]);
        assert!(!ran.err.contains("subcommand"), "{}", ran.err);
    }
    assert!(!pit.run("run --help").expect(0, &["<APPLET>"]).out.contains("The same as"));
}
