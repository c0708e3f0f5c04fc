//! What one sandboxed module can do to another, and to the handset that they share.

use aee_end_to_end::guest;
use aee_runtime::{AppletEntry, Manifest, Resources};
use aee_test::{Cause, ClassId, Key, Millis, Package, Phone, Profile};

const IMPORTS: &str = r#"
    (import "aee" "start_applet" (func $start (param i32 i32 i32) (result i64)))
    (import "aee" "create_object" (func $create (param i32) (result i64)))
    (import "aee" "call_object" (func $call (param i32 i32 i32) (result i64)))
    (import "aee" "release_object" (func $release (param i32) (result i64)))
    (import "aee" "read_args" (func $args (param i32 i32) (result i64)))
    (import "aee" "close_applet" (func $close (result i64)))"#;

fn expect(call: &str, answer: i64) -> String {
    format!("(if (i64.ne (call {call}) (i64.const {answer})) (then unreachable))")
}

fn repeat(times: u32, body: &str) -> String {
    format!(
        "(local.set $word (i32.const {times})) (loop $again {body}
            (br_if $again (local.tee $word (i32.sub (local.get $word) (i32.const 1)))))"
    )
}

/// Class `id`, which runs `body` for each request.
fn class(id: u32, body: &str) -> Package {
    let text = format!(
        r#"(module {IMPORTS} (memory (export "memory") 1)
            (func (export "aee_main") (param i32 i32 i32 i32 i32) (result i32) (local $word i32)
                (if (i32.eq (local.get 0) (i32.const 4)) (then {body})) (i32.const 1)))"#
    );
    let mut manifest = Manifest::new(&format!("class-{id}"));
    (manifest.applets, manifest.classes) = (Vec::new(), vec![ClassId(id)]);
    Package::sandboxed(manifest, Resources::new(), wat::parse_str(text).unwrap()).unwrap()
}

fn after_a_key(body: &str, classes: &[Package]) -> Phone {
    let caller =
        guest(IMPORTS, &format!("(if (i32.eq (local.get $code) (i32.const 0x100)) (then {body}))"));
    let builder = Phone::with(&caller).profile(Profile::BASIC).arg("secret").tolerate_faults();
    let mut phone = classes.iter().fold(builder, |builder, class| builder.install(class)).start();
    phone.tap(Key::Select);
    phone
}

const CREATE: &str = "$create (i32.const 500)";
const CALL_FIRST: &str = "$call (i32.const 1) (i32.const 0) (i32.const 0)";

#[test]
fn applets_that_start_each_other_cannot_flood_the_queue() {
    let start = |id| format!("(drop (call $start (i32.const {id}) (i32.const 0) (i32.const 0)))");
    let module = guest(IMPORTS, &repeat(2, &(start(501) + &start(502))));
    let mut manifest = Manifest::new("twins");
    manifest.applets = [501, 502].map(|id| AppletEntry::new(ClassId(id), "Twin")).into();
    let twins = Package::sandboxed(manifest, Resources::new(), module.wasm().unwrap().into());
    let mut phone = Phone::start(&twins.unwrap(), Profile::BASIC);
    let events = phone.wait(Millis(6)).events();
    let busiest = events.chunk_by(|one, next| one.at == next.at).map(<[_]>::len).max().unwrap();
    // Each of the 16 starts that may wait brings at most a suspend and a resume.
    assert!((16..=32).contains(&busiest), "{busiest} events in a millisecond");
}

#[test]
fn a_class_has_no_hold_on_its_callers_objects_arguments_or_life() {
    let (bad_parameter, no_privilege) = (-14, -21);
    let prying = [
        expect("$call (i32.const 2) (i32.const 0) (i32.const 0)", bad_parameter),
        expect("$release (i32.const 2)", bad_parameter),
        expect("$args (i32.const 0) (i32.const 99)", no_privilege),
        expect("$close", no_privilege),
        expect("$create (i32.const 501)", 3),
    ];
    let body = [
        expect(CREATE, 1),
        expect("$create (i32.const 501)", 2),
        expect(CALL_FIRST, 0),
        expect("$release (i32.const 3)", bad_parameter),
        expect("$release (i32.const 2)", 0),
    ];
    let phone = after_a_key(&body.concat(), &[class(500, &prying.concat()), class(501, "")]);
    assert_eq!((&phone.report().fault, phone.is_open()), (&None, true));
}

#[test]
fn a_runaway_caller_meets_the_watchdog_and_its_class_does_not() {
    let body = expect(CREATE, 1) + &format!("(loop $again (drop (call {CALL_FIRST})) (br $again))");
    let phone = after_a_key(&body, &[class(500, &repeat(100_000, ""))]);
    let fault = phone.report().fault.clone().unwrap();
    assert_eq!((&*fault.module, fault.cause), ("guest", Cause::Watchdog));
}

#[test]
fn a_class_that_keeps_crashing_is_reloaded_only_so_often() {
    let crash = format!(
        "(local.set $code (i32.wrap_i64 (call {CREATE})))
        (drop (call $call (local.get $code) (i32.const 0) (i32.const 0)))
        (drop (call $release (local.get $code)))"
    );
    let phone =
        after_a_key(&(repeat(64, &crash) + &expect(CREATE, -2)), &[class(500, "unreachable")]);
    assert!(phone.is_open());
}

#[test]
fn a_classs_memory_counts_toward_the_peak() {
    let greedy = class(500, "(drop (memory.grow (i32.const 5)))");
    let phone = after_a_key(&(expect(CREATE, 1) + &expect(CALL_FIRST, 0)), &[greedy]);
    assert_eq!(phone.report().peak_memory_bytes, 6 * 65_536);
}

#[test]
fn no_package_takes_the_launchers_class_or_a_devices_name() {
    let refusal =
        |manifest| Package::sandboxed(manifest, Resources::new(), Vec::new()).unwrap_err();
    let mut manifest = Manifest::new("usurper");
    manifest.applets[0].class = ClassId(0x100);
    assert!(refusal(manifest).to_string().contains("reserved"));
    assert!(refusal(Manifest::new("nul")).to_string().contains("a device's"));
}
