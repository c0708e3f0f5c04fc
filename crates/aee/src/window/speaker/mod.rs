//! The sound device. It is opened at the first sound, and again whenever it has stopped asking for
//! samples. Without one all stays quiet.

#[cfg(all(feature = "sound", not(windows)))]
#[path = "miniaudio.rs"]
mod backend;
#[cfg(all(feature = "sound", windows))]
#[path = "wasapi.rs"]
mod backend;
#[cfg(not(feature = "sound"))]
mod backend {
    pub(super) fn open(_: impl FnMut(&mut [i16])) -> anyhow::Result<()> {
        anyhow::bail!("aee was built without its `sound` feature")
    }
}
mod buffer;

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use buffer::JitterBuffer;

/// A device that has been silent for this long is given up.
const PATIENCE: Duration = Duration::from_secs(2);
/// A sound server that has died never answers, so a device is waited for no longer than this.
const CLOSING_TIME: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) struct Speaker {
    device: Option<Device>,
}

/// A thread that opens the device and holds it open, since either can block.
struct Device {
    shared: Arc<Mutex<Shared>>,
    keep_open: Sender<()>,
    has_closed: Receiver<()>,
}

#[derive(Default)]
struct Shared {
    buffer: JitterBuffer,
    /// When the device last asked for samples, or answered the attempt to open it.
    last_heard: Option<Instant>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Speaker {
    pub(super) fn play(&mut self, samples: &[i16]) {
        let is_audible: bool = samples.iter().any(|&sample| sample != 0);
        if is_audible && self.device.as_ref().is_none_or(Device::has_stalled) {
            self.device = Some(Device::open());
        }
        if let Some(device) = &self.device {
            lock(&device.shared).buffer.push(samples);
        }
    }
}

impl Drop for Speaker {
    /// The process should not exit under a running callback.
    fn drop(&mut self) {
        if let Some(Device { keep_open, has_closed, .. }) = self.device.take() {
            drop(keep_open);
            has_closed.recv_timeout(CLOSING_TIME).ok();
        }
    }
}

impl Device {
    fn open() -> Self {
        let shared: Arc<Mutex<Shared>> = Arc::default();
        let (keep_open, is_unwanted) = mpsc::channel::<()>();
        let (still_open, has_closed) = mpsc::channel::<()>();
        let [for_thread, for_callback] = [shared.clone(), shared.clone()];
        let fill = move |samples: &mut [i16]| {
            let mut shared: MutexGuard<'_, Shared> = lock(&for_callback);
            shared.last_heard = Some(Instant::now());
            shared.buffer.pop(samples);
        };
        std::thread::spawn(move || {
            let opened = backend::open(fill);
            lock(&for_thread).last_heard = Some(Instant::now());
            match opened {
                Ok(_device) => is_unwanted.recv().unwrap_or_default(),
                Err(error) => log::debug!("there is no sound device: {error:#}"),
            }
            drop(still_open);
        });
        Self { shared, keep_open, has_closed }
    }

    /// One that is still opening is waited for, so that stuck threads do not pile up.
    fn has_stalled(&self) -> bool {
        lock(&self.shared).last_heard.is_some_and(|heard| heard.elapsed() > PATIENCE)
    }
}
