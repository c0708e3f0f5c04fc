//! Phones with resources, and the files to put in them.

use aee_end_to_end::{Errand, MODULE};
use aee_runtime::{Manifest, Package, Resources};
use aee_sdk::{Display, Shell};
use aee_test::{Phone, Profile};

pub fn resources(files: &[(&str, &[u8])]) -> Resources {
    files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect()
}

pub fn phone_with(files: &[(&str, &[u8])], task: impl FnOnce(&mut Shell) + 'static) -> Phone {
    let package = Package::linked(Manifest::new("errand"), resources(files), MODULE).unwrap();
    let mut phone = Phone::start(&package, Profile::BASIC);
    Errand::run(&mut phone, task);
    phone
}

/// Draws with `png` as the resource `a.png`.
pub fn drawn(png: &[u8], draw: impl FnOnce(&mut Display) + 'static) -> Phone {
    phone_with(&[("a.png", png)], |shell| {
        draw(&mut shell.display());
        shell.display().update();
    })
}

pub fn warnings(phone: &Phone) -> Vec<&str> {
    phone.report().warnings.iter().map(|line| line.text.as_str()).collect()
}

fn png(
    size: [u32; 2],
    samples: &[u8],
    describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    describe(&mut encoder);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    file
}

pub fn rgba(width: u32, pixels: &[u32]) -> Vec<u8> {
    let samples: Vec<u8> = pixels.iter().flat_map(|pixel| pixel.to_be_bytes()).collect();
    png([width, pixels.len() as u32 / width], &samples, |it| it.set_color(png::ColorType::Rgba))
}

/// Two bits a pixel: clear, red, green and magenta.
pub fn indexed(size: [u32; 2], rows: &[u8]) -> Vec<u8> {
    png(size, rows, |encoder| {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(png::BitDepth::Two);
        encoder.set_palette(&[9, 9, 9, 255, 0, 0, 0, 255, 0, 255, 0, 255][..]);
        encoder.set_trns(&[0][..]);
    })
}

pub fn wav(kind: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let frame = channels * bits / 8;
    let format = [
        &kind.to_le_bytes()[..],
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame)).to_le_bytes(),
        &frame.to_le_bytes(),
        &bits.to_le_bytes(),
    ];
    let length = |more: usize| ((data.len() + more) as u32).to_le_bytes();
    [b"RIFF", &length(36)[..], b"WAVEfmt \x10\0\0\0", &format.concat(), b"data", &length(0), data]
        .concat()
}

/// One track, at 100 ticks a beat.
pub fn midi(format: u8, events: &[u8]) -> Vec<u8> {
    let length = (events.len() as u32 + 4).to_be_bytes();
    [&b"MThd\0\0\0\x06\0"[..], &[format, 0, 1, 0, 100], b"MTrk", &length, events, b"\0\xFF\x2F\0"]
        .concat()
}
