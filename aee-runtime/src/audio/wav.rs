//! WAV files, as one channel of 16 bits.

use std::ops::RangeInclusive;

use hound::{SampleFormat, WavReader, WavSpec};

const RATES: RangeInclusive<u32> = 1000..=192_000;

/// Answers the levels, and how many make a second.
pub(super) fn decode(file: &[u8]) -> Result<(Vec<i16>, u32), String> {
    let explain = |error: hound::Error| -> String {
        match error {
            hound::Error::Unsupported => {
                "this WAV is compressed, as with ADPCM or mu-law; save it as PCM".into()
            }
            hound::Error::IoError(_) => "this WAV is cut short".into(),
            error => format!("this WAV cannot be read: {error}"),
        }
    };
    let reader: WavReader<&[u8]> = WavReader::new(file).map_err(explain)?;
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
