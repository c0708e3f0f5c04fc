//! How modules from any compiler are started, and the limits on loading them.

use aee_end_to_end::{guest, guest_text, package_of, panic_message};
use aee_runtime::{Manifest, Resources};
use aee_test::{Key, Package, Phone, Profile};

/// `$construct` adds 3 to a digit, and each key press adds 1 and logs it.
const COUNTER: &str = r#"
    (import "aee" "write_log" (func $log (param i32 i32 i32) (result i64)))
    (data (i32.const 0) "0")
    (func $add (param i32)
        (i32.store8 (i32.const 0) (i32.add (i32.load8_u (i32.const 0)) (local.get 0))))
    (func $construct (call $add (i32.const 3)))"#;
const COUNT: &str = "(if (i32.eq (local.get $code) (i32.const 0x101)) (then
    (call $add (i32.const 1)) (drop (call $log (i32.const 3) (i32.const 0) (i32.const 1)))))";
/// The ways in which a module names `$init` as the code to run first.
const CONVENTIONS: [&str; 3] = [
    r#"(export "_initialize" (func $init))"#,
    r#"(export "__wasm_call_ctors" (func $init))"#,
    "(start $init)",
];

fn counted(declarations: &str, handler: &str) -> String {
    let package = guest(&format!("{COUNTER} {declarations}"), &format!("{handler} {COUNT}"));
    let mut phone = Phone::start(&package, Profile::BASIC);
    phone.tap(Key::Up).tap(Key::Up).tap(Key::Up);
    phone.report().log.iter().map(|line| line.text.as_str()).collect()
}

fn start_cycles(package: &Package) -> u64 {
    let phone = Phone::start(package, Profile::BASIC);
    phone.report().worst_event.as_ref().unwrap().cycles().unwrap().0
}

fn refusal(text: &str) -> String {
    package_of(text).check(Profile::BASIC).unwrap_err().to_string()
}

#[test]
fn constructors_run_once_by_any_convention() {
    for convention in CONVENTIONS {
        assert_eq!(counted(&format!("(func $init (call $construct)) {convention}"), ""), "456");
    }
    let both = r#"(export "__wasm_call_ctors" (func $construct))
        (func (export "_initialize") (call $construct))"#;
    assert_eq!(counted(both, ""), "456");
    assert_eq!(
        counted(r#"(export "_initialize" (func $construct)) (start $construct)"#, ""),
        "456"
    );
    let by_hand = "(if (i32.eqz (local.get $code)) (then (call $construct)))";
    assert_eq!(counted(r#"(export "__wasm_call_ctors" (func $construct))"#, by_hand), "456");
}

#[test]
fn constructors_are_charged_to_the_start_event_and_an_empty_one_is_free() {
    let work = "(func $init (local $n i32) (loop $again (br_if $again (i32.lt_u
        (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 500000)))))";
    for convention in CONVENTIONS {
        let package = guest(&format!("{work} {convention}"), "");
        assert!(start_cycles(&package) > 3_000_000, "{convention}");
        let phone = Phone::start(&package, Profile::BASIC);
        let message = panic_message(|| _ = phone.assert_within_budget());
        assert!(message.contains("100%  init\n"), "{message}");
    }
    let empty = guest(r#"(func (export "__wasm_call_ctors"))"#, "");
    assert_eq!(start_cycles(&empty), start_cycles(&guest("", "")));
}

#[test]
fn a_host_call_in_a_constructor_fails_and_the_module_carries_on() {
    let init = "(func $init (if (i64.eq (i64.const -20)
        (call $log (i32.const 3) (i32.const 0) (i32.const 1))) (then (call $construct))))";
    for convention in CONVENTIONS {
        assert_eq!(counted(&format!("{init} {convention}"), ""), "456");
    }
}

#[test]
fn a_constructor_that_fails_is_named_with_the_cause() {
    let places = ["in `_initialize`", "in `__wasm_call_ctors`", "in its start function"];
    for (convention, place) in CONVENTIONS.into_iter().zip(places) {
        for (body, cause) in [("(loop (br 0))", "watchdog"), ("unreachable", "unreachable")] {
            let error = refusal(&guest_text(&format!("(func $init {body}) {convention}"), ""));
            assert!(error.contains(place) && error.contains(cause), "{error}");
        }
    }
}

