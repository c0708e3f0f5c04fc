//! Finds where one event's guest cycles went, by repeating the run with a marked-up module.
//!
//! The engine has no backtraces, so each function is made to pass a marker when it starts and
//! after each call. Markers burn fuel, so this run gives shares, and never the reported cycles.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use aee_runtime::{Cycles, PROBE_IMPORT, Package, Probe};
use aee_sdk::Millis;
use aee_session::Replay;
use anyhow::Result;
use walrus::ir::{Call, Const, Instr, InstrLocId, InstrSeq, InstrSeqId, Loop, Value, VisitorMut};
use walrus::{FunctionId, FunctionKind, LocalFunction, ValType};

/// The fuel that follows is not this module's: it is entering, leaving or calling the host.
const OUTSIDE: u32 = u32::MAX;
const MARKER_FUEL: u64 = 2;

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
    names: BTreeMap<u32, String>,
    tally: Mutex<Tally>,
}

/// A marker is a function's index, doubled, and odd when the function starts.
fn marker(function: FunctionId, is_start: bool) -> u32 {
    (function.index() as u32) << 1 | u32::from(is_start)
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
        if marker != OUTSIDE {
            let function: u32 = marker >> 1;
            tally.current = Some((function, fuel));
            match tally.calls.pop() {
                Some(caller) if marker & 1 == 1 => tally.calls.extend([caller, function]),
                None => tally.calls.push(function),
                // The callee has returned, unless it was the host.
                Some(_) if tally.calls.last() == Some(&function) => {}
                Some(_) => tally.calls.push(function),
            }
        }
    }
}

struct Marking<'a> {
    probe: FunctionId,
    function: FunctionId,
    imports: &'a [FunctionId],
}

impl Marking<'_> {
    fn pass(&self, marker: u32) -> [(Instr, InstrLocId); 2] {
        [Const { value: Value::I32(marker as i32) }.into(), Call { func: self.probe }.into()]
            .map(|instr| (instr, InstrLocId::default()))
    }

    fn mark(&mut self, function: &mut LocalFunction) {
        let entry: InstrSeqId = function.entry_block();
        walrus::ir::dfs_pre_order_mut(self, function, entry);
    }
}

impl VisitorMut for Marking<'_> {
    fn end_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for (instr, place) in std::mem::take(&mut sequence.instrs) {
            let calls_host: bool =
                matches!(&instr, Instr::Call(call) if self.imports.contains(&call.func));
            let calls: bool = matches!(instr, Instr::Call(_) | Instr::CallIndirect(_));
            sequence.instrs.extend(calls_host.then(|| self.pass(OUTSIDE)).into_iter().flatten());
            sequence.instrs.push((instr, place));
            sequence.instrs.extend(
                calls.then(|| self.pass(marker(self.function, false))).into_iter().flatten(),
            );
        }
    }
}

fn instrument(wasm: &[u8]) -> Result<(Vec<u8>, BTreeMap<u32, String>)> {
    let mut module: walrus::Module = walrus::Module::from_buffer(wasm)?;
    let name = |function: &walrus::Function| -> (u32, String) {
        let index: u32 = function.id().index() as u32;
        (
            index,
            function.name.as_ref().map_or(format!("function {index}"), |name| {
                format!("{:#}", rustc_demangle::demangle(name))
            }),
        )
    };
    let names: BTreeMap<u32, String> = module.funcs.iter().map(name).collect();
    let is_import =
        |function: &&walrus::Function| -> bool { matches!(function.kind, FunctionKind::Import(_)) };
    let imports: Vec<FunctionId> =
        module.funcs.iter().filter(is_import).map(walrus::Function::id).collect();
    let probe_type: walrus::TypeId = module.types.add(&[ValType::I32], &[]);
    let probe: FunctionId = module.add_import_func(PROBE_IMPORT.0, PROBE_IMPORT.1, probe_type).0;
    for (id, function) in module.funcs.iter_local_mut() {
        let mut marking: Marking<'_> = Marking { probe, function: id, imports: &imports };
        marking.mark(function);
        // A body is charged whole on entry. Inside a loop, it is charged after its own marker.
        let results: Vec<ValType> = module.types.results(function.ty()).to_vec();
        let body_type: walrus::ir::InstrSeqType =
            walrus::ir::InstrSeqType::new(&mut module.types, &[], &results);
        let (entry, body): (InstrSeqId, InstrSeqId) =
            (function.entry_block(), function.builder_mut().dangling_instr_seq(body_type).id());
        function.block_mut(body).instrs = std::mem::replace(
            &mut function.block_mut(entry).instrs,
            marking.pass(marker(id, true)).into(),
        );
        function.block_mut(entry).instrs.push((Loop { seq: body }.into(), InstrLocId::default()));
    }
    Ok((module.emit_wasm(), names))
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
    let (marked, names): (Vec<u8>, BTreeMap<u32, String>) = instrument(wasm)?;
    let listener: Arc<Listener> =
        Arc::new(Listener { event_number, names, tally: Mutex::default() });
    *package = package.with_probe(marked, listener.clone());
    replay.run(())?;

    let mut tally: MutexGuard<'_, Tally> = listener.tally();
    if was_stopped {
        // An endless loop may pass no marker, so all the fuel that was left is its own.
        tally.stop(Cycles(0));
    }
    let name =
        |function: &u32| -> String { listener.names.get(function).cloned().unwrap_or_default() };
    let mut functions: Vec<(String, u64)> =
        tally.fuel.iter().map(|(function, fuel)| (name(function), *fuel)).collect();
    functions.sort_by_key(|(_, fuel)| std::cmp::Reverse(*fuel));
    Ok(Some(Hotspots { functions, last: tally.calls.iter().rev().map(name).collect() }))
}
