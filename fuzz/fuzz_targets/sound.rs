#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = aee_runtime::check_sound(bytes);
});
