//! What a running handset tells its caller.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use aee_sdk::{ClassId, Event, Millis};

use crate::audio::SoundCommand;
use crate::cause::Cause;
use crate::meter::{Cost, Cycles};

/// One thing that the handset did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Happening {
    /// An applet was handed an event. What it did meanwhile comes before this.
    Event(EventRecord),
    /// An applet showed a frame.
    Frame(FrameRecord),
    /// An applet wrote to the log.
    Log(LogLine),
    /// A change to what is heard, for a [`Mixer`](crate::Mixer).
    Sound(SoundCommand),
    /// The handset vibrates for this long from now. Zero stops it.
    Vibration(Millis),
    /// A module was unloaded for a fault.
    Fault(Fault),
    /// Something that an applet asked for was dropped. Each warning comes once for each package.
    Warning(LogLine),
    /// An applet was not launched, because of its package's terms.
    Refusal(Refusal),
    /// A BREW module called one of BREW's functions.
    Calls(CallRecord),
}

/// Calls of one function in one event. After an event's first 200 of these, their order is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CallRecord {
    /// When the event was due.
    pub at: Millis,
    /// Such as `IShell::SetTimer`.
    pub name: String,
    /// How many came one after another.
    pub count: u32,
    /// What they cost, apart from any of the module's code that they called.
    pub cycles: Cycles,
}

/// Why a package with terms may not be launched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{package} did not start. {cause} {link}")]
#[non_exhaustive]
pub struct Refusal {
    /// The package's name.
    pub package: Arc<str>,
    /// In the handset's language.
    pub cause: String,
    /// Where a licence is sold.
    pub link: String,
}

/// One event, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EventRecord {
    /// How many events came before it.
    pub number: u64,
    /// The name of the applet that received it.
    pub applet: Arc<str>,
    /// The event.
    pub event: Event,
    /// When it was due.
    pub at: Millis,
    /// How long it waited for the CPU to finish earlier events.
    pub latency: Duration,
    /// Its cycles. Only a sandboxed applet is metered.
    pub cost: Option<Cost>,
    /// The applet's answer.
    pub handled: bool,
}

impl EventRecord {
    /// Its total cost, if it was metered.
    pub fn cycles(&self) -> Option<Cycles> {
        self.cost.as_ref().map(Cost::total)
    }
}

/// One update of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameRecord {
    /// When it was shown.
    pub at: Millis,
    /// The applet that showed it.
    pub applet: ClassId,
    /// A hash of its pixels.
    pub digest: u64,
}

/// One line of an applet's log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogLine {
    /// When it was written.
    pub at: Millis,
    /// The name of the applet that was running.
    pub applet: Arc<str>,
    /// How serious it is.
    pub level: log::Level,
    /// The text as written, which may hold control characters.
    pub text: String,
}

/// A module's end, and the event that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The name of the module's package.
    pub module: Arc<str>,
    /// The event being handled.
    pub event: Event,
    /// That event's [number](EventRecord::number).
    pub event_number: u64,
    /// When that event was due.
    pub at: Millis,
    /// What went wrong.
    pub cause: Cause,
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{} was unloaded in {} at {}: {}",
            self.module,
            self.event.name(),
            self.at,
            self.cause
        )
    }
}
