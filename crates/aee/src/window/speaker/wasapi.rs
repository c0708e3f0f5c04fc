//! Sound on Windows, through cpal. maudio does not compile with the GNU toolchain there.

use aee_runtime::Mixer;
use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, Stream, StreamConfig};

/// Plays what `fill` writes, until the result is dropped.
pub(super) fn open(mut fill: impl FnMut(&mut [i16]) + Send + 'static) -> Result<Stream> {
    let device: Device = cpal::default_host().default_output_device().context("none is there")?;
    let config = StreamConfig {
        channels: 1,
        sample_rate: Mixer::SAMPLE_RATE,
        buffer_size: BufferSize::Default,
    };
    let stream: Stream = device.build_output_stream(
        config,
        move |samples: &mut [i16], _| fill(samples),
        |error| log::debug!("the sound device failed: {error}"),
        None,
    )?;
    stream.play()?;
    Ok(stream)
}
