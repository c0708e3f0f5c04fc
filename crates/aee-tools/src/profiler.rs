//! Finds where one event's guest cycles went, by repeating the run with a marked-up module.
//!
//! The engine has no backtraces, so each function is made to pass a marker when it starts and
//! after each call. Markers burn fuel, so this run gives shares, and never the reported cycles.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aee_runtime::{Cycles, Package, Probe};
use aee_sdk::Millis;
use aee_session::Replay;
use anyhow::Result;

use crate::instrument::{Marker, Names, instrument};

const MARKER_FUEL: u64 = 2;
/// Far deeper than the runtime lets calls go.
const MAX_CALLS: usize = 1 << 16;
const MAX_NAME_BYTES: usize = 256;

pub(crate) struct Hotspots {
    /// Each function's own fuel, hottest first.
    pub functions: Vec<(String, u64)>,
    /// The functions that were running last, innermost first.
    pub last: Vec<String>,
}

#[derive(Default)]
struct Tally {
    /// The function that is running, and the fuel at its marker.
    current: Option<(u32, Cycles)>,
    fuel: BTreeMap<u32, u64>,
    calls: Vec<u32>,
}

struct Listener {
    event_number: u64,
    tally: Mutex<Tally>,
}

impl Listener {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Tally {
    fn stop(&mut self, fuel: Cycles) {
        if let Some((function, before)) = self.current.take() {
            *self.fuel.entry(function).or_default() +=
                before.0.saturating_sub(fuel.0 + MARKER_FUEL);
        }
    }
}

impl Probe for Listener {
    fn pass(&self, event_number: u64, marker: u32, fuel: Cycles) {
        if event_number != self.event_number {
            return;
        }
        let mut tally: MutexGuard<'_, Tally> = self.tally();
        tally.stop(fuel);
        match Marker::from_word(marker) {
            Marker::Start(function) => {
                tally.current = Some((function, fuel));
                // The host may enter the module any number of times, and no marker says when it left.
                if tally.calls.len() == MAX_CALLS {
                    tally.calls.drain(..MAX_CALLS / 2);
                }
                tally.calls.push(function);
            }
            Marker::Return(function) => {
                tally.current = Some((function, fuel));
                // The callee has returned, unless it was the host.
                tally.calls.pop();
                if tally.calls.last() != Some(&function) {
                    tally.calls.push(function);
                }
            }
            Marker::TailCall => drop(tally.calls.pop()),
            Marker::HostCall => {}
        }
    }
}

/// A short mangled name can stand for a megabyte of text, so writing stops when the buffer is full.
fn name_of(function: u32, names: &Names) -> String {
    let Some(mangled) = names.get(&function) else { return format!("function {function}") };
    let mut name: Cursor<[u8; MAX_NAME_BYTES]> = Cursor::new([0; _]);
    write!(name, "{:#}", rustc_demangle::demangle(mangled)).ok();
    String::from_utf8_lossy(&name.get_ref()[..name.position() as usize]).into_owned()
}

/// Profiles `module`'s part in the event with this number, which was due `at` this time.
pub(crate) fn profile(
    replay: &Replay,
    module: &str,
    event_number: u64,
    at: Millis,
    was_stopped: bool,
) -> Result<Option<Hotspots>> {
    let mut replay: Replay = replay.until(at);
    let found: Option<&mut Package> =
        replay.config.packages.iter_mut().find(|package| package.manifest().name == module);
    let Some(package) = found else { return Ok(None) };
    let Some(wasm) = package.wasm() else { return Ok(None) };
    let (marked, names): (Vec<u8>, Names) = instrument(wasm)?;
    let listener: Arc<Listener> = Arc::new(Listener { event_number, tally: Mutex::default() });
    *package = package.with_probe(marked, listener.clone());
    replay.run(())?;

    let mut tally: MutexGuard<'_, Tally> = listener.tally();
    if was_stopped {
        // An endless loop may pass no marker, so all the fuel that was left is its own.
        tally.stop(Cycles(0));
    }
    let name = |function: &u32| -> String { name_of(*function, &names) };
    let mut functions: Vec<(String, u64)> =
        tally.fuel.iter().map(|(function, fuel)| (name(function), *fuel)).collect();
    functions.sort_by_key(|(_, fuel)| std::cmp::Reverse(*fuel));
    Ok(Some(Hotspots { functions, last: tally.calls.iter().rev().map(name).collect() }))
}
