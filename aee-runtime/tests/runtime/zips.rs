//! A package that an ordinary tool has zipped loads, or is refused with the true cause.

use std::io::{Cursor, Write};

use aee_runtime::{Package, Picture};
use aee_sdk::{Color, Size};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const MANIFEST: &str = "format = 1\nabi = 1\nname = 'x'\nversion = '1'\nclasses = [999]\n";
const PLAIN: [&str; 3] = ["manifest.toml", "module.wasm", "resources/art/icon.png"];

/// Each entry's content follows from its extension, and a name that starts with `@` is a link.
fn zip_with_icon(icon: &str, names: &[&str]) -> Vec<u8> {
    let options = SimpleFileOptions::DEFAULT;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        if let Some(link) = name.strip_prefix('@') {
            zip.add_symlink(link, "../elsewhere", options).unwrap();
            continue;
        }
        let content: Vec<u8> = match name.to_lowercase().rsplit('.').next() {
            Some("toml") => format!("{MANIFEST}icon = '{icon}'").into(),
            Some("wasm") => b"\0asm".into(),
            Some("png") => Picture::from_fn(Size::new(1, 1), |_| Color::RED).to_png().unwrap(),
            _ => Vec::new(),
        };
        zip.start_file(*name, options).unwrap();
        zip.write_all(&content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zip_of(names: &[&str]) -> Vec<u8> {
    zip_with_icon("art/icon.png", names)
}

/// Puts bytes that no name in UTF-8 has in place of each `ZZZZ`.
fn in_code_page(mut zip: Vec<u8>, name: [u8; 4]) -> Vec<u8> {
    while let Some(at) = zip.windows(4).position(|window| window == b"ZZZZ") {
        zip[at..at + 4].copy_from_slice(&name);
    }
    zip
}

/// Sets a byte of the first entry's header, here and in the directory.
fn with_header_byte(offset: usize, value: u8) -> Vec<u8> {
    let mut zip = zip_of(&PLAIN);
    let directory = zip.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    zip[offset] = value;
    zip[directory + 2 + offset] = value;
    zip
}

const GBK_ICON: [u8; 4] = [0xCD, 0xBC, 0xB1, 0xEA];
/// Each of these two characters ends in the byte of a backslash.
const SHIFT_JIS: [u8; 4] = [0x83, 0x5C, 0x95, 0x5C];

#[test]
fn every_spelling_of_the_layout_gives_the_same_package() {
    let under = |folder: &str, slash: &str| {
        let names = PLAIN.map(|name| format!("{folder}{name}").replace('/', slash));
        zip_of(&names.each_ref().map(String::as_str))
    };
    let finder = [
        "game/",
        ".DS_Store",
        "game/manifest.toml",
        "game/module.wasm",
        "game/resources/",
        "game/resources/.DS_Store",
        "game/resources/art/icon.png",
        "__MACOSX/game/._manifest.toml",
        "__MACOSX/game/resources/art/._icon.png",
    ];
    let zips = [
        under("game/", "/"),
        under("./", "/"),
        under("/", "/"),
        under("../build/my game/", "/"),
        under("", "\\"),
        under("./game/", "\\"),
        in_code_page(under("ZZZZ/", "/"), GBK_ICON),
        in_code_page(under("ZZZZ/", "\\"), SHIFT_JIS),
        zip_of(&finder),
        zip_of(&["Manifest.TOML", "MODULE.WASM", "Resources\\art\\", "Resources/art/icon.png"]),
        zip_of(&[PLAIN[0], PLAIN[1], PLAIN[2], "old/manifest.toml", "old/resources/a", "README"]),
    ];
    let expected = Package::from_bytes(&zip_of(&PLAIN)).unwrap().to_bytes().unwrap();
    for (number, zip) in zips.iter().enumerate() {
        let package = Package::from_bytes(zip).unwrap_or_else(|error| panic!("{number}: {error}"));
        assert!(package.to_bytes().unwrap() == expected, "{number}: {:?}", package.resources());
    }
}

#[test]
fn a_resource_keeps_a_unix_backslash_and_a_name_in_code_page_437() {
    let zip = zip_of(&[PLAIN[0], PLAIN[1], PLAIN[2], "resources/a\\b", "resources/ZZZZ"]);
    let package = Package::from_bytes(&in_code_page(zip, *b"caf\x82")).unwrap();
    assert_eq!(package.resources().keys().collect::<Vec<_>>(), ["a\\b", "art/icon.png", "café"]);
}

#[test]
fn a_zip_that_cannot_be_used_is_refused_with_the_true_cause() {
    let with_icon = |icon, resource| zip_with_icon(icon, &[PLAIN[0], PLAIN[1], resource]);
    let cases = [
        (with_header_byte(6, 1), "manifest.toml is encrypted"),
        (with_header_byte(8, 9), "manifest.toml has the compression method Deflate64"),
        (with_header_byte(8, 12), "manifest.toml has the compression method Bzip2"),
        (with_header_byte(8, 14), "manifest.toml has the compression method Lzma"),
        (in_code_page(with_icon("图标.png", "resources/ZZZZ.png"), GBK_ICON), "UTF-8 names"),
        (with_icon("é.png", "resources/e\u{301}.png"), "accents as separate characters"),
        (with_icon("icon.png", "resources/Icon.PNG"), "but Icon.PNG is"),
        (with_icon("art\\icon.png", PLAIN[2]), "but art/icon.png is"),
        (with_icon("icon.png", "@resources/icon.png"), "icon.png was zipped as a symbolic link"),
        (zip_of(&[PLAIN[0], "@module.wasm"]), "module.wasm was zipped as a symbolic link"),
        (zip_of(&["a/manifest.toml", "b/manifest.toml"]), "a/manifest.toml and b/manifest.toml"),
        (zip_of(&["a/manifest.toml", "a/game.wasm"]), "no a/module.wasm, but has a/game.wasm"),
        (zip_of(&["game.aee"]), "no manifest.toml, but has game.aee"),
        (zip_of(&[PLAIN[0], PLAIN[1], "resources\\..\\x"]), "`../x`"),
        (b"7z\xBC\xAF\x27\x1C".into(), "it is a 7z archive"),
        ([&[0; 257][..], b"ustar"].concat(), "it is a tar archive"),
    ];
    for (zip, expected) in cases {
        let error = Package::from_bytes(&zip).unwrap_err().to_string();
        assert!(error.contains(expected), "{expected:?} is not in {error:?}");
    }
}
