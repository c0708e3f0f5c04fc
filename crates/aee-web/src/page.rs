//! The page's own files.

/// The markup. Each `{{name}}` is for the exporter to fill.
pub const TEMPLATE: &str = include_str!("../page/index.html");

/// The style sheet.
pub const STYLE: &str = include_str!("../page/style.css");

/// The icon of an applet that has none.
pub const ICON: &str = include_str!("../page/icon.svg");

/// The markup of a catalogue's front page, with slots as in [`TEMPLATE`].
pub const ARCADE_TEMPLATE: &str = include_str!("../page/arcade/index.html");

/// Its style sheet.
pub const ARCADE_STYLE: &str = include_str!("../page/arcade/style.css");

/// Its script, without which it still lists every title.
pub const ARCADE_SCRIPT: &str = include_str!("../page/arcade/script.js");

macro_rules! modules {
    ($($name:literal),*) => {
        &[$((concat!("aee/", $name), include_str!(concat!("../page/", $name)))),*]
    };
}

/// Each module of the script, under the name that it is imported by.
pub const MODULES: &[(&str, &str)] = modules![
    "base91.js",
    "catalogue.js",
    "database.js",
    "dom.js",
    "files.js",
    "gamepad.js",
    "kept.js",
    "keyboard.js",
    "main.js",
    "news.js",
    "pointers.js",
    "sound.js",
    "stage.js",
    "states.js",
    "toolbar.js"
];

/// Bytes as text for a `<script>`, which `base91.js` reads. The player is most of a page, and this
/// is 8% shorter than base64: each 13 bits are two digits, and up to 6 at the end are one.
pub fn base91(bytes: &[u8]) -> String {
    let digits: Vec<char> = ('!'..='}').filter(|digit| !"<{".contains(*digit)).collect();
    let pair = |value: usize| -> [char; 2] { [digits[value % 91], digits[value / 91]] };
    let mut text = String::new();
    let (mut bits, mut count): (usize, u32) = (0, 0);
    for &byte in bytes {
        (bits, count) = (bits | usize::from(byte) << count, count + 8);
        if count >= 13 {
            text.extend(pair(bits & 0x1FFF));
            (bits, count) = (bits >> 13, count - 13);
        }
    }
    text.extend(&pair(bits)[..count.div_ceil(6) as usize]);
    text
}
