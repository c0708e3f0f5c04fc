//! The meter, and what becomes of sandboxed modules that misbehave.

use aee_end_to_end::{guest, guest_text, package_of};
use aee_runtime::{Cause, Outcome, Service};
use aee_test::{Cycles, Key, Millis, Package, Phone, Profile};

/// Runs `body` on EVT_KEY only.
fn on_key(declarations: &str, body: &str) -> Package {
    guest(declarations, &format!("(if (i32.eq (local.get $code) (i32.const 0x100)) (then {body}))"))
}

fn import(name: &str, parameters: usize) -> String {
    format!(
        r#"(import "aee" "{name}" (func ${name} (param {}) (result i64)))"#,
        "i32 ".repeat(parameters)
    )
}

fn call(name: &str, arguments: &[i32]) -> String {
    let arguments: String = arguments.iter().map(|value| format!("(i32.const {value})")).collect();
    format!("(drop (call ${name} {arguments}))")
}

fn pressed(package: &Package) -> Phone {
    let mut phone =
        Phone::with(package).profile(Profile::BASIC).launcher().tolerate_faults().start();
    phone.press(Key::Select);
    phone
}

fn host_cost(name: &str, arguments: &[i32]) -> Vec<(Service, u64)> {
    let phone = pressed(&on_key(&import(name, arguments.len()), &call(name, arguments)));
    let cost = phone.events().last().unwrap().cost.unwrap();
    cost.services().map(|(service, cycles)| (service, cycles.0)).collect()
}

#[test]
fn host_calls_cost_what_the_tariff_says() {
    assert_eq!(host_cost("uptime", &[]), [(Service::Shell, 50)]);
    assert_eq!(host_cost("write_log", &[3, 0, 100]), [(Service::Shell, 50 + 100)]);
    assert_eq!(host_cost("set_timer", &[0, 10]), [(Service::Timers, 50)]);
    assert_eq!(host_cost("fill_rect", &[0, 0, 10, 20, 0]), [(Service::Display, 50 + 200)]);
    assert_eq!(
        host_cost("fill_rect", &[-5, -5, i32::MAX, i32::MAX, 0]),
        [(Service::Display, 50 + 120 * 160)]
    );
    assert_eq!(host_cost("update_screen", &[]), [(Service::Display, 50 + 120 * 160)]);
    // A zero byte is drawn as the 12 by 14 box of a missing character.
    assert_eq!(
        host_cost("draw_text", &[0, 0, 1, 0, 0, 1]),
        [(Service::Display, 50 + 1 + 2 * 12 * 14)]
    );
}

#[test]
fn a_write_pays_to_open_to_commit_and_for_each_byte() {
    let declarations = import("write_file", 4) + r#"(data (i32.const 0) "a")"#;
    let mut phone = pressed(&on_key(&declarations, &call("write_file", &[0, 1, 0, 1001])));
    let cost = phone.events().last().unwrap().cost.unwrap();
    assert_eq!(
        cost.services().collect::<Vec<_>>(),
        [(Service::Files, Cycles(50 + 2000 + 2000 + 1001))]
    );
    assert_eq!(phone.file("a").unwrap().len(), 1000);
}

#[test]
fn an_overrun_finishes_is_recorded_and_delays_the_next_event() {
    let body = call("update_screen", &[]).repeat(42) + &call("set_timer", &[0, 1]);
    let mut phone =
        pressed(&on_key(&(import("update_screen", 0) + &import("set_timer", 2)), &body));
    phone.wait(Millis(1));

    assert_eq!(
        (phone.report().outcome(), phone.report().overruns, phone.report().frames),
        (Outcome::Overrun, 1, 42)
    );
    let timer = phone.events().last().unwrap();
    assert_eq!((timer.at, timer.latency.as_millis()), (Millis(1), 19));
}

