//! What an event costs.

use std::fmt;

use aee_sdk::abi::Call;

use crate::cause::Cause;

/// A cost, in cycles of the handset's CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cycles(pub u64);

impl fmt::Display for Cycles {
    /// Writes the number with commas between thousands.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&thousands::Separable::separate_with_commas(&self.0))
    }
}

/// A group of host calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Service {
    /// Time, randomness, arguments, the log and starting applets.
    Shell,
    /// Timers, jobs and posted events.
    Timers,
    /// Shapes, text, bitmaps and screen updates.
    Display,
    /// Files and preferences.
    Files,
    /// Sound and vibration.
    Sound,
    /// Making and calling other modules' objects, apart from their own code.
    Classes,
}

impl Service {
    const ALL: [Self; 6] =
        [Self::Shell, Self::Timers, Self::Display, Self::Files, Self::Sound, Self::Classes];

    pub(crate) fn of(call: Call) -> Self {
        match call {
            Call::Shell(_) => Self::Shell,
            Call::Timers(_) => Self::Timers,
            Call::Drawing(_) | Call::Pixels(_) | Call::Display(_) => Self::Display,
            Call::Files(_) => Self::Files,
            Call::Sound(_) => Self::Sound,
            Call::Classes(_) => Self::Classes,
        }
    }

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["shell", "timers", "display", "files", "sound", "classes"][self as usize]
    }
}

/// One event's cycles, and where they went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    total: Cycles,
    by_service: [Cycles; Service::ALL.len()],
}

impl Cost {
    /// All of it.
    pub fn total(&self) -> Cycles {
        self.total
    }

    /// The part spent in the module's own code.
    pub fn guest(&self) -> Cycles {
        Cycles(self.total.0 - self.by_service.iter().map(|cycles| cycles.0).sum::<u64>())
    }

    /// The part spent in each service that the event used.
    pub fn services(&self) -> impl Iterator<Item = (Service, Cycles)> + use<> {
        Service::ALL.into_iter().zip(self.by_service).filter(|(_, cycles)| cycles.0 > 0)
    }
}

/// Counts one event's cycles down from the watchdog's limit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Meter {
    limit: Cycles,
    /// Shared with the engine, as its fuel.
    pub remaining: Cycles,
    by_service: [Cycles; Service::ALL.len()],
}

impl Meter {
    pub(crate) fn new(limit: Cycles) -> Self {
        Self { limit, remaining: limit, ..Self::default() }
    }

    pub(crate) fn charge(&mut self, service: Service, price: Cycles) -> Result<(), Cause> {
        let paid: Cycles = price.min(self.remaining);
        self.remaining.0 -= paid.0;
        self.by_service[service as usize].0 += paid.0;
        if paid < price { Err(Cause::Watchdog) } else { Ok(()) }
    }

    pub(crate) fn cost(&self) -> Cost {
        Cost { total: Cycles(self.limit.0 - self.remaining.0), by_service: self.by_service }
    }
}
