//! Says why an event failed or cost too much, and how to see it again.

use std::path::PathBuf;

use aee_formats::text::printable;
use aee_runtime::{Cause, Cost, Cycles, EventRecord, Fault, Report};
use aee_sdk::Millis;
use aee_session::{Recording, Replay};
use anyhow::Result;

use crate::profiler::{self, Hotspots};
use crate::{disk, recordings};

const SHOWN_FUNCTIONS: usize = 6;

/// Explains the run's fault, or without one its worst overrun.
pub fn failure(replay: &Replay, report: &Report) -> Option<String> {
    let budget: Cycles = replay.config.setup.profile.budget();
    match (&report.fault, &report.worst_event) {
        (Some(found), _) => Some(fault(replay, found)),
        (None, Some(worst)) if report.overruns > 0 => Some(format!(
            "{} of {} events overran. The worst: {}",
            report.overruns,
            report.events,
            costly_event(replay, worst, budget)
        )),
        _ => None,
    }
}

/// Explains an event that cost more than `limit`.
pub fn costly_event(replay: &Replay, record: &EventRecord, limit: Cycles) -> String {
    let cost: Cost = record.cost.unwrap_or_default();
    let share = |cycles: Cycles| -> u64 { 100 * cycles.0 / cost.total().0.max(1) };
    let mut lines: Vec<String> = vec![format!(
        "{} in {} at {} cost {} cycles, against a limit of {limit}.",
        record.event.name(),
        record.applet,
        record.at,
        cost.total(),
    )];
    let services = cost.services().map(|(service, cycles)| (service.name(), cycles));
    for (part, cycles) in [("guest code", cost.guest())].into_iter().chain(services) {
        lines.push(format!("  {cycles:>13} {:>3}%  {part}", share(cycles)));
    }
    lines.extend(with_hotspots(
        profiler::profile(replay, &record.applet, record.number, record.at, false),
        hottest,
    ));
    lines.join("\n")
}

/// Explains a fault, with the functions that were running.
pub fn fault(replay: &Replay, fault: &Fault) -> String {
    let was_stopped: bool = fault.cause == Cause::Watchdog;
    let profile =
        || profiler::profile(replay, &fault.module, fault.event_number, fault.at, was_stopped);
    let details: Vec<String> = match fault.cause {
        // Its message has the place already.
        Cause::Panic(_) => Vec::new(),
        Cause::Watchdog => with_hotspots(profile(), hottest),
        _ => with_hotspots(profile(), innermost),
    };
    [fault.to_string()].into_iter().chain(details).collect::<Vec<String>>().join("\n")
}

fn with_hotspots(
    profile: Result<Option<Hotspots>>,
    describe: fn(&Hotspots) -> Vec<String>,
) -> Vec<String> {
    match profile {
        Ok(hotspots) => hotspots.as_ref().map(describe).unwrap_or_default(),
        Err(error) => {
            vec![format!("The module could not be profiled: {}", printable(&format!("{error:#}")))]
        }
    }
}

fn hottest(hotspots: &Hotspots) -> Vec<String> {
    let total: u64 = hotspots.functions.iter().map(|(_, fuel)| fuel).sum::<u64>().max(1);
    let shares =
        hotspots.functions.iter().map(|(name, fuel)| (name, (100 * fuel + total / 2) / total));
    let rows = shares
        .take(SHOWN_FUNCTIONS)
        .filter(|(_, share)| *share > 0)
        .map(|(name, share)| format!("  {share:>3}%  {:.200}", printable(name)));
    ["Hottest functions, by share of guest code:".into()].into_iter().chain(rows).collect()
}

fn innermost(hotspots: &Hotspots) -> Vec<String> {
    let mut calls: Vec<&String> = hotspots.last.iter().collect();
    calls.dedup();
    // The standard library's frames on the way to an abort say nothing of who asked.
    let is_plumbing = |name: &str| {
        ["std::", "core::", "alloc::", "__rust"]
            .iter()
            .any(|start| name.trim_start_matches('<').starts_with(start))
    };
    let first: usize = calls.iter().position(|name| !is_plumbing(name)).unwrap_or(0);
    let row = |(depth, name): (usize, &&String)| {
        format!("  {} {:.200}", if depth == 0 { "in" } else { "called from" }, printable(name))
    };
    calls[first..].iter().take(SHOWN_FUNCTIONS).enumerate().map(row).collect()
}

/// Saves the run as far as `end` in the temporary folder, and gives the command that repeats it.
pub fn reproduction(replay: &Replay, end: Millis) -> String {
    let save = || -> Result<PathBuf> {
        let recording: Recording = replay.until(end).record()?;
        let path: PathBuf =
            tempfile::Builder::new().prefix("aee-").suffix(".aeerec").tempfile()?.keep()?.1;
        recordings::write(&path, recording)?;
        Ok(path)
    };
    match save() {
        Ok(path) => format!("Repeat it with: aee replay {}", disk::quoted(&path)),
        Err(error) => format!("No recording could be saved: {error:#}"),
    }
}
