#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let zip: Vec<u8> = aee_fuzz::as_zip(bytes, &["saves.toml", "files/tank/save", "shared/file"]);
    aee_session::Saves::from_bytes(&zip).ok();
});
