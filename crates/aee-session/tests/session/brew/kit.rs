//! Zips of a module's files.

use aee_brew_files::mif::Mif;
use aee_end_to_end::pebble;
use aee_formats::archive;
use aee_runtime::Package;
use aee_session::brew;

pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> Vec<u8> {
    archive::zip(files.into_iter().map(|(path, bytes)| (path.into(), bytes))).unwrap()
}

/// What each file holds follows from its name.
pub fn zip_of(paths: &str) -> Vec<u8> {
    let content = |path: &str| match path.to_lowercase() {
        path if path.contains("._") || path.contains("music") => b"other".into(),
        path if path.ends_with(".mod") => pebble::PLAIN.into(),
        path if path.ends_with(".mif") => pebble::mif().write().unwrap(),
        path if path.ends_with(".dll") => b"MZ\x90\0".into(),
        path if path.ends_with(".elf") => b"\x7FELF".into(),
        _ => b"data".into(),
    };
    zip(paths.split(' ').map(|path| (path, content(path))))
}

pub fn package_of(stem: &str, mif: &Mif) -> Package {
    let [module, listing] = ["mod", "mif"].map(|extension| format!("{stem}.{extension}"));
    let files = [(&*module, pebble::PLAIN.into()), (&*listing, mif.write().unwrap())];
    brew::from_zip(&zip(files)).unwrap()
}

pub fn refusal(zip: &[u8]) -> String {
    format!("{:#}", brew::from_zip(zip).unwrap_err())
}
