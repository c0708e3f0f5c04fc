//! Windows bitmap files, as BREW's tools wrote them.

use aee_sdk::{Color, Size};

use crate::decoded::{Decoded, Texel};

const FILE_HEADER_BYTES: usize = 14;
/// The header of OS/2, whose sizes have 16 bits and whose colours have three bytes.
const OLD_HEADER_BYTES: usize = 12;
const MAX_SIDE: i32 = 2048;
const CUT_SHORT: &str = "it is cut short";

const PLAIN: u32 = 0;
const RUNS_OF_8: u32 = 1;
const RUNS_OF_4: u32 = 2;
const MASKS: u32 = 3;

fn number(file: &[u8], place: usize, bytes: usize) -> Result<u32, String> {
    let field: &[u8] = file.get(place..).and_then(|rest| rest.get(..bytes)).ok_or(CUT_SHORT)?;
    Ok(field.iter().rev().fold(0, |value, byte| value << 8 | u32::from(*byte)))
}

/// The length that a file's header gives it.
pub fn stated_length(file: &[u8]) -> Option<u32> {
    number(file, 2, 4).ok().filter(|_| file.starts_with(b"BM"))
}

/// A BMP's pixels, which are all opaque.
///
/// # Errors
/// If it is damaged, has a side above 2,048, or has more than `max_pixels`.
pub fn decode(file: &[u8], max_pixels: u64) -> Result<Decoded, String> {
    stated_length(file).ok_or("it is not a BMP file")?;
    let field = |place: usize, bytes: usize| number(file, place, bytes);
    let header_bytes = field(14, 4)?.min(1024) as usize;
    let is_old: bool = header_bytes == OLD_HEADER_BYTES;
    let [width, height, depth, packing]: [u32; 4] = if is_old {
        [field(18, 2)?, field(20, 2)?, field(24, 2)?, PLAIN]
    } else {
        [field(18, 4)?, field(22, 4)?, field(28, 2)?, field(30, 4)?]
    };
    let size = Size::new(width as i32, (height as i32).saturating_abs());
    let fits = |side: i32| -> bool { (1..=MAX_SIDE).contains(&side) };
    if !fits(size.width) || !fits(size.height) || (size.width * size.height) as u64 > max_pixels {
        return Err(format!("at {}x{}, it is empty or too large", size.width, size.height));
    }
    let data: &[u8] = file.get(field(10, 4)? as usize..).ok_or(CUT_SHORT)?;
    let values: Vec<u32> = match (packing, depth) {
        (PLAIN, 1 | 2 | 4 | 8 | 16 | 24 | 32) | (MASKS, 16 | 32) => rows(data, size, depth)?,
        (RUNS_OF_8, 8) | (RUNS_OF_4, 4) => runs(data, size, depth),
        _ => return Err(format!("it has {depth} bits a pixel and compression {packing}")),
    };
    let masks: [u32; 3] = match (packing, depth) {
        (MASKS, _) => [field(54, 4)?, field(58, 4)?, field(62, 4)?],
        (_, 16) => [0x7C00, 0x03E0, 0x001F],
        _ => [0xFF_0000, 0xFF00, 0xFF],
    };
    let entry_bytes: usize = if is_old { 3 } else { 4 };
    let texel = |&value: &u32| -> Texel {
        let color: Color = if depth <= 8 {
            let place: usize = FILE_HEADER_BYTES + header_bytes + entry_bytes * value as usize;
            Color::hex(field(place, 3).unwrap_or_default())
        } else {
            let [red, green, blue] = masks.map(|mask| channel(value, mask));
            Color::rgb(red, green, blue)
        };
        Texel { color, opacity: u8::MAX }
    };
    let mut rows: Vec<&[u32]> = values.chunks(size.width as usize).collect();
    if height as i32 > 0 {
        rows.reverse();
    }
    Ok(Decoded { size, pixels: rows.into_iter().flatten().map(texel).collect() })
}

/// The bits under `mask`, stretched to eight.
pub fn channel(value: u32, mask: u32) -> u8 {
    (u64::from(value & mask) * 255 / u64::from(mask.max(1))) as u8
}

fn rows(data: &[u8], size: Size, depth: u32) -> Result<Vec<u32>, String> {
    let depth = depth as usize;
    let pitch: usize = (size.width as usize * depth).div_ceil(32) * 4;
    let value = |x: usize, y: usize| -> Result<u32, String> {
        let bits: u32 = number(data, y * pitch + x * depth / 8, depth.div_ceil(8))?;
        Ok(if depth < 8 { u32::from((bits as u8) << (x * depth % 8) >> (8 - depth)) } else { bits })
    };
    let places = (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y)));
    places.map(|(x, y)| value(x as usize, y as usize)).collect()
}

/// Pixels that the runs leave out have the palette's first colour.
fn runs(mut data: &[u8], size: Size, depth: u32) -> Vec<u32> {
    let (width, height): (usize, usize) = (size.width as usize, size.height as usize);
    let mut values: Vec<u32> = vec![0; width * height];
    let (mut x, mut y): (usize, usize) = (0, 0);
    let per_byte: usize = 8 / depth as usize;
    while let [count, value, rest @ ..] = data
        && y < height
    {
        let (count, bytes, skipped): (u8, &[u8], usize) = match (count, value, rest) {
            (1.., ..) => (*count, std::slice::from_ref(value), 0),
            (0, 0, _) => {
                (x, y) = (0, y + 1);
                (0, &[], 0)
            }
            (0, 2, [right, up, ..]) => {
                (x, y) = ((x + usize::from(*right)).min(width), y + usize::from(*up));
                (0, &[], 2)
            }
            (0, 1 | 2, _) => break,
            (0, 3.., _) => (*value, rest, usize::from(*value).div_ceil(2 * per_byte) * 2),
        };
        let shown: usize = usize::from(count).min(width - x);
        for step in 0..shown {
            let byte: u8 = bytes.get(step / per_byte % bytes.len().max(1)).copied().unwrap_or(0);
            let nibble: u8 = if step % 2 == 0 { byte >> 4 } else { byte & 0xF };
            values[y * width + x + step] = if depth == 8 { byte } else { nibble }.into();
        }
        x += shown;
        data = rest.get(skipped..).unwrap_or_default();
    }
    values
}
