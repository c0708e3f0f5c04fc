#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let zip: Vec<u8> =
        aee_fuzz::as_zip(bytes, &["manifest.toml", "module.wasm", "resources/icon.png"]);
    if let Ok(package) = aee_runtime::Package::from_bytes(&zip) {
        package.check(aee_runtime::Profile::BASIC).ok();
        package.resources().values().for_each(|png| drop(aee_runtime::Picture::from_png(png)));
    }
});
