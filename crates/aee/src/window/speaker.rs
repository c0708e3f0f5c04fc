//! The real sound device. It is opened at the first sound, and without one all stays quiet.

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use aee_runtime::{Mixer, SoundCommand};
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::{Context, ContextBuilder};
use maudio::device::Device;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

/// JACK complains on the terminal, and the null device only burns time.
const BACKENDS: [Backend; 8] = [
    Backend::Wasapi,
    Backend::DSound,
    Backend::CoreAudio,
    Backend::PulseAudio,
    Backend::Alsa,
    Backend::Sndio,
    Backend::Audio4,
    Backend::Oss,
];

#[derive(Default)]
struct Shared {
    mixer: Mixer,
    is_paused: bool,
}

#[derive(Default)]
pub(super) struct Speaker {
    shared: Arc<Mutex<Shared>>,
    /// The device's thread holds it open until this sender is dropped.
    device: Option<(Sender<()>, JoinHandle<()>)>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Speaker {
    pub(super) fn apply(&mut self, command: &SoundCommand) {
        lock(&self.shared).mixer.apply(command);
        if self.device.is_none() {
            let (keep_open, closed) = mpsc::channel::<()>();
            let shared: Arc<Mutex<Shared>> = self.shared.clone();
            // Opening can take a noticeable time, which the game should not wait for.
            let hold_open = move || match open_device(shared) {
                Ok(_device) => drop(closed.recv()),
                Err(error) => log::debug!("there is no sound device: {error}"),
            };
            self.device = Some((keep_open, std::thread::spawn(hold_open)));
        }
    }

    pub(super) fn adjust(&mut self, volume: u8, is_paused: bool) {
        let mut shared: MutexGuard<'_, Shared> = lock(&self.shared);
        shared.mixer.set_volume(volume);
        shared.is_paused = is_paused;
    }

    /// Forgets every applet's sounds.
    pub(super) fn reset(&mut self) {
        lock(&self.shared).mixer = Mixer::default();
    }
}

impl Drop for Speaker {
    /// The process must not exit under a running callback.
    fn drop(&mut self) {
        if let Some((keep_open, thread)) = self.device.take() {
            drop(keep_open);
            thread.join().ok();
        }
    }
}

fn open_device(shared: Arc<Mutex<Shared>>) -> maudio::MaResult<Device<i16>> {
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
        .with_callback(move |_, samples| match &mut *lock(&shared) {
            Shared { is_paused: true, .. } => samples.fill(0),
            Shared { mixer, .. } => mixer.render(samples),
        })?;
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
