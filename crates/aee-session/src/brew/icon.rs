//! An applet's picture from its `.mif`, as the PNG that a package's icon must be.

use aee_brew_files::{Decoded, bmp, mif};
use aee_runtime::Picture;
use aee_sdk::{Color, Point, Size};

/// Hidden files are left out of a package, so none of the module's own has this name.
pub(super) const NAME: &str = ".icon.png";

const MAX_SIDE: i32 = 64;
const MAX_BMP_PIXELS: u64 = 512 * 512;

/// The first of its pictures that is sound.
pub(super) fn png_of(applet: &mif::Applet) -> Option<Vec<u8>> {
    [&applet.icon, &applet.image, &applet.thumbnail].into_iter().flatten().find_map(|file| {
        let Ok(picture) = Picture::from_png(file) else { return encode(&from_bmp(file)?) };
        if longest_side(&picture) <= MAX_SIDE { Some(file.clone()) } else { encode(&picture) }
    })
}

/// Its magenta is transparent, to BREW and to a [`Picture`] alike.
fn from_bmp(file: &[u8]) -> Option<Picture> {
    let Decoded { size, pixels } = bmp::decode(file, MAX_BMP_PIXELS).ok()?;
    Some(Picture::from_fn(size, |Point { x, y }| pixels[(y * size.width + x) as usize].color))
}

fn longest_side(picture: &Picture) -> i32 {
    picture.size().width.max(picture.size().height)
}

/// Shrinks it to fit, and keeps its transparency.
fn encode(picture: &Picture) -> Option<Vec<u8>> {
    let longest: i32 = longest_side(picture).max(MAX_SIDE);
    let shrunk = |side: i32| -> i32 { (side * MAX_SIDE / longest).max(1) };
    let Size { width, height } = picture.size();
    let small = Picture::from_fn(Size::new(shrunk(width), shrunk(height)), |Point { x, y }| {
        let from = Point::new(x * longest / MAX_SIDE, y * longest / MAX_SIDE);
        picture.pixel(from).unwrap_or(Color::TRANSPARENT)
    });
    let rgba = |color: Color| -> [u8; 4] {
        let [red, green, blue]: [u8; 3] = color.to_rgb();
        [red, green, blue, if color == Color::TRANSPARENT { 0 } else { u8::MAX }]
    };
    let mut png: Vec<u8> = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, shrunk(width) as u32, shrunk(height) as u32);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer: png::Writer<&mut Vec<u8>> = encoder.write_header().ok()?;
    writer.write_image_data(&small.pixels().flat_map(rgba).collect::<Vec<u8>>()).ok()?;
    writer.finish().ok()?;
    Some(png)
}
