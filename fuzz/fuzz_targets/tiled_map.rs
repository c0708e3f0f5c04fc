#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let compilation: tank_level_compiler::Compilation =
        tank_level_compiler::compile(aee_fuzz::as_file(bytes).path());
    assert_eq!(compilation.level.is_some(), compilation.problems.is_empty());
});
