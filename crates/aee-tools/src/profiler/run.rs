//! A profile of a run, and the forms in which it is shown.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::num::ParseIntError;
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aee_runtime::{Cycles, EventRecord, Handset, Happening, Package, Probe};
use aee_session::Replay;
use anyhow::{Context, Result, ensure};

use super::instrument::{Functions, Marker, Marks, instrument};
use super::tally::{Frame, Stack, Tally};

const TABLE_ROWS: usize = 15;

/// The event to profile.
#[derive(Clone, Copy)]
pub enum Choice {
    /// The costliest.
    Worst,
    /// The one that has this many before it.
    Number(u64),
}

impl FromStr for Choice {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        if text.eq_ignore_ascii_case("worst") {
            Ok(Self::Worst)
        } else {
            text.parse().map(Self::Number)
        }
    }
}

/// What is followed.
pub(crate) struct Scope<'a> {
    /// Without a number, every event.
    pub event: Option<u64>,
    /// The names of packages whose modules load.
    pub modules: &'a [&'a str],
    /// Whether no other module runs in those events.
    pub is_whole: bool,
}

struct Listener {
    event: Option<u64>,
    module: usize,
    functions: Arc<Functions>,
    tally: Arc<Mutex<Tally>>,
}

fn lock(tally: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    tally.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Probe for Listener {
    fn pass(&self, event: u64, marker: u32, fuel: Cycles) {
        // The runtime gives the last number to work that belongs to no event.
        if self.event.map_or(event != u64::MAX, |wanted| wanted == event) {
            lock(&self.tally).pass(
                event,
                self.module,
                &self.functions,
                Marker::from_word(marker),
                fuel,
            );
        }
    }
}

fn new_events(handset: &Handset) -> impl Iterator<Item = &EventRecord> {
    handset.happenings().iter().filter_map(|happening| match happening {
        Happening::Event(record) => Some(record),
        _ => None,
    })
}

/// Cycles by call stack.
pub struct CallProfile {
    subject: String,
    tally: Tally,
    modules: Vec<(String, Arc<Functions>)>,
}

impl CallProfile {
    /// Profiles a whole run, or one of its events. The figures add up to its real cycles.
    pub fn of(replay: &Replay, choice: Option<Choice>) -> Result<Self> {
        let mut numbered: Option<EventRecord> = None;
        let is_chosen = |record: &&EventRecord| matches!(choice, Some(Choice::Number(number)) if number == record.number);
        // The report's own counts go on from those of a state.
        let (mut events, mut cycles): (u64, Cycles) = (0, Cycles(0));
        let session = replay.run(|handset: &Handset| {
            for record in new_events(handset) {
                events += 1;
                cycles.0 += record.cycles().unwrap_or_default().0;
            }
            numbered = numbered.take().or_else(|| new_events(handset).find(is_chosen).cloned());
        })?;
        let report: aee_runtime::Report = session.handset().report().clone();
        let has_run = |package: &&Package| {
            package.binary().is_some() && session.handset().has_ever_loaded(package)
        };
        ensure!(
            replay.config.packages.iter().filter(has_run).all(|package| package.arm().is_none()),
            "a BREW module ran, and its functions cannot be profiled"
        );
        let modules: Vec<&str> = replay
            .config
            .packages
            .iter()
            .filter(has_run)
            .map(|package| package.manifest().name.as_str())
            .collect();
        drop(session);
        ensure!(
            report.worst_event.is_some(),
            "no sandboxed applet ran, so there are no cycles to profile"
        );
        let event: Option<EventRecord> = match choice {
            None => None,
            Some(Choice::Worst) => report.worst_event,
            Some(Choice::Number(number)) => Some(numbered.with_context(|| {
                format!(
                    "there is no event {number}: the run has {}, numbered from 0",
                    report.events
                )
            })?),
        };
        let (total, subject): (Cycles, String) = match &event {
            None => (cycles, format!("{events} events")),
            Some(EventRecord { number, event, applet, at, cost, .. }) => (
                cost.with_context(|| {
                    format!("event {number} went to {applet}, which is not metered")
                })?
                .total(),
                format!("Event {number}, {} in {applet} at {at},", event.name()),
            ),
        };
        let replay: Replay =
            event.as_ref().map_or_else(|| replay.clone(), |record| replay.until(record.at));
        let scope =
            Scope { event: event.map(|record| record.number), modules: &modules, is_whole: true };
        let mut profile: Self = Self::follow(replay, &scope)?;
        profile.tally.fit_to(total);
        Ok(Self { subject: format!("{subject} cost {total} cycles"), ..profile })
    }

    pub(crate) fn follow(mut replay: Replay, scope: &Scope<'_>) -> Result<Self> {
        ensure!(replay.loads.is_empty(), "the run loaded a state or a package on its way");
        let tally: Arc<Mutex<Tally>> = Arc::default();
        let mut modules: Vec<(String, Arc<Functions>)> = Vec::new();
        for package in &mut replay.config.packages {
            let name: String = package.manifest().name.clone();
            let Some(wasm) = package.wasm().filter(|_| scope.modules.contains(&&*name)) else {
                continue;
            };
            let (marked, functions): (Vec<u8>, Functions) = instrument(wasm, Marks::All)?;
            let functions = Arc::new(functions);
            let listener = Listener {
                event: scope.event,
                module: modules.len(),
                functions: functions.clone(),
                tally: tally.clone(),
            };
            *package = package.with_probe(marked, Arc::new(listener));
            modules.push((name, functions));
        }
        let watchdog: Cycles = replay.config.setup.profile.watchdog();
        replay.run(|handset: &Handset| {
            for record in new_events(handset) {
                let spent: Option<Cycles> =
                    record.cycles().filter(|&spent| scope.is_whole || spent == watchdog);
                lock(&tally).end(record.number, spent.map(|spent| Cycles(watchdog.0 - spent.0)));
            }
        })?;
        let tally: Tally = std::mem::take(&mut *lock(&tally));
        Ok(Self { subject: String::new(), tally, modules })
    }

    fn name(&self, frame: Frame) -> String {
        self.modules[frame.module].1.name(frame.function)
    }

    /// A stack's frames, innermost first.
    fn frames<'a>(&'a self, stack: &'a Stack) -> impl Iterator<Item = Frame> + 'a {
        std::iter::successors(Some(stack), |stack| Some(&self.tally.stacks[stack.caller?]))
            .map(|stack| stack.frame)
    }

    /// Each frame's own cycles, most first.
    fn hottest(&self, is_wanted: impl Fn(&Stack) -> bool) -> Vec<(Frame, u64)> {
        let mut cycles: BTreeMap<Frame, u64> = BTreeMap::new();
        for stack in self.tally.stacks.iter().filter(|stack| is_wanted(stack)) {
            *cycles.entry(stack.frame).or_default() += stack.cycles;
        }
        let mut cycles: Vec<(Frame, u64)> = cycles.into_iter().collect();
        cycles.sort_by_key(|(_, cycles)| std::cmp::Reverse(*cycles));
        cycles
    }

    /// The modules' own functions, each with its own cycles, most first.
    pub(crate) fn hottest_functions(&self) -> Vec<(String, u64)> {
        let hottest = self.hottest(|stack| !stack.is_host_call).into_iter();
        hottest.map(|(frame, cycles)| (self.name(frame), cycles)).collect()
    }

    /// The functions that were running last, innermost first.
    pub(crate) fn last_calls(&self) -> Vec<String> {
        let frames = self.tally.calls.iter().rev().map(|(frame, _)| *frame);
        let own = frames.filter(|frame| !self.modules[frame.module].1.is_host_call(frame.function));
        own.map(|frame| self.name(frame)).collect()
    }

    /// A line for each stack, as flame-graph tools read it: `package;outer;inner 1234`.
    pub fn folded(&self) -> String {
        let mut text = String::new();
        for stack in self.tally.stacks.iter().filter(|stack| stack.cycles > 0) {
            let frames: Vec<Frame> = self.frames(stack).collect();
            text += &self.modules[frames[frames.len() - 1].module].0;
            // Rust's array types have semicolons.
            frames
                .iter()
                .rev()
                .for_each(|&frame| _ = write!(text, ";{}", self.name(frame).replace(';', ",")));
            _ = writeln!(text, " {}", stack.cycles);
        }
        text
    }

    /// The hottest functions and host calls, for a terminal.
    pub fn table(&self) -> String {
        let total: u64 = self.tally.stacks.iter().map(|stack| stack.cycles).sum::<u64>().max(1);
        let percent = |cycles: u64| -> f64 { 100.0 * cycles as f64 / total as f64 };
        let mut text: String = format!("{}. Host calls are in brackets.\n", self.subject);
        _ = writeln!(text, "{:>15} {:>6} {:>13}  function", "own cycles", "own", "with callees");
        for (frame, own) in self.hottest(|stack| stack.cycles > 0).into_iter().take(TABLE_ROWS) {
            let beneath = self
                .tally
                .stacks
                .iter()
                .filter(|stack| self.frames(stack).any(|other| other == frame));
            let all: f64 = percent(beneath.map(|stack| stack.cycles).sum());
            _ = writeln!(
                text,
                "{:>15} {:>5.1}% {all:>12.1}%  {:.120}",
                Cycles(own),
                percent(own),
                self.name(frame)
            );
        }
        text
    }
}
