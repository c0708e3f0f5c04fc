//! `--profile`, and how far the monkey got.

use crate::sandpit::{Sandpit, painter};

/// Each line's stack and cycles.
fn stacks(pit: &Sandpit) -> Vec<(String, u64)> {
    let text = String::from_utf8(pit.read("out.folded")).unwrap();
    let lines = text.lines().map(|line| line.rsplit_once(' ').unwrap());
    lines.map(|(stack, cycles)| (stack.into(), cycles.parse().unwrap())).collect()
}

fn total(pit: &Sandpit) -> u64 {
    stacks(pit).iter().map(|(_, cycles)| cycles).sum()
}

#[test]
fn the_stacks_add_up_to_the_run_and_host_calls_are_exact() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1));
    pit.run("run paint.aee --headless --device basic --for 250ms --profile out.folded --report r.json --record r.aeerec")
        .expect(0, &["own cycles", "[update_screen]", "handle"]);
    assert_eq!(total(&pit), pit.json("r.json")["total_cycles"]);
    let update = |pit| {
        stacks(pit)
            .into_iter()
            .find(|(stack, _)| stack.ends_with(";handle;[update_screen]"))
            .unwrap()
    };
    assert_eq!((update(&pit).0.starts_with("paint;"), update(&pit).1), (true, 3 * 19_250));

    pit.run("replay r.aeerec --profile out.folded --profile-event 2")
        .expect(0, &["Event 2, EVT_TIMER in paint at 200 ms"]);
    assert_eq!(update(&pit).1, 19_250);
    pit.run("replay r.aeerec --profile out.folded --profile-event 9").expect(2, &["no event 9"]);
}

#[test]
fn the_tanks_worst_event_is_profiled_by_name() {
    let pit = Sandpit::new();
    pit.run("run tank --headless --arg level=1 --for 1s --profile out.folded --profile-event worst --report r.json")
        .expect(0, &["tank_applet::"]);
    assert_eq!(total(&pit), pit.json("r.json")["worst_event"]["cycles"]);
}

#[test]
fn the_monkey_says_how_far_it_got() {
    let pit = Sandpit::new();
    let imports = r#"(import "aee" "update_screen" (func $update (result i64))) (func $never)"#;
    pit.package("still", &aee_end_to_end::guest(imports, "(drop (call $update))"));
    pit.run("monkey still.aee --events 50").expect(0, &["1 distinct screens", "2 of 3 functions"]);
}

#[test]
fn the_launcher_is_not_advised_to_be_sandboxed() {
    let ran = Sandpit::new().run("run launcher --headless --for 1s").expect(0, &["not metered"]);
    assert!(!ran.err.contains("--sandbox"));
}
