#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file: tempfile::NamedTempFile = aee_fuzz::as_file(bytes);
    vector_path_cli::Drawing::read(file.path()).and_then(|drawing| drawing.scene(0)).ok();
    vector_path_cli::read_scenario(file.path()).ok();
});