#[test]
fn a_valid_module_is_told_which_feature_the_handset_lacks() {
    let cases = [
        ("(func (drop (v128.const i64x2 0 0)))", "uses SIMD"),
        ("(func (local v128))", "uses SIMD"),
        ("(func (drop (i32.atomic.load (i32.const 0))))", "uses threads"),
        ("(memory 1 1 shared)", "uses threads"),
        ("(memory 1) (memory 1)", "uses multiple memories"),
        ("(memory i64 1)", "uses 64-bit memory"),
        ("(tag)", "uses exception handling"),
        ("(func try catch_all end)", "uses exception handling"),
        ("(type $f (func)) (func (param (ref $f)))", "uses typed function references"),
        ("(type (struct (field i32)))", "uses garbage collection"),
        (r#"(import "env" "memory" (memory 1))"#, "must define its own memory"),
        (r#"(import "wasi_snapshot_preview1" "sched_yield" (func))"#, "it has no WASI"),
        (&format!("(func (local {}))", "i32 ".repeat(40_000)), "is valid, but past a limit"),
        ("(func (result i32))", "not valid WebAssembly: type mismatch"),
    ];
    for (declarations, expected) in cases {
        let error = refusal(&format!("(module {declarations})"));
        assert!(error.contains(expected), "{expected:?} is not in {error:?}");
    }
    for (bytes, expected) in [(&b"\0asm\x0D\0\x01\0"[..], "component model"), (b"MZ", "not valid")]
    {
        let package = Package::sandboxed(Manifest::new("x"), Resources::new(), bytes.into());
        let error = package.unwrap().check(Profile::BASIC).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_small_module_that_would_take_long_to_compile_is_refused_by_the_stated_limit() {
    let many = "i32 ".repeat(1000);
    let types = format!(
        "(type $takes (func (param {many}))) (type $gives (func (result {many})))
        (type $passes (func (param {many}) (result {many}))) (table 1 funcref)"
    );
    let body = |code: &str| format!("(func $f (type $passes) unreachable {})", code.repeat(8001));
    let cases = [
        format!("(func (local {}))", "i64 ".repeat(20_000)).repeat(401),
        "(func (type $takes))".repeat(8001),
        body("call $f "),
        body("return_call $f "),
        body("call_indirect (type $passes) "),
        body("block (type $passes) end "),
        body("br_if 0 "),
        body("return "),
        format!("(func (type $gives) unreachable br_table {})", "0 ".repeat(8001)),
    ];
    for declarations in cases {
        let error = refusal(&guest_text(&format!("{types} {declarations}"), ""));
        assert!(error.contains("over the limit of 8000000"), "{declarations:.60}: {error}");
    }
    let exports = (0..100_001).map(|number| format!(r#"(export "{number}" (memory 0))"#));
    for (declarations, what) in [
        (format!("(func {}{})", "block ".repeat(100_001), "end ".repeat(100_001)), "blocks"),
        (r#"(import "aee" "uptime" (func (result i64)))"#.repeat(100_001), "imports"),
        (exports.collect(), "exports"),
    ] {
        let error = refusal(&guest_text(&declarations, ""));
        assert!(error.contains(&format!("over the limit of 100000 {what}")), "{error}");
    }
}

#[test]
fn the_profiler_follows_branches_out_of_functions_several_results_and_tail_calls() {
    let functions = "
        (func $pair (result i32 i64) (br 0 (i32.const 1) (i64.const 2)))
        (func $last (param i32 i64) (br_if 0 (i32.eqz (local.get 0))) unreachable)
        (func $replaced (return_call $last (call $pair)))";
    let package = guest(functions, "(if (local.get $word) (then (call $replaced)))");
    let message = panic_message(|| _ = Phone::start(&package, Profile::BASIC).tap(Key::Up));
    assert!(message.contains("in last\n  called from handle"), "{message}");
}
