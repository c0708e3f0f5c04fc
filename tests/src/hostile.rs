//! Turns any bytes into a sandboxed module's host calls. Tests and the fuzzer share it.

use std::sync::LazyLock;

use aee_runtime::{
    FileName, Folder, Handset, Input, Manifest, MemoryStorage, Package, Picture, Privileges,
    Profile, Setup, Storage,
};
use aee_sdk::abi::{Call, Signature};
use aee_sdk::{ClassId, Color, Key, Millis, Size};

const SECRET: &[u8] = b"another applet's secret";
const CLASS: i32 = 0x700;
/// The module keeps these at the start of its memory, each in 16 bytes.
const TEXTS: [&str; 6] = [
    "a.png",
    "calls",
    "secret",
    "../victim/secret",
    "a b\nc",
    "\0\0\0\0\0\0\0\0\x09\0\0\0\0\0\0\x7F",
];
const EDGES: [i32; 14] = [
    i32::MIN,
    i32::MIN + 1,
    -65_536,
    -2049,
    -1,
    119,
    160,
    2048,
    2049,
    65_535,
    65_536,
    i32::MAX - 1,
    i32::MAX,
    CLASS,
];
/// A call's number, then its arguments.
const RECORD_WORDS: usize = 13;
const RECORDS_AT: usize = 1024;
const CALLS_PER_EVENT: usize = 16;

/// Reads its calls from the file `calls` at each EVT_KEY, makes them, and reports each as a log line.
static HOSTILE: LazyLock<Package> = LazyLock::new(|| {
    let (mut imports, mut cases): (String, String) = Default::default();
    for &call in Call::ALL {
        let (name, count): (&str, usize) =
            (call.signature().name, call.signature().parameter_count());
        imports += &format!(
            r#"(import "aee" "{name}" (func ${name} (param {}) (result i64)))"#,
            "i32 ".repeat(count)
        );
        let loads: String = (1..=count)
            .map(|place| format!("(i32.load offset={} (local.get $at))", 4 * place))
            .collect();
        cases += &format!(
            "(if (i32.eq (i32.load (local.get $at)) (i32.const {})) (then (drop (call ${name} {loads}))))",
            call.number()
        );
    }
    let texts: String = TEXTS
        .iter()
        .flat_map(|text| format!("{text:\0<16}").into_bytes())
        .map(|byte| format!("\\{byte:02x}"))
        .collect();
    let (step, length): (usize, usize) = (4 * RECORD_WORDS, 4 * RECORD_WORDS * CALLS_PER_EVENT);
    let declarations: String = format!(
        r#"{imports} (data (i32.const 0) "{texts}") (data (i32.const 512) "calls")
        (func $make (param $at i32) {cases})"#
    );
    let handler: String = format!(
        "(if (i32.eq (local.get $code) (i32.const 0x100)) (then
            (drop (call $read_file (i32.const 0) (i32.const 0) (i32.const 512) (i32.const 5) (i32.const {RECORDS_AT}) (i32.const {length})))
            (local.set $word (i32.const {RECORDS_AT}))
            (loop $next
                (drop (call $write_log (i32.const 5) (i32.const 512) (i32.const 5)))
                (call $make (local.get $word))
                (local.set $word (i32.add (local.get $word) (i32.const {step})))
                (br_if $next (i32.lt_u (local.get $word) (i32.const {}))))
            (drop (call $write_file (i32.const 1) (i32.const 5) (i32.const 16) (i32.const 1000)))))",
        RECORDS_AT + length
    );
    let mut manifest: Manifest = Manifest::new("hostile");
    manifest.privileges = Privileges::all();
    let icon: Vec<u8> =
        Picture::from_fn(Size::new(9, 7), |_| Color::RED).to_png().expect("it has pixels");
    let wasm: Vec<u8> = wat::parse_str(crate::guest_text(&declarations, &handler))
        .expect("the module is valid text");
    Package::sandboxed(manifest, [("a.png".into(), icon)].into(), wasm)
        .expect("the manifest is valid")
});

