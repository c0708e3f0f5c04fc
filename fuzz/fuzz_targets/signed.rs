//! Anyone can sign a catalogue's index, so the input is also tried as its body, properly signed.

#![no_main]

use aee_catalogue::{Index, LicenceFile, SecretKey};

libfuzzer_sys::fuzz_target!(|text: &str| {
    SecretKey::from_text(text).ok();
    LicenceFile::from_bytes(text.as_bytes()).ok();
    Index::from_bytes(text.as_bytes()).ok();

    let key = SecretKey::from_random([7; 32]);
    let body = format!("format = 1\nkey = \"{}\"\n{text}", key.public());
    let Ok(unsigned) = toml::from_str::<Index>(&body) else { return };
    let Ok(signed) = unsigned.to_unchecked_text(&key) else { return };
    for title in Index::from_bytes(signed.as_bytes()).iter().flat_map(|index| &index.titles) {
        title.icon();
    }
});
