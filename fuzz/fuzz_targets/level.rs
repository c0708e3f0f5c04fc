#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(level) = tank_level_format::Level::from_bytes(bytes) {
        assert_eq!(tank_level_format::Level::from_bytes(&level.to_bytes()), Ok(level));
    }
});
