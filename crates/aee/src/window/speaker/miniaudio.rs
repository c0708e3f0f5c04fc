//! Sound on Linux, macOS and the BSDs, through miniaudio.

use aee_runtime::Mixer;
use anyhow::Result;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder};
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// JACK complains on the terminal, and the null device only burns time.
const BACKENDS: [Backend; 6] = [
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
];

/// Plays what `fill` writes, until the result is dropped.
pub(super) fn open(mut fill: impl FnMut(&mut [i16]) + Send + 'static) -> Result<Device<i16>> {
    const _: () = assert!(Mixer::SAMPLE_RATE == 44_100);
    #[cfg(target_os = "linux")]
    silence_alsa();
    let context: Context = ContextBuilder::new().preferred_backends(BACKENDS).build()?;
    let mut device: Device<i16> = DeviceBuilder::playback()
        .i16()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .period_size_millis(15)
        .with_callback(move |_, samples| fill(samples))?;
    device.device_start()?;
    Ok(device)
}

/// Without a sound card ALSA prints dozens of lines, unless this thread gives it a handler.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn silence_alsa() {
    use std::ffi::{c_char, c_int, c_void};

    type Handler =
        extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
    extern "C" fn ignore(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: *mut c_void,
    ) {
    }

    // SAFETY: this is the system's own library, and the function has this type. The library stays
    // loaded, so that the handler is still set when the audio backend opens it.
    unsafe {
        if let Ok(alsa) =
            libloading::Library::new("libasound.so.2").map(std::mem::ManuallyDrop::new)
            && let Ok(set_handler) = alsa
                .get::<unsafe extern "C" fn(Handler) -> *const c_void>("snd_lib_error_set_local")
        {
            set_handler(ignore);
        }
    }
}
