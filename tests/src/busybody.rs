//! Sandboxed applets that use every service at random, so that a handset holds some of everything.

use aee_runtime::{AppletEntry, Manifest, Package, Privileges, Resources};
use aee_sdk::ClassId;

use crate::packages::guest;

/// A name, and its arguments. `$a` and `$b` are random, and the memory starts with names.
const CALLS: [(&str, &str); 31] = [
    ("set_timer", "$a%4+1 $b%900"),
    ("cancel_timer", "$a%4+1"),
    ("timer_remaining", "$a%4+1"),
    ("post_event", "$a%3+500 0x7000 $b%99 $b"),
    ("create_bitmap", "$a%9+1 $b%9+1"),
    ("load_image", "16 5"),
    ("set_target", "$a%12"),
    ("blit", "$a%12 0 0 9 9 $b%20 $b%7 0"),
    ("free_bitmap", "$a%40"),
    ("set_palette", "$a%12 $b%2 64 2"),
    ("write_indexed", "$a%9 0 4 1 64 4"),
    ("set_screen_size", "$a%9+12 $b%9+12"),
    ("create_object", "600"),
    ("call_object", "$a%12 64 4"),
    ("call_object", "$a%3+1 64 4"),
    ("read_message", "64 4"),
    ("release_object", "$a%40"),
    ("write_file", "$a%2 $b%3+1 60 $a%5+4"),
    ("read_file", "$a%2 0 60 $b%3+1 68 4"),
    ("remove_file", "$a%2 60 $b%3+1"),
    ("play_tones", "$a%4 $b%2 32 12"),
    ("play_sample", "$a%4 1000 0 200"),
    ("repeat_sample", "$a%4 $b%9999+1000 0 70"),
    ("play_resource", "$a%4 $b%2 0 5"),
    ("play_resource", "$a%4 $b%2 8 5"),
    ("pause_sound", "$a%4 $b%2"),
    ("set_instrument", "$a%4 $b%6 $a%20 $b%90 60 30"),
    ("set_voice_volume", "$a%4 $b%101"),
    ("vibrate", "$a%300"),
    ("set_text_input", "$a%2"),
    ("uptime", ""),
];

/// `$a%4+1` is from 1 to 4.
fn argument(word: &str) -> String {
    match (word.rsplit_once('+'), word.split_once('%')) {
        (Some((rest, least)), _) => format!("(i32.add {} (i32.const {least}))", argument(rest)),
        (_, Some((name, count))) => format!("(i32.rem_u (global.get {name}) (i32.const {count}))"),
        _ if word.starts_with('$') => format!("(global.get {word})"),
        _ => format!("(i32.const {word})"),
    }
}

fn arguments(words: &str) -> String {
    words.split_whitespace().map(argument).collect()
}

