//! The JSON of `--report`.

use std::path::Path;

use aee_runtime::{Cycles, Handset, ModuleKind, Outcome, Report};
use aee_sdk::Millis;
use aee_tools::disk;
use anyhow::Result;
use serde::Serialize;

/// A copy of the handset's totals that another thread can read.
#[derive(Default)]
pub(super) struct Summary {
    kind: &'static str,
    is_metered: bool,
    budget: Cycles,
    now: Millis,
    report: Report,
}

#[derive(Serialize)]
struct Json<'a> {
    module_kind: &'static str,
    outcome: &'static str,
    virtual_ms: u64,
    events: u64,
    frames: u64,
    frames_hash: String,
    budget_cycles: Option<u64>,
    total_cycles: Option<u64>,
    overruns: Option<u64>,
    worst_event: Option<WorstEvent>,
    worst_latency_us: Option<u64>,
    peak_memory_bytes: Option<u64>,
    fault: Option<String>,
    log: Vec<&'a str>,
}

#[derive(Serialize)]
struct WorstEvent {
    kind: &'static str,
    at_ms: u64,
    cycles: u64,
}

impl Summary {
    pub(super) fn new(kind: ModuleKind, budget: Cycles) -> Self {
        Self { kind: kind.name(), is_metered: kind.is_metered(), budget, ..Self::default() }
    }

    /// Only unmetered code can hang, so only its totals are needed before the end.
    pub(super) fn add(&mut self, handset: &Handset) {
        if !self.is_metered {
            self.now = handset.now();
            handset
                .happenings()
                .iter()
                .for_each(|happening| self.report.add(happening, self.budget));
        }
    }

    pub(super) fn finish(&mut self, handset: &Handset) -> &Self {
        self.now = handset.now();
        self.report = handset.report().clone();
        self
    }

    pub(super) fn write(&self, path: &Path, outcome: Option<Outcome>) -> Result<()> {
        let report: &Report = &self.report;
        let metered = |figure: u64| -> Option<u64> { self.is_metered.then_some(figure) };
        let worst_event: Option<WorstEvent> = report.worst_event.as_ref().and_then(|worst| {
            Some(WorstEvent {
                kind: worst.event.name(),
                at_ms: worst.at.0,
                cycles: metered(worst.cycles()?.0)?,
            })
        });
        let json = Json {
            module_kind: self.kind,
            outcome: outcome.unwrap_or(report.outcome()).name(),
            virtual_ms: self.now.0,
            events: report.events,
            frames: report.frames,
            frames_hash: format!("{:016x}", report.frames_hash),
            budget_cycles: metered(self.budget.0),
            total_cycles: metered(report.total_cycles.0),
            overruns: metered(report.overruns),
            worst_event,
            worst_latency_us: metered(report.worst_latency.as_micros() as u64),
            peak_memory_bytes: metered(report.peak_memory_bytes),
            fault: report.fault.as_ref().map(ToString::to_string),
            log: report.log.iter().map(|line| line.text.as_str()).collect(),
        };
        disk::write(path, (serde_json::to_string_pretty(&json)? + "\n").as_bytes())
    }
}
