//! Ends the process when a native applet's handler never returns. Nothing less can stop one.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use aee_runtime::{Heartbeat, RunningHandler};

const BEAT: Duration = Duration::from_millis(250);
/// Counting beats, not reading the clock, forgives a machine that was asleep.
const BEATS_OF_PATIENCE: u32 = 20;

/// Watches until it is dropped.
pub struct Monitor {
    _alive: Sender<()>,
}

impl Monitor {
    /// `last_words` runs on the monitor's thread, just before the process ends.
    pub fn start(heartbeat: Heartbeat, last_words: impl FnOnce() + Send + 'static) -> Self {
        let (alive, dropped) = mpsc::channel::<()>();
        std::thread::spawn(move || {
            let mut watched: Option<RunningHandler> = None;
            let mut beats: u32 = 0;
            while dropped.recv_timeout(BEAT) == Err(RecvTimeoutError::Timeout) {
                let running: Option<RunningHandler> = heartbeat.running();
                beats = if running == watched { beats + 1 } else { 0 };
                watched = running;
                if let Some(handler) = watched.as_ref().filter(|_| beats >= BEATS_OF_PATIENCE) {
                    log::error!(
                        "{} has not returned from {} in {} s, and no watchdog can stop native \
                         code.\n--sandbox unloads it and names the function; --no-monitor lets a \
                         debugger take its time.",
                        handler.applet,
                        handler.event.name(),
                        (BEAT * BEATS_OF_PATIENCE).as_secs(),
                    );
                    last_words();
                    std::process::exit(1);
                }
            }
        });
        Self { _alive: alive }
    }
}
