//! The tariff of each call, to the cycle.

use aee_end_to_end::guest_text;
use aee_runtime::{Manifest, Package};
use aee_sdk::abi::Call;
use aee_test::{Key, Phone, Profile};

use super::kit::{indexed, resources, rgba, wav};

/// Loads the image `a` as bitmap 1 at the start, and makes one call at a key press.
fn phone(name: &str, arguments: &[i32], resource: &[u8]) -> Phone {
    let call = Call::ALL.iter().find(|call| call.signature().name == name).unwrap();
    let imports = format!(
        r#"(import "aee" "load_image" (func $load (param i32 i32) (result i64)))
        (import "aee" "{name}" (func $call (param {}) (result i64)))
        (data (i32.const 0) "a\01\00\01")"#,
        "i32 ".repeat(call.signature().parameter_count())
    );
    let arguments: String = arguments.iter().map(|word| format!(" (i32.const {word})")).collect();
    let handler = format!(
        "(if (i32.eqz (local.get $code)) (then (drop (call $load (i32.const 0) (i32.const 1)))))
        (if (i32.eq (local.get $code) (i32.const 0x101)) (then (drop (call $call{arguments}))))"
    );
    let wasm = wat::parse_str(guest_text(&imports, &handler)).unwrap();
    let package = Package::sandboxed(Manifest::new("guest"), resources(&[("a", resource)]), wasm);
    Phone::start(&package.unwrap(), Profile::BASIC)
}

/// What the call costs beyond the 50 of any call.
fn price(name: &str, arguments: &[i32], resource: &[u8]) -> u64 {
    let cost = phone(name, arguments, resource).tap(Key::Up).events()[1].cost.unwrap();
    cost.total().0 - cost.guest().0 - 50
}

#[test]
fn a_pixel_in_bulk_costs_one_cycle() {
    assert_eq!(price("present", &[0, 38_400], &[]), 19_200);
    assert_eq!(price("present_indexed", &[0, 19_200], &[]), 19_200);
    for name in ["write_pixels", "read_pixels", "write_indexed"] {
        assert_eq!(price(name, &[110, 0, 20, 3, 0, 120], &[]), 30, "{name}");
    }
}

#[test]
fn a_plain_pixel_costs_two_cycles_and_any_other_three() {
    let (solid, misty) = (indexed([4, 4], &[0x55; 4]), rgba(4, &[0xFF000080; 16]));
    let draw = |width, angle, tint, opacity, png: &[u8]| {
        price("draw_bitmap", &[1, 0, 0, 4, 4, 9, 9, width, 4, angle, 2, 0, tint, 0, opacity], png)
    };
    assert_eq!(draw(4, 0, 0, 255, &solid), 32);
    assert_eq!(draw(8, 0, 0, 255, &solid), 96);
    assert_eq!(draw(4, 16_384, 0, 255, &solid), 48);
    assert_eq!(draw(4, 0, 1, 255, &solid), 48);
    assert_eq!(draw(4, 0, 0, 254, &solid), 48);
    assert_eq!(draw(4, 0, 0, 255, &misty), 48);
    assert_eq!([&solid, &misty].map(|png| price("blit", &[1, 0, 0, 4, 4, 0, 0, 1], png)), [32, 48]);
    assert_eq!(price("blend_rect", &[-5, 0, 10, 2, 0, 0, 9], &[]), 30);
    // Half of one tile, an empty cell, and a whole tile.
    assert_eq!(price("draw_tiles", &[1, 4, 4, 3, -2, 0, 1, 3], &solid), 16 + 1 + 32);
}

#[test]
fn a_sound_resource_costs_its_opening_however_long_it_is() {
    assert_eq!(price("play_resource", &[0, 0, 0, 1], &wav(1, 1, 8000, 8, &vec![0; 1 << 20])), 2001);
}

#[test]
fn an_image_takes_its_real_size() {
    let memory = |png: &[u8]| phone("uptime", &[], png).report().peak_memory_bytes - 65_536;
    assert_eq!(memory(&indexed([101, 10], &[0; 260])), 260 + 4 * 3);
    assert_eq!(memory(&rgba(10, &[0; 100])), 300);
    // As 16-bit pixels, this would be four times the handset's memory.
    assert_eq!(memory(&indexed([1024, 1024], &vec![0; 1 << 18])), (1 << 18) + 4 * 3);
}
