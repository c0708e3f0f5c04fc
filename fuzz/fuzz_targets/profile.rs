#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(profile) = aee_runtime::Profile::from_toml(text) {
        assert!(profile.budget().0 > 0 && profile.budget() <= profile.watchdog());
    }
});
