//! A view of the running handler, for another thread.

use std::sync::{Arc, Mutex, PoisonError};

use aee_sdk::Event;

/// Shows which native or static handler is running. No watchdog can stop such code, so only
/// another thread can notice that it never returns.
#[derive(Clone, Debug, Default)]
pub struct Heartbeat(Arc<Mutex<Option<RunningHandler>>>);

/// One call of a native or static applet's handler.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RunningHandler {
    /// The applet's name.
    pub applet: Arc<str>,
    /// The event.
    pub event: Event,
    /// How many events came before it.
    pub event_number: u64,
}

impl Heartbeat {
    /// The handler that is running now.
    pub fn running(&self) -> Option<RunningHandler> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn set(&self, handler: Option<RunningHandler>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = handler;
    }
}
