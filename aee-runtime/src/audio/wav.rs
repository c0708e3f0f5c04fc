//! WAV files, as one channel of 16 bits.

use std::io::Read;
use std::ops::RangeInclusive;

use hound::{SampleFormat, WavReader, WavSpec};

const RATES: RangeInclusive<u32> = 1000..=192_000;

/// Integers, floats, and the extensible form of either.
const UNCOMPRESSED: [u16; 3] = [1, 3, 0xFFFE];
/// A program that writes to a pipe cannot know the length, and gives at least this.
const UNKNOWN_LENGTH: u32 = 0x7FFF_0000;

/// The parser knows nothing of the byte that pads a chunk of odd length, so it is given only two.
fn chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Result<&'a [u8], &'static str> {
    let mut rest: &[u8] = file.get(12..).unwrap_or_default();
    while let Some((&[ref kind @ .., a, b, c, d], after)) = rest.split_first_chunk::<8>() {
        let length: u32 = u32::from_le_bytes([a, b, c, d]);
        let length: usize = if length >= UNKNOWN_LENGTH { after.len() } else { length as usize };
        match after.get(..length) {
            Some(body) if kind == name => return Ok(body),
            _ => rest = after.get(length + length % 2..).unwrap_or_default(),
        }
    }
    Err("this WAV is cut short")
}

/// Answers the levels, and how many make a second.
pub(super) fn decode(file: &[u8]) -> Result<(Vec<i16>, u32), String> {
    let explain = |error: hound::Error| -> String { format!("this WAV cannot be read: {error}") };
    let (format, data): (&[u8], &[u8]) = (chunk(file, b"fmt ")?, chunk(file, b"data")?);
    let number = |at: usize| {
        format.get(at..).and_then(<[u8]>::first_chunk).map(|bytes| u16::from_le_bytes(*bytes))
    };
    if !number(0).is_some_and(|coding| UNCOMPRESSED.contains(&coding)) {
        return Err("this WAV is compressed, as with ADPCM or mu-law; save it as PCM".into());
    }
    let frame_bytes: usize = number(12).unwrap_or(1).max(1).into();
    let data: &[u8] = &data[..data.len() - data.len() % frame_bytes];
    let length = |bytes: &[u8]| -> [u8; 4] { (bytes.len() as u32).to_le_bytes() };
    let header: Vec<u8> =
        [b"RIFF\0\0\0\0WAVEfmt ", &length(format)[..], format, b"data", &length(data)].concat();
    let reader = WavReader::new(header.as_slice().chain(data)).map_err(explain)?;
    let WavSpec { channels, sample_rate: rate, bits_per_sample: bits, sample_format } =
        reader.spec();
    if !RATES.contains(&rate) {
        return Err(format!(
            "this WAV has {rate} samples a second, and must have 1,000 to 192,000"
        ));
    }
    let levels: hound::Result<Vec<i16>> = match sample_format {
        SampleFormat::Float => {
            reader.into_samples::<f32>().map(|level| Ok((level? * 32_768.0) as i16)).collect()
        }
        SampleFormat::Int => reader
            .into_samples::<i32>()
            .map(|level| Ok(((i64::from(level?) << 16) >> bits) as i16))
            .collect(),
    };
    let levels: Vec<i16> = levels.map_err(explain)?;
    let mean = |frame: &[i16]| -> i16 {
        (frame.iter().copied().map(i32::from).sum::<i32>() / i32::from(channels)) as i16
    };
    Ok((levels.chunks_exact(channels.into()).map(mean).collect(), rate))
}