/// Every answer goes into a sum that the module does not export. The sum picks what is drawn and
/// how many cycles are spent, so whatever a state leaves out soon shows.
fn applets() -> Package {
    let import = |name: &str, words: &str| -> String {
        let parameters: String = " i32".repeat(words.split_whitespace().count());
        format!(r#"(import "aee" "{name}" (func ${name} (param{parameters}) (result i64)))"#)
    };
    let always: [(&str, &str); 4] = [
        ("next_random", ""),
        ("fill_rect", "$a%16 $b%16 3 3 $sum%65536"),
        ("update_screen", ""),
        ("start_applet", "$a%2+501 0 2"),
    ];
    let mut calls: Vec<(&str, &str)> = [&CALLS[..], &always].concat();
    calls.dedup_by_key(|(name, _)| *name);
    let imports: String = calls.iter().map(|(name, words)| import(name, words)).collect();
    let call =
        |(name, words): (&str, &str)| format!("(call $note (call ${name} {}))", arguments(words));
    let one_in = |count: usize, number: usize, action: String| -> String {
        let choice: String = argument(&format!("$choice%{count}"));
        format!("(if (i32.eq {choice} (i32.const {number})) (then {action}))")
    };
    let chosen: String =
        (CALLS.iter().enumerate()).map(|(n, one)| one_in(CALLS.len(), n, call(*one))).collect();
    let [_, fill, update, start]: [String; 4] = always.map(call);
    let seldom: String =
        one_in(97, 0, start) + &one_in(499, 0, "(drop (memory.grow (i32.const 1)))".into());
    let draw: String = ["$choice", "$a", "$b"]
        .map(|name| format!("(global.set {name} (i32.wrap_i64 (call $next_random)))"))
        .concat();
    let globals: String = ["$choice", "$a", "$b", "$sum"]
        .map(|name| format!("(global {name} (mut i32) (i32.const 0))"))
        .concat();
    guest(
        &format!(
            r#"{imports} {globals}
            (data (i32.const 0) "a.mid\00\00\00a.wav\00\00\00a.png")
            (data (i32.const 32) "\b8\01\46\00\00\00\1e\00\70\03\6e\00")
            (data (i32.const 60) "abcd")
            (func $note (param i64)
                (global.set $sum (i32.add (i32.mul (global.get $sum) (i32.const 31))
                    (i32.add (i32.wrap_i64 (local.get 0)) (i32.load (i32.const 68)))))
                (global.set $sum (i32.add (global.get $sum) (i32.load (i32.const 64))))
                (i32.store (i32.const 64) (global.get $sum)))"#
        ),
        &format!(
            "(call $note (i64.extend_i32_u (i32.add (local.get $word) (memory.size))))
            (if (i32.ne (local.get $code) (i32.const 0x7000))
                (then (drop (call $set_timer (i32.const 0) (i32.const 20)))))
            {draw} {chosen} {seldom} {fill} {update}
            (local.set $word (i32.add (i32.and (global.get $sum) (i32.const 63)) (i32.const 1)))
            (loop $again (br_if $again (local.tee $word (i32.sub (local.get $word) (i32.const 1)))))"
        ),
    )
}

/// Replies with a count of its calls, and crashes at the third.
const COUNTER: &str = r#"(module
    (import "aee" "write_reply" (func $reply (param i32 i32) (result i64)))
    (memory (export "memory") 1)
    (func (export "aee_main") (param $operation i32) (param i32 i32 i32 i32) (result i32)
        (if (i32.eq (local.get $operation) (i32.const 4)) (then
            (i32.store (i32.const 0) (i32.add (i32.load (i32.const 0)) (i32.const 1)))
            (if (i32.eq (i32.load (i32.const 0)) (i32.const 3)) (then unreachable))
            (drop (call $reply (i32.const 0) (i32.const 4)))))
        (i32.const 1)))"#;

/// 0.4 s of a bent and held note over two drums, which ring on into its next round.
const SONG: &[u8] =
    b"MThd\0\0\0\x06\0\0\0\x01\0\x64MTrk\0\0\0\x1B\0\xC0\x30\0\x90\x3C\x64\x14\xE0\0\x50\
    \x14\x99\x24\x7F\x1E\x99\x31\x64\x05\x99\x2D\x64\x05\xFF\x2F\0";
const BLIP: &[u8] =
    b"RIFF\x2C\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\xE8\x03\0\0\xE8\x03\0\0\x01\0\x08\0\
    data\x08\0\0\0\x80\xFF\xC0\x40\0\x20\xE0\x90";

fn indexed_png() -> Vec<u8> {
    let mut file: Vec<u8> = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 2);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(png::BitDepth::Two);
    encoder.set_palette(&[9, 9, 9, 255, 0, 0, 0, 255, 0][..]);
    encoder.set_trns(&[0, 128][..]);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(&[0x18, 0x64])).unwrap();
    file
}

/// A package of two applets that start each other, and one with a class that they call.
pub fn busybodies() -> [Package; 2] {
    let mut manifest = Manifest::new("busybody");
    manifest.applets = [501, 502].map(|class| AppletEntry::new(ClassId(class), "Busybody")).into();
    manifest.privileges = Privileges::SHARED_FILES;
    let files = [("a.mid", SONG.into()), ("a.wav", BLIP.into()), ("a.png", indexed_png())];
    let resources: Resources = files.map(|(name, bytes)| (name.into(), bytes)).into();
    let applets = Package::sandboxed(manifest, resources, applets().wasm().unwrap().into());

    let mut manifest = Manifest::new("counter");
    (manifest.applets, manifest.classes) = (Vec::new(), vec![ClassId(600)]);
    let class = Package::sandboxed(manifest, Resources::new(), wat::parse_str(COUNTER).unwrap());
    [applets, class].map(Result::unwrap)
}
