//! All that a module's code can change is saved, whether it exports that or not.

use aee_end_to_end::{MODULE, guest, linked, package_of};
use aee_runtime::{Input, Package};
use aee_sdk::Key;

use super::kit::*;

/// `change` is run by the first key, and `check` by the second. It crashes if `check` gives zero.
fn with_keys(declarations: &str, change: &str, check: &str) -> Package {
    let on = |key: Key, body: &str| {
        format!(
            "(if (i32.and (i32.eq (local.get $code) (i32.const 0x100))
                (i32.eq (local.get $word) (i32.const {}))) (then {body}))",
            key as u16
        )
    };
    let check = format!("(if (i32.eqz {check}) (then unreachable))");
    guest(declarations, &(on(Key::Num1, change) + &on(Key::Num2, &check)))
}

/// Whether the check passes after a load, without the change and with it.
fn passes(package: &Package) -> [bool; 2] {
    [Key::Num0, Key::Num1].map(|key| {
        let mut run = started(config_of(package));
        run.input(Input::Tap(key));
        assert_eq!(run.handset().report().fault, None);
        let mut again = resumed(&saved(&mut run));
        again.input(Input::Tap(Key::Num2));
        again.handset().report().fault.is_none()
    })
}

#[test]
fn globals_of_every_type() {
    for (kind, value) in [("i32", "-7"), ("i64", "-70000000000"), ("f32", "1.5"), ("f64", "1e300")]
    {
        let package = with_keys(
            &format!("(global i32 (i32.const 1)) (global $it (mut {kind}) ({kind}.const 0))"),
            &format!("(global.set $it ({kind}.const {value}))"),
            &format!("({kind}.eq (global.get $it) ({kind}.const {value}))"),
        );
        assert_eq!(passes(&package), [false, true], "{kind}");
    }
}

const FUNCTIONS: &str = "(type $gives (func (result i32)))
    (func $no (result i32) (i32.const 0)) (func $yes (result i32) (i32.const 1))
    (table $table 2 funcref) (elem (i32.const 0) $no $no) (elem $spare func $yes)
    (table $outside 1 externref) (global $held (mut funcref) (ref.func $no))";

#[test]
fn tables_and_references() {
    let call = |place: u32| format!("(call_indirect (type $gives) (i32.const {place}))");
    let cases = [
        ("(table.set $table (i32.const 1) (ref.func $yes))", call(1)),
        ("(drop (table.grow $table (ref.func $yes) (i32.const 3)))", call(4)),
        ("(table.init $table $spare (i32.const 0) (i32.const 0) (i32.const 1))", call(0)),
        (
            "(table.fill $table (i32.const 0) (ref.null func) (i32.const 2))",
            "(ref.is_null (table.get $table (i32.const 1)))".into(),
        ),
        (
            "(global.set $held (ref.func $yes))",
            format!(
                "(block (result i32) (table.set $table (i32.const 0) (global.get $held)) {})",
                call(0)
            ),
        ),
        (
            "(drop (table.grow $outside (ref.null extern) (i32.const 1)))",
            "(i32.eq (table.size $outside) (i32.const 2))".into(),
        ),
    ];
    for (change, check) in cases {
        assert_eq!(passes(&with_keys(FUNCTIONS, change, &check)), [false, true], "{change}");
    }
}

#[test]
fn a_segment_that_was_dropped_stays_dropped() {
    let then_pass = |copy: &str| {
        format!(
            "(block (result i32) ({copy} (i32.const 0) (i32.const 0) (i32.const 1)) (i32.const 1))"
        )
    };
    let data =
        with_keys(r#"(data $a "a") (data $b "b")"#, "(data.drop $b)", &then_pass("memory.init $b"));
    let elements =
        with_keys(FUNCTIONS, "(elem.drop $spare)", &then_pass("table.init $table $spare"));
    assert_eq!([passes(&data), passes(&elements)], [[true, false]; 2]);
}

#[test]
fn a_memory_that_has_grown_and_is_not_exported() {
    let package = package_of(
        r#"(module (memory 1) (func (export "aee_main") (param i32 i32 i32 i32 i32) (result i32)
            (if (i32.eq (local.get 2) (i32.const 0x100)) (then
                (if (i32.eq (local.get 3) (i32.const 0xE022)) (then
                    (drop (memory.grow (i32.const 2))) (i32.store (i32.const 190000) (i32.const 1))))
                (if (i32.eq (local.get 3) (i32.const 0xE023)) (then
                    (if (i32.eqz (i32.load (i32.const 190000))) (then unreachable))))))
            (i32.const 1)))"#,
    );
    assert_eq!(passes(&package), [false, true]);
}

#[test]
fn an_invalid_module_does_not_become_valid_for_being_exposed() {
    let undeclared =
        guest("(table 1 funcref) (func $f)", "(table.set (i32.const 0) (ref.func $f))");
    let error = config_of(&undeclared).check_module().unwrap_err();
    assert!(format!("{error:#}").contains("not valid WebAssembly"), "{error:#}");
}

#[test]
fn a_module_with_too_many_parts_still_runs_and_says_why_it_cannot_be_saved() {
    let with_globals = |count| guest(&"(global (mut i32) (i32.const 0))".repeat(count), "");
    assert!(started(config_of(&with_globals(50_000))).save_state(0).is_ok());
    let error = started(config_of(&with_globals(50_001))).save_state(0).err().unwrap();
    assert!(error.to_string().starts_with("guest cannot be saved: it has over 50000 globals"));
}

#[test]
fn a_native_module_says_that_it_cannot_be_saved_or_rewound() {
    let mut run = started(config_of(&linked("errand", MODULE)));
    run.keep_history();
    let expected =
        "errand cannot be saved: it runs natively, and only a module in the sandbox can be saved";
    assert_eq!(run.save_state(0).err().unwrap().to_string(), expected);
    assert_eq!(run.step_back().unwrap_err().to_string(), expected);
}
