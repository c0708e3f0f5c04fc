//! A BREW applet that drills each interface. Its source is in `tests/brew/drills`.

use aee_brew_files::container::{self, ItemType};
use aee_brew_files::mif::{Applet, Mif};
use aee_runtime::Package;
use aee_sdk::ClassId;

/// The applet, as the kit builds it.
pub const MODULE: &[u8] = include_bytes!("../brew/drills.mod");
/// The length of each call in the file `calls`, which the drill of that name reads.
pub const CALL_BYTES: usize = 112;

/// Red and green, above blue and magenta.
fn bmp() -> Vec<u8> {
    let header: [u32; 13] = [70, 0, 54, 40, 2, 2, 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
    let rows: [u8; 16] = [255, 0, 0, 255, 0, 255, 0, 0, 0, 0, 255, 0, 255, 0, 0, 0];
    [b"BM", header.map(u32::to_le_bytes).as_flattened(), &rows].concat()
}

/// Red, half-opaque black, and clear.
fn png() -> Vec<u8> {
    let mut file: Vec<u8> = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(png::ColorType::Rgba);
    let pixels: [u8; 12] = [255, 0, 0, 255, 0, 0, 0, 128, 0, 0, 0, 0];
    (encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)))
        .expect("they fit");
    file
}

/// A square wave at 8,000 samples a second.
fn wav(millis: u32) -> Vec<u8> {
    let count: u32 = 8 * millis;
    let format: [u32; 5] = [16, 1 << 16 | 1, 8000, 8000, 8 << 16 | 1];
    let levels: Vec<u8> = (0..count).map(|place| [64, 192][place as usize / 8 % 2]).collect();
    let format = format.map(u32::to_le_bytes);
    [
        b"RIFF",
        &(36 + count).to_le_bytes()[..],
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &count.to_le_bytes(),
        &levels,
    ]
    .concat()
}

/// Its package around this `.mod`, named `drills`.
pub fn package(module: &[u8]) -> Package {
    let applet = Applet {
        class: ClassId(0x0AEE_0002),
        name: "Drills".into(),
        icon: None,
        image: None,
        thumbnail: None,
        is_hidden: false,
    };
    let mif =
        Mif { applets: vec![applet], copyright: "No rights reserved".into(), ..Mif::default() };
    let items = [
        ((ItemType::STRING, 1), container::string_item("Héllo 中")),
        ((ItemType::STRING, 2), container::string_item("Yes")),
        ((ItemType::STRING, 3), container::string_item("No")),
        ((ItemType::IMAGE, 10), container::image_item("image/bmp", &bmp())),
        ((ItemType::IMAGE, 11), container::image_item("image/png", &png())),
        ((ItemType::BINARY, 20), wav(200)),
    ];
    let files: [(&str, Vec<u8>); 5] = [
        ("drills.mif", mif.write().expect("it is within the limits")),
        ("drills/drills.mod", module.into()),
        ("drills/drills.bar", container::write(&items.into()).expect("it is within the limits")),
        ("drills/hum.wav", wav(50)),
        ("drills/note.txt", b"note".into()),
    ];
    let zip =
        aee_formats::archive::zip(files.into_iter().map(|(path, bytes)| (path.into(), bytes)));
    aee_session::brew::from_zip(&zip.expect("the names differ")).expect("its files are sound")
}
