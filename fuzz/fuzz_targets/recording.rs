#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let zip: Vec<u8> =
        aee_fuzz::as_zip(bytes, &["recording.toml", "input.script", "frames.bin", "shared/file"]);
    aee_session::Recording::from_bytes(&zip).ok();
});
