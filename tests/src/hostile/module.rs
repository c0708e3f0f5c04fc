//! A sandboxed module that makes whichever host calls a file tells it to.

use std::sync::LazyLock;

use aee_runtime::{Manifest, Package, Picture, Privileges, Resources};
use aee_sdk::abi::Call;
use aee_sdk::{ClassId, Color, Size};

use crate::packages::{guest, guest_text};

pub(super) const VICTIM_CLASS: i32 = 0x700;
/// The module's orders: an event's code, then the records of the calls to make in that event. It
/// also logs this name before each call, and copies what its calls fill to a shared file of this name.
pub(super) const CALLS: &str = "calls";
/// The module keeps these at the start of its memory.
pub(super) const TEXTS: [&str; 9] = [
    "a.png",
    CALLS,
    "secret",
    "../victim/secret",
    "../files/victim/secret",
    "..\\victim\\secret",
    "./../VICTIM/secret",
    "a b\nc",
    "\0\0\0\0\0\0\0\0\x09\0\0\0\0\0\0\x7F",
];
pub(super) const TEXT_BYTES: usize = 32;
/// Where calls are asked to put what they read.
pub(super) const BUFFER_AT: i32 = 600;
pub(super) const CALLS_PER_EVENT: usize = 16;
const RECORD_WORDS: usize = 1 + aee_sdk::abi::MAX_WORDS;
const NAME_AT: usize = 512;
const ORDERS_AT: usize = 1024;

/// A call's number, then its arguments.
pub(super) type Record = [i32; RECORD_WORDS];

pub(super) fn record(call: Call, arguments: &[i32]) -> Record {
    let mut record: Record = [0; _];
    record[0] = call.number() as i32;
    record[1..=arguments.len()].copy_from_slice(arguments);
    record
}

pub(super) fn call_named(name: &str) -> Call {
    *Call::ALL.iter().find(|call| call.signature().name == name).expect("the table has it")
}

pub(super) static HOSTILE: LazyLock<Package> = LazyLock::new(|| {
    let mut manifest = Manifest::new("hostile");
    manifest.privileges = Privileges::all();
    let icon: Vec<u8> =
        Picture::from_fn(Size::new(9, 7), |_| Color::RED).to_png().expect("it has pixels");
    let wasm: Vec<u8> =
        wat::parse_str(guest_text(&declarations(), &handler())).expect("the module is valid text");
    Package::sandboxed(manifest, [("a.png".into(), icon)].into(), wasm)
        .expect("the manifest is valid")
});

pub(super) static VICTIM: LazyLock<Package> = LazyLock::new(|| {
    let mut manifest = Manifest::new("victim");
    manifest.classes.push(ClassId(VICTIM_CLASS as u32));
    let wasm: Vec<u8> = guest("", "").wasm().unwrap_or_default().into();
    Package::sandboxed(manifest, Resources::new(), wasm).expect("the manifest is valid")
});

fn declarations() -> String {
    let mut imports = String::new();
    let mut cases = String::new();
    for &call in Call::ALL {
        let name: &str = call.signature().name;
        let count: usize = call.signature().parameter_count();
        imports += &format!(
            r#"(import "aee" "{name}" (func ${name} (param {}) (result i64)))"#,
            "i32 ".repeat(count)
        );
        let loads: String = (1..=count)
            .map(|place| format!("(i32.load offset={} (local.get $at))", 4 * place))
            .collect();
        cases += &format!(
            "(if (i32.eq (i32.load (local.get $at)) (i32.const {}))
                (then (drop (call ${name} {loads}))))",
            call.number()
        );
    }
    let texts: String = TEXTS
        .iter()
        .flat_map(|text| format!("{text:\0<TEXT_BYTES$}").into_bytes())
        .map(|byte| format!("\\{byte:02x}"))
        .collect();
    format!(
        r#"{imports} (data (i32.const 0) "{texts}") (data (i32.const {NAME_AT}) "{CALLS}")
        (func $make (param $at i32) {cases})"#
    )
}

fn handler() -> String {
    let call = |name: &str, arguments: &[usize]| -> String {
        let arguments: String =
            arguments.iter().map(|value| format!("(i32.const {value})")).collect();
        format!("(drop (call ${name} {arguments}))")
    };
    let step: usize = size_of::<Record>();
    let first: usize = ORDERS_AT + 4;
    let end: usize = first + step * CALLS_PER_EVENT;
    let ask_for_events: String = call("set_timer", &[0, 1])
        + &call("continue_later", &[0])
        + &call("post_event", &[0, 0x7000, 0, 0]);
    let read_orders: String =
        call("read_file", &[0, 0, NAME_AT, CALLS.len(), ORDERS_AT, end - ORDERS_AT]);
    let remove_orders: String = call("remove_file", &[0, NAME_AT, CALLS.len()]);
    let log: String = call("write_log", &[5, NAME_AT, CALLS.len()]);
    let publish: String = call("write_file", &[1, CALLS.len(), NAME_AT, ORDERS_AT - NAME_AT]);
    format!(
        "(if (i32.eq (local.get $code) (i32.const 0x101)) (then {ask_for_events}))
        (i32.store (i32.const {ORDERS_AT}) (i32.const -1))
        {read_orders}
        (if (i32.eq (local.get $code) (i32.load (i32.const {ORDERS_AT}))) (then
            {remove_orders}
            (local.set $word (i32.const {first}))
            (loop $next
                {log}
                (call $make (local.get $word))
                (local.set $word (i32.add (local.get $word) (i32.const {step})))
                (br_if $next (i32.lt_u (local.get $word) (i32.const {end}))))
            {publish}))"
    )
}
