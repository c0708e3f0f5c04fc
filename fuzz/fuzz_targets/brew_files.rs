#![no_main]

use std::collections::BTreeMap;

use aee_brew_files::container::{self, Index, ItemType};
use aee_end_to_end::pebble;
use aee_runtime::Package;

fn load(files: BTreeMap<String, &[u8]>) {
    let Ok(zip) = aee_formats::archive::zip(files.into_iter()) else { return };
    if let Ok(package) = aee_session::brew::from_zip(&zip) {
        let stored: Vec<u8> = package.to_bytes().expect("a package can be stored");
        Package::from_bytes(&stored).expect("a stored package can be read");
    }
}

// The input is tried as a container, as a .mif, and as the names of a zip's files.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(index) = Index::read(bytes, bytes.len()) {
        for (item_type, id) in [(ItemType::STRING, 1), (ItemType::IMAGE, u16::MAX)] {
            let item: &[u8] = index.find(item_type, id).map_or(&[], |place| &bytes[place]);
            container::text_of(item);
            container::file_of(item);
        }
        load([("g.mif".into(), bytes), ("g.mod".into(), pebble::PLAIN)].into());
    } else if let Ok(names) = str::from_utf8(bytes) {
        let mif: Vec<u8> = pebble::mif().write().expect("it is within the limits");
        // A line's first character chooses what its file is.
        let file = |line: &str| -> (String, &[u8]) {
            match line.split_at_checked(1) {
                Some(("0", stem)) => (format!("{stem}.mod"), pebble::PLAIN),
                Some(("1", stem)) => (format!("{stem}.mif"), &mif),
                _ => (line.into(), bytes),
            }
        };
        load(names.lines().take(32).map(file).collect());
    }
});
