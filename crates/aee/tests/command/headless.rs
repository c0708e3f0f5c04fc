use aee_runtime::Picture;
use aee_sdk::Size;
use serde_json::json;

use crate::sandpit::{Sandpit, module, on, painter};

#[test]
fn a_run_writes_its_report_screenshot_gif_and_trace() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write("keys", "\u{FEFF}250MS Tap UP # once\r\n\r\n");
    let ran = pit
        .run(
            "run paint.aee --headless --device basic --for 1s --script keys --report r.json \
            --screenshot s.png --gif g.gif --trace t.json",
        )
        .expect(0, &["EVT_TIMER              10", "median", r#"hi \u{1b}[2J""#]);
    assert!(!ran.err.contains('\u{1b}'));

    let report = pit.json("r.json");
    let expected = json!({"module_kind": "sandboxed", "outcome": "ok", "virtual_ms": 1000,
        "events": 15, "frames": 12, "budget_cycles": 400_000, "overruns": 0,
        "peak_memory_bytes": 65_536, "log": ["hi \u{1b}[2J\""]});
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&report[key], value, "{key}"));
    assert_eq!(Picture::from_png(&pit.read("s.png")).unwrap().size(), Size::new(120, 160));

    let trace = pit.json("t.json");
    let slices = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X");
    assert_eq!(
        report["total_cycles"],
        slices.map(|slice| slice["args"]["cycles"].as_u64().unwrap()).sum::<u64>()
    );

    let gif = gif::Decoder::new(std::io::Cursor::new(pit.read("g.gif"))).unwrap();
    assert_eq!(
        gif.into_iter().map(|frame| frame.unwrap().delay).collect::<Vec<_>>(),
        [10, 10, 5, 5, 10, 10, 10, 10, 10, 10, 10, 2]
    );

    pit.run("run paint.aee --headless --device basic --for 1s --script keys --report plain.json")
        .expect(0, &[]);
    assert_eq!(pit.json("plain.json"), report, "tracing changes nothing");
}

#[test]
fn a_custom_profile_takes_larges_other_values_and_a_failure_exits_1_with_a_report() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).write("slow.toml", "clock_hz = 1_000_000");
    pit.package("loop", &module(&on(0, "(loop (br 0))"))).package("trap", &module("unreachable"));
    for (applet, outcome, said) in [
        ("paint", "overrun", "limit of 10,000"),
        ("loop", "watchdog", "EVT_APP_START"),
        ("trap", "crash", "in handle"),
    ] {
        pit.run(&format!(
            "run {applet}.aee --headless --device slow.toml --for 1s --report r.json \
            --screenshot s.png"
        ))
        .expect(1, &[applet, said, "aee replay"]);
        assert_eq!(pit.json("r.json")["outcome"], outcome);
        assert_eq!(Picture::from_png(&pit.read("s.png")).unwrap().size(), Size::new(240, 320));
    }
}

#[test]
fn a_run_ends_when_its_applet_exits_or_without_a_limit_when_it_idles() {
    let pit = Sandpit::new();
    pit.package("paint", &painter(1)).package("idle", &module("")).write("end", "450ms tap end");
    for (words, expected) in [
        ("paint.aee --for 1h --script end", 450),
        ("idle.aee", 0),
        ("idle.aee --for 2h", 7_200_000),
    ] {
        pit.run(&format!("run {words} --headless --report r.json")).expect(0, &[]);
        assert_eq!(pit.json("r.json")["virtual_ms"], expected);
    }
}

#[test]
fn bad_input_exits_2_naming_the_file_the_place_and_the_cause() {
    let pit = Sandpit::new();
    pit.package("ok", &module(""))
        .package("odd", &aee_end_to_end::guest(r#"(import "aee" "dial" (func))"#, ""));
    pit.write("keys", "1s tap up\n2s tap jump")
        .write("d.toml", "\nwidht = 9")
        .write("e.toml", "width = 0");
    pit.write("text.aee", "hello").write("game.MOD", "BREW");
    for (words, said) in [
        ("ok.aee --script keys", &["keys: line 2", "jump"][..]),
        ("ok.aee --device d.toml", &["d.toml: line 2", "widht"]),
        ("ok.aee --device e.toml", &["e.toml", "`width` is 0"]),
        ("ok.aee --device tiny", &["tiny", "basic"]),
        ("ok.aee --for soon", &["soon", "500ms"]),
        ("ok.aee --report no/r.json", &["no/r.json"]),
        ("odd.aee --report r.json", &["odd.aee", "aee.dial"]),
        ("text.aee", &["text.aee", "not an .aee package"]),
        ("game.MOD", &["game.MOD", "does not start with ARM code"]),
        ("nothing", &["nothing", "installed:", "tank"]),
    ] {
        pit.run(&format!("run {words} --headless")).expect(2, said);
    }
    assert!(!pit.path("r.json").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_error_points_to_headless() {
    Sandpit::new().package("ok", &module("")).run("run ok.aee").expect(2, &["--headless"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_the_applet_cleanly() {
    use std::io::BufRead;

    let pit = Sandpit::new();
    let tick = "(drop (call $timer (i32.const 0) (i32.const 1)))".to_owned();
    let greet_once = "(if (i32.eqz (i32.load (i32.const 64))) (then
        (drop (call $log (i32.const 3) (i32.const 0) (i32.const 2)))))
        (i32.store (i32.const 64) (i32.const 1))";
    let save = "(drop (call $write (i32.const 0) (i32.const 4) (i32.const 1020) (i32.const 5)))";
    pit.package("busy", &module(&(tick + &on(0x5800, greet_once) + &on(1, save))));
    let mut child =
        pit.command("run busy.aee --headless --for 1000h --data-dir data").spawn().unwrap();
    std::io::BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();

    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();

    crate::sandpit::Ran::of(child).expect(0, &["EVT_APP_STOP"]);
    assert_eq!(pit.read("data/files/busy/save"), [0]);
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let pit = Sandpit::new();
    for command in [
        "run",
        "replay",
        "monkey",
        "new",
        "pack",
        "install",
        "uninstall",
        "list",
        "files",
        "completions",
    ] {
        pit.run(&format!("{command} --help")).expect(0, &["Example", &format!("aee {command}")]);
    }
    pit.run("completions bash").expect(0, &["--headless"]);
    pit.run("--version").expect(0, &[env!("CARGO_PKG_VERSION")]);
}

#[test]
fn start_arguments_are_limited() {
    let pit = Sandpit::new();
    pit.package("paint", &crate::sandpit::painter(1))
        .run(&format!("run paint.aee --headless --arg {}", "x".repeat(4096)))
        .expect(2, &["4097 bytes", "limit is 4096"]);
}
