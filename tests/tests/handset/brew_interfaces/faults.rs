use aee_end_to_end::drills;
use aee_runtime::{Cause, Package, Profile};
use aee_sdk::{Key, Millis};
use aee_test::Phone;

use super::{drill, phone_for, said, warnings};

#[test]
fn what_is_missing_fails_and_is_named_once() {
    let expected = [
        "IShell::CreateInstance has no class 0x0100102e",
        "IShell::SetAlarm is not implemented",
        "IShell::AlarmsActive is not implemented",
    ];
    assert_eq!(warnings(&drill("missing")), expected);
}

#[test]
fn the_stated_limits_can_be_reached_and_not_passed() {
    assert_eq!(said(&drill("limits")), ["256 timers, 1024 items, 4096 objects"]);
    assert!(drill("deep").is_open());
}

#[test]
fn a_crash_is_told_with_its_place_and_the_last_calls() {
    let cases = [
        ("null", "it wrote to the bad address 0x00000000 (PC 0x0011", "AEEStdLib::GetUpTimeMS)"),
        (
            "pointer",
            "it gave IShell::GetDeviceInfo the bad address 0x00007000",
            "called before byte",
        ),
        ("instruction", "it met 0xe7f000f0", "AEEStdLib::strcmp"),
        ("recursion", "its callbacks are over 24 deep", "IShell::SendEvent, IShell::SendEvent"),
        ("overflow", "its stack of 64 KiB overflowed", "of the module"),
        ("endless", "the watchdog stopped it", "in time"),
    ];
    for (name, deed, detail) in cases {
        let phone = phone_for(name).tolerate_faults().start();
        let cause = phone.report().fault.as_ref().unwrap().cause.to_string();
        assert!(cause.contains(deed) && cause.contains(detail), "{cause}");
    }
}

/// Mostly calls of slots that exist, with small numbers in the memory that they point at.
fn random_call(random: &mut fastrand::Rng) -> Vec<u8> {
    const SLOTS: [u8; 20] =
        [117, 52, 26, 44, 38, 38, 38, 17, 28, 21, 7, 15, 9, 14, 6, 38, 12, 11, 16, 16];
    let mut call: Vec<u8> = (0..drills::CALL_BYTES).map(|_| random.u8(..)).collect();
    let object = [0, 0, 1, 2, 3, 3, random.usize(..20), random.usize(..20), random.usize(..20)]
        [random.usize(..9)];
    (call[0], call[1]) = (object as u8, random.u8(..=SLOTS[object]));
    for half in call[48..].as_chunks_mut().0 {
        let values = [random.i16(0..8), random.i16(-20..200), random.i16(..), i16::MAX, i16::MIN];
        *half = values[[0, 0, 0, 1, 1, 1, 1, 2, 3, 4][random.usize(..10)]].to_le_bytes();
    }
    call
}

fn has_failed(phone: &Phone) -> bool {
    let cause = phone.report().fault.as_ref().map(|fault| &fault.cause);
    assert!(matches!(cause, None | Some(Cause::Trap(_) | Cause::Watchdog)), "{cause:?}");
    cause.is_some()
}

/// A short watchdog keeps endless loops quick.
fn impatient() -> Profile {
    Profile::from_toml("width = 64\nheight = 64\nmemory_kib = 256\nclock_hz = 1000000").unwrap()
}

#[test]
fn no_call_harms_the_handset_and_every_state_on_the_way_loads() {
    let (mut made, mut failed) = (0, 0);
    for seed in 0..std::env::var("AEE_SEEDS").map_or(12, |count| count.parse().unwrap()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let calls: Vec<u8> = (0..300).flat_map(|_| random_call(&mut random)).collect();
        let mut phone =
            phone_for("calls").profile(impatient()).file("calls", &calls).tolerate_faults().start();
        for _ in 0..300 {
            let state = phone.save_state();
            made += 1;
            if has_failed(phone.tap(Key::Send).wait(Millis(20))) || !phone.is_open() {
                failed += 1;
                phone.restore(&state).tap(Key::Soft1);
            }
        }
    }
    assert!(failed > made / 20 && failed < made / 2, "{failed} of {made}");
}

#[test]
fn no_damage_to_a_module_or_its_files_harms_the_handset() {
    let whole = drills::package(drills::MODULE);
    let mut random = fastrand::Rng::with_seed(1);
    let mut failures = 0;
    for round in 0..300 {
        let (mut module, mut resources) = (drills::MODULE.to_vec(), whole.resources().clone());
        let (bytes, count) = if round % 2 == 0 {
            (&mut module[4..], 40)
        } else {
            (&mut resources.get_mut("drills.bar").unwrap()[..300], 3)
        };
        (0..count).for_each(|_| bytes[random.usize(..bytes.len())] = random.u8(..));
        let package = Package::brew(whole.manifest().clone(), resources, module).unwrap();
        let name = ["images", "menu", "resources", "graphics", "prompt"][round % 5];
        let mut phone =
            Phone::with(&package).profile(impatient()).arg(name).tolerate_faults().start();
        failures += usize::from(has_failed(phone.wait(Millis(200))));
    }
    assert!((20..280).contains(&failures), "{failures}");
}
