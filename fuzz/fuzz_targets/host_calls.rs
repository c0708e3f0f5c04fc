#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    aee_end_to_end::hostile::make_calls(bytes);
});
