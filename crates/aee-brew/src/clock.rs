//! A module's own clock.
//!
//! The handset's stands still during an event. BREW programs wait in loops and time their own work,
//! so theirs also moves with their cycles and their sleep, and their timers go by it.

use aee_sdk::abi::{self, Host};

/// All times are in milliseconds.
pub(crate) struct Clock {
    /// The handset's time for this event.
    pub due: u64,
    /// The module's time when the event began.
    pub began: u64,
    pub slept: u64,
    first_fuel: u64,
}

impl Clock {
    pub(crate) fn start(host: &mut dyn Host, busy_until: u64) -> Self {
        let due: u64 = abi::shell_on(host).now().0;
        Self { due, began: due.max(busy_until), slept: 0, first_fuel: host.fuel() }
    }

    pub(crate) fn now(&self, host: &dyn Host) -> u64 {
        let worked: u64 = (self.first_fuel - host.fuel()) / host.cycles_a_milli().max(1);
        self.began + worked + self.slept
    }
}
