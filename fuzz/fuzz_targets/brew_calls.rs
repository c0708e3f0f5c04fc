#![no_main]

use std::sync::LazyLock;

use aee_end_to_end::drills;
use aee_runtime::{Package, Profile};
use aee_sdk::{Key, Millis};
use aee_test::Phone;

static PACKAGE: LazyLock<Package> = LazyLock::new(|| drills::package(drills::MODULE));

// The input is a list of calls, which a module makes one at each key.
libfuzzer_sys::fuzz_target!(|calls: &[u8]| {
    let phone = Phone::with(&PACKAGE).profile(Profile::BASIC).arg("calls").file("calls", calls);
    let mut phone: Phone = phone.tolerate_faults().start();
    for _ in 0..calls.len() / drills::CALL_BYTES {
        phone.tap(Key::Send);
    }
    phone.wait(Millis(100));
});
