//! The running totals of a handset.

use std::collections::VecDeque;
use std::time::Duration;

use crate::cause::Cause;
use crate::happening::{EventRecord, Fault, Happening, LogLine};
use crate::meter::Cycles;

/// How a run went, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing went wrong.
    #[default]
    Ok,
    /// An event cost more than the budget.
    Overrun,
    /// The watchdog stopped a module.
    Watchdog,
    /// A module was unloaded for another fault.
    Crash,
}

impl Outcome {
    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["ok", "overrun", "watchdog", "crash"][self as usize]
    }
}

/// What has happened since power-on. Its size does not grow with time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many events were handled.
    pub events: u64,
    /// How many frames were shown.
    pub frames: u64,
    /// A digest of every frame shown, in order.
    pub frames_hash: u64,
    /// The cost of all metered events.
    pub total_cycles: Cycles,
    /// How many events cost more than the budget.
    pub overruns: u64,
    /// The first of the costliest events.
    pub worst_event: Option<EventRecord>,
    /// The longest that an event waited for the CPU.
    pub worst_latency: Duration,
    /// The most memory that one module has had.
    pub peak_memory_bytes: u64,
    /// The first fault.
    pub fault: Option<Fault>,
    /// The last 1,000 log lines, oldest first.
    pub log: VecDeque<LogLine>,
    /// The first 100 [warnings](Happening::Warning).
    pub warnings: Vec<LogLine>,
}

impl Report {
    pub(crate) const MAX_LOG_LINES: usize = 1000;
    pub(crate) const MAX_WARNINGS: usize = 100;

    /// The first fault decides it, and without one, any overrun.
    pub fn outcome(&self) -> Outcome {
        match &self.fault {
            Some(Fault { cause: Cause::Watchdog, .. }) => Outcome::Watchdog,
            Some(_) => Outcome::Crash,
            None if self.overruns > 0 => Outcome::Overrun,
            None => Outcome::Ok,
        }
    }

    /// Counts one more happening. A handset does this for its own report; use it to keep a second
    /// one, such as on another thread.
    pub fn add(&mut self, happening: &Happening, budget: Cycles) {
        match happening {
            Happening::Event(record) => self.add_event(record, budget),
            Happening::Frame(frame) => {
                self.frames += 1;
                self.frames_hash = xxhash_rust::xxh3::xxh3_64_with_seed(
                    &frame.digest.to_le_bytes(),
                    self.frames_hash,
                );
            }
            Happening::Log(line) => {
                if self.log.len() == Self::MAX_LOG_LINES {
                    self.log.pop_front();
                }
                self.log.push_back(line.clone());
            }
            Happening::Fault(fault) => {
                self.fault.get_or_insert_with(|| fault.clone());
            }
            Happening::Warning(line) => self.warnings.push(line.clone()),
            Happening::Sound(_)
            | Happening::Vibration(_)
            | Happening::Refusal(_)
            | Happening::Calls(_) => {}
        }
    }

    fn add_event(&mut self, record: &EventRecord, budget: Cycles) {
        self.events += 1;
        self.worst_latency = self.worst_latency.max(record.latency);
        let Some(cycles) = record.cycles() else { return };
        self.total_cycles.0 += cycles.0;
        self.overruns += u64::from(cycles > budget);
        if Some(cycles) > self.worst_event.as_ref().and_then(EventRecord::cycles) {
            self.worst_event = Some(record.clone());
        }
    }
}
