#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(script) = text.parse::<aee_runtime::Script>() {
        assert_eq!(script.to_string().parse(), Ok(script));
    }
});
