//! A small BREW applet. Its source, and the script that builds it, are in `tests/brew`.

use aee_brew_files::mif::{Applet, Mif, Privileges};
use aee_runtime::{Package, Picture};
use aee_sdk::{ClassId, Color, Size};

/// The form with no header, which is position-independent.
pub const PLAIN: &[u8] = include_bytes!("../brew/plain.mod");
/// The form that relocates itself, as the kit builds it.
pub const CONVERTED: &[u8] = include_bytes!("../brew/converted.mod");
/// Both forms.
pub const FORMS: [&[u8]; 2] = [PLAIN, CONVERTED];
/// The colour of every pixel of its icon, which is 26 square.
pub const ICON_COLOR: Color = Color::hex(0x20C080);

/// What its `.mif` says.
pub fn mif() -> Mif {
    let applet = Applet {
        class: ClassId(0x0AEE_0001),
        name: "Falling Pebble".into(),
        icon: Picture::from_fn(Size::new(26, 26), |_| ICON_COLOR).to_png().ok(),
        image: None,
        thumbnail: None,
        is_hidden: false,
    };
    Mif {
        applets: vec![applet],
        version: "Version 1.2".into(),
        privileges: Privileges::FILE,
        ..Mif::default()
    }
}

/// Its files around this `.mod`, by their paths on a phone.
pub fn files(module: &[u8]) -> [(&'static str, Vec<u8>); 3] {
    [
        ("pebble.mif", mif().write().expect("it is within the limits")),
        ("pebble/pebble.mod", module.into()),
        ("pebble/Words/Greeting.TXT", b"welcome".into()),
    ]
}

/// A zip of its [`files`].
pub fn zip(module: &[u8]) -> Vec<u8> {
    let files = files(module).into_iter().map(|(path, bytes)| (path.into(), bytes));
    aee_formats::archive::zip(files).expect("the names differ")
}

/// Its package, named `pebble`.
pub fn package(module: &[u8]) -> Package {
    aee_session::brew::from_zip(&zip(module)).expect("its files are sound")
}