#[test]
fn each_fault_names_the_applet_and_its_cause_and_the_handset_lives_on() {
    let log = import("write_log", 3);
    let cases = [
        (on_key("", "(loop $again (br $again))"), Cause::Watchdog),
        (
            on_key(
                &import("update_screen", 0),
                "(loop $again (drop (call $update_screen)) (br $again))",
            ),
            Cause::Watchdog,
        ),
        (on_key("(func $deeper (call $deeper))", "(call $deeper)"), Cause::StackOverflow),
        (
            on_key("", "(drop (memory.grow (i32.const 8))) unreachable"),
            Cause::OutOfMemory(512 * 1024),
        ),
        (on_key("", "(drop (i32.load (i32.const 65536)))"), Cause::BadPointer(None)),
        (on_key(&log, &call("write_log", &[3, 65535, 2])), Cause::BadPointer(Some("write_log"))),
        (on_key(&log, &call("write_log", &[3, -1, -1])), Cause::BadPointer(Some("write_log"))),
        (
            on_key(
                &(import("report_panic", 2) + r#"(data (i32.const 0) "oh")"#),
                &call("report_panic", &[0, 2]),
            ),
            Cause::Panic("oh".into()),
        ),
        (
            on_key("", "(drop (i32.div_u (i32.const 1) (i32.const 0)))"),
            Cause::Trap("integer divide by zero".into()),
        ),
    ];
    for (package, cause) in cases {
        let mut phone = pressed(&package);

        let fault = phone.report().fault.clone().unwrap();
        assert_eq!(fault.cause, cause);
        assert_eq!(fault.to_string(), format!("guest was unloaded in EVT_KEY at 0 ms: {cause}"));
        assert!(!phone.is_open());
        assert_eq!(&*phone.events().last().unwrap().applet, "(handset)", "the notice is shown");

        phone.release(Key::Select).tap(Key::Select).tap(Key::Select).wait(Millis(1));
        assert!(phone.is_open(), "the launcher starts it again after {cause}");
    }
}

#[test]
fn bitmaps_and_linear_memory_share_one_cap() {
    let declarations = import("create_bitmap", 2);
    let refused = |body: &str| format!("(if (i32.eqz {body}) (then unreachable))");
    let body = call("create_bitmap", &[512, 384])
        + "(drop (memory.grow (i32.const 1)))"
        + &refused("(i32.eq (memory.grow (i32.const 1)) (i32.const -1))")
        + &refused("(i64.eq (call $create_bitmap (i32.const 1) (i32.const 1)) (i64.const -2))");
    let phone = pressed(&on_key(&declarations, &body));
    assert_eq!(
        (phone.report().outcome(), phone.report().peak_memory_bytes),
        (Outcome::Ok, 512 * 1024)
    );
}

#[test]
fn an_unfit_module_is_refused_at_load_by_name() {
    let cases = [
        (guest_text(&import("open_socket", 0), ""), "`aee.open_socket`"),
        (guest_text(r#"(import "env" "uptime" (func))"#, ""), "`env.uptime`"),
        (guest_text(&import("uptime", 2), ""), "`aee.uptime` must have 0 i32 parameters"),
        (guest_text("", "").replace("(i32.const 1)))", "(i32.const 7)))"), "ABI version 7"),
        (guest_text("", "").replace("aee_main", "main"), "does not export `aee_main`"),
        (guest_text("", "").replace("\"memory\") 1", "\"memory\") 9"), "512 KiB"),
        (
            guest_text("", "").replace("(i32.const 1)))", "(loop (br 0)) (i32.const 1)))"),
            "watchdog",
        ),
    ];
    for (text, expected) in cases {
        let error = package_of(&text).check(Profile::BASIC).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn preloaded_modules_name_no_folder_of_the_machine_that_built_them() {
    for name in ["tank", "path-lab"] {
        let package = aee_test::preloaded(name);
        let text = String::from_utf8_lossy(package.wasm().unwrap());
        assert!(!text.contains("registry/src") && !text.contains("/home/"), "{name}");
    }
}