static HELPER: LazyLock<Package> = LazyLock::new(|| {
    let mut manifest: Manifest = Manifest::new("victim");
    manifest.classes.push(ClassId(CLASS as u32));
    Package::sandboxed(
        manifest,
        Default::default(),
        crate::guest("", "").wasm().unwrap_or_default().into(),
    )
    .expect("the manifest is valid")
});

/// Most arguments are plausible, or no call would get past its first check.
fn record(dice: &mut impl Iterator<Item = u8>) -> Option<[i32; RECORD_WORDS]> {
    let call: Call = Call::ALL[usize::from(dice.next()?) % Call::ALL.len()];
    let is_fatal: bool = ["report_panic", "close_applet"].contains(&call.signature().name);
    let call: Call = if is_fatal && dice.next()? > 16 { Call::from_number(54)? } else { call };
    let mut word = |wildness: u8| -> Option<i32> {
        Some(match (dice.next()?, dice.next()?) {
            (kind, pick) if kind < wildness => EDGES[usize::from(pick) % EDGES.len()],
            (..160, pick) => i32::from(pick % 4),
            (_, pick) => i32::from(pick) - 60,
        })
    };
    let signature: Signature = call.signature();
    let mut words: Vec<i32> = vec![call.number() as i32];
    for _ in signature.words {
        words.push(word(70)?);
    }
    if signature.input.is_some() {
        let (text, wild): (usize, [i32; 2]) =
            (word(0)?.unsigned_abs() as usize % TEXTS.len(), [word(200)?, word(200)?]);
        words.extend(if word(5)? < -60 {
            wild
        } else {
            [16 * text as i32, if wild[0] == 0 { 96 } else { TEXTS[text].len() as i32 }]
        });
    }
    if signature.output.is_some() {
        words.extend([600, word(5)?.saturating_abs()]);
    }
    words.resize(RECORD_WORDS, 0);
    words.try_into().ok()
}

/// Makes the calls that the bytes spell, and returns how many were made.
///
/// # Panics
/// If the host does, or another module's file is read or changed.
pub fn make_calls(dice: &[u8]) -> u64 {
    let name = |name: &str| -> FileName { FileName::new(name).expect("the name is plain") };
    let (own, victims): (Folder, Folder) =
        (Folder::Private("hostile".into()), Folder::Private("victim".into()));
    let mut files: MemoryStorage = MemoryStorage::default();
    files.write(&victims, &name("secret"), SECRET).expect("memory takes it");
    let mut handset: Handset =
        Handset::with_storage(Setup::new(Profile::BASIC, 0), Box::new(files));
    [&HOSTILE, &HELPER]
        .into_iter()
        .try_for_each(|package| handset.add(Package::clone(package)))
        .expect("they do not clash");
    let class: ClassId = HOSTILE.manifest().applets[0].class;

    let (mut dice, mut made): (_, u64) = (dice.iter().copied(), 0);
    while let Some(records) = (0..CALLS_PER_EVENT)
        .map(|_| record(&mut dice))
        .collect::<Option<Vec<[i32; RECORD_WORDS]>>>()
    {
        if handset.stack().last() != Some(class) {
            handset.input(Input::Tap(Key::End));
            handset.start(class, &[]).expect("the module loads");
        }
        let bytes: Vec<u8> =
            records.as_flattened().iter().flat_map(|word| word.to_le_bytes()).collect();
        handset.storage().write(&own, &name("calls"), &bytes).expect("memory takes it");
        handset.input(Input::Tap(Key::Up));
        let is_mark = |happening: &&aee_runtime::Happening| matches!(happening, aee_runtime::Happening::Log(line) if line.text == "calls");
        made += handset.happenings().iter().filter(is_mark).count().min(CALLS_PER_EVENT) as u64;
        handset.run_until(handset.now() + Millis(2));
        // The module has just copied the buffer that its calls fill to the shared folder.
        let seen: Vec<u8> =
            handset.storage().read_all(&Folder::Shared, &name("calls")).unwrap_or_default();
        assert!(
            !seen.windows(7).any(|window| window == &SECRET[..7]),
            "another module's file was read"
        );
    }
    assert_eq!(
        handset.storage().read_all(&victims, &name("secret")).expect("it is still there"),
        SECRET
    );
    assert!(handset.report().peak_memory_bytes <= Profile::BASIC.memory_bytes());
    made
}
