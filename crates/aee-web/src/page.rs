//! The page's own files.

/// The markup. Each `{{name}}` is for the exporter to fill.
pub const TEMPLATE: &str = include_str!("../page/index.html");

/// The style sheet.
pub const STYLE: &str = include_str!("../page/style.css");

/// The icon of an applet that has none.
pub const ICON: &str = include_str!("../page/icon.svg");

macro_rules! modules {
    ($($name:literal),*) => {
        &[$((concat!("aee/", $name), include_str!(concat!("../page/", $name)))),*]
    };
}

/// Each module of the script, under the name that it is imported by.
pub const MODULES: &[(&str, &str)] = modules![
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
