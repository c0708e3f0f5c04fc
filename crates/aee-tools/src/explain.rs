//! Says why an event failed or cost too much, and how to see it again.

use std::path::PathBuf;

use aee_formats::text::printable;
use aee_runtime::{Cause, Cost, Cycles, EventRecord, Fault, Package, Report};
use aee_sdk::Millis;
use aee_session::{Recording, Replay};
use anyhow::Result;
use wasmparser::{Operator, Parser, Payload};

use crate::profiler::{CallProfile, Scope};
use crate::{disk, recordings};

const SHOWN_FUNCTIONS: usize = 6;
/// Within a few calls of the 4,096 that the runtime allows.
const NEARLY_MAX_DEPTH: usize = 4000;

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
    lines.extend(from_profile(replay, &record.applet, record.number, record.at, hottest));
    lines.join("\n")
}

/// Explains a fault, with the functions that were running.
pub fn fault(replay: &Replay, fault: &Fault) -> String {
    let Fault { module, event_number, at, .. } = fault;
    let details: Vec<String> = match fault.cause {
        // Its message has the place already.
        _ if is_brew(replay, module) => Vec::new(),
        Cause::Panic(_) => Vec::new(),
        Cause::Watchdog => from_profile(replay, module, *event_number, *at, hottest),
        Cause::StackOverflow => from_profile(replay, module, *event_number, *at, |profile| {
            let package =
                replay.config.packages.iter().find(|package| package.manifest().name == **module);
            let is_too_deep: bool = profile.last_calls().len() >= NEARLY_MAX_DEPTH;
            let size: Option<u32> = package.and_then(stack_bytes).filter(|_| !is_too_deep);
            [innermost(profile), vec![stack_remedy(size)]].concat()
        }),
        _ => from_profile(replay, module, *event_number, *at, innermost),
    };
    [fault.to_string()].into_iter().chain(details).collect::<Vec<String>>().join("\n")
}

fn is_brew(replay: &Replay, module: &str) -> bool {
    let mut packages = replay.config.packages.iter();
    packages.any(|package| package.manifest().name == module && package.arm().is_some())
}

/// Describes one module's part in the event of this number, which was due `at` this time.
fn from_profile(
    replay: &Replay,
    module: &str,
    event: u64,
    at: Millis,
    describe: impl FnOnce(&CallProfile) -> Vec<String>,
) -> Vec<String> {
    if is_brew(replay, module) {
        return vec!["The functions of a BREW module cannot be profiled.".into()];
    }
    let scope = Scope { event: Some(event), modules: &[module], is_whole: false };
    match CallProfile::follow(replay.until(at), &scope) {
        Ok(profile) => describe(&profile),
        Err(error) => {
            vec![format!("The module could not be profiled: {}", printable(&format!("{error:#}")))]
        }
    }
}

fn hottest(profile: &CallProfile) -> Vec<String> {
    let functions: Vec<(String, u64)> = profile.hottest_functions();
    let total: u64 = functions.iter().map(|(_, fuel)| fuel).sum::<u64>().max(1);
    let shares = functions.iter().map(|(name, fuel)| (name, (100 * fuel + total / 2) / total));
    let rows = shares
        .take(SHOWN_FUNCTIONS)
        .filter(|(_, share)| *share > 0)
        .map(|(name, share)| format!("  {share:>3}%  {name:.200}"));
    ["Hottest functions, by share of guest code:".into()].into_iter().chain(rows).collect()
}

fn innermost(profile: &CallProfile) -> Vec<String> {
    // The libraries' frames say nothing of who asked, though the author's code may be inlined there.
    let is_plumbing = |name: &str| -> bool {
        let starts: [&str; 6] = ["std::", "core::", "alloc::", "__rust", "aee_sdk::", "aee_main"];
        starts.iter().any(|start| name.trim_start_matches('<').starts_with(start))
    };
    let mut calls: Vec<String> = profile.last_calls();
    calls.retain(|name| !is_plumbing(name));
    calls.dedup();
    let row = |(depth, name): (usize, &String)| {
        format!("  {} {name:.200}", if depth == 0 { "in" } else { "called from" })
    };
    calls.iter().take(SHOWN_FUNCTIONS).enumerate().map(row).collect()
}

/// The linker makes the stack pointer the first global, and starts it at the top of the stack.
fn stack_bytes(package: &Package) -> Option<u32> {
    Parser::new(0).parse_all(package.wasm()?).flatten().find_map(|section| {
        let Payload::GlobalSection(globals) = section else { return None };
        match globals.into_iter().next()?.ok()?.init_expr.get_operators_reader().read().ok()? {
            Operator::I32Const { value } => Some(value as u32),
            _ => None,
        }
    })
}

fn stack_remedy(bytes: Option<u32>) -> String {
    match bytes.map(|bytes| bytes / 1024) {
        Some(kib) => format!(
            "The stack's limit is {kib} KiB, and the applet's own value is made on it. Keep large \
             arrays on the heap, as in a Vec, or raise it with `stack_kib = {}` in aee.toml.",
            2 * kib
        ),
        None => "The limit is 4,096 calls inside one another. Make the recursion a loop.".into(),
    }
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
