//! Follows the markers of a run, and shares its fuel out among its call stacks.

use std::collections::BTreeMap;

use aee_runtime::Cycles;

use super::instrument::{Functions, Marker};

const MARKER_FUEL: u64 = 2;
/// Deeper calls, and new stacks past the limit, count as their callers.
const MAX_DEPTH: usize = 128;
const MAX_STACKS: usize = 100_000;
/// Far deeper than the runtime lets calls go.
const MAX_CALLS: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Frame {
    pub module: usize,
    pub function: u32,
}

/// A call stack, as its innermost frame and the stack that called that.
pub(super) struct Stack {
    pub caller: Option<usize>,
    pub frame: Frame,
    pub is_host_call: bool,
    /// What was spent with exactly this stack.
    pub cycles: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    /// Each comes after its caller.
    pub stacks: Vec<Stack>,
    places: BTreeMap<(Option<usize>, Frame), usize>,
    /// The calls that are running, outermost first, each with its place in `stacks`.
    pub calls: Vec<(Frame, usize)>,
    /// For each event that is not yet known to be over, the stack and the fuel at its last marker.
    open_events: BTreeMap<u64, (usize, Cycles)>,
}

impl Tally {
    pub(super) fn pass(
        &mut self,
        event: u64,
        module: usize,
        functions: &Functions,
        marker: Marker,
        fuel: Cycles,
    ) {
        if !self.spend_until(event, fuel) {
            self.calls.clear();
        }
        let frame = |function: u32| Frame { module, function };
        let is_own = |&mut (frame, _): &mut (Frame, usize)| -> bool { frame.module == module };
        match marker {
            Marker::Start(function) => {
                // No marker says when a module went back to the host.
                while Some(function) == functions.entry
                    && self.calls.pop_if(|call| is_own(call)).is_some()
                {}
                self.push(frame(function), false);
            }
            Marker::HostCall(import) => self.push(frame(import), true),
            Marker::Return(function) => {
                while self.calls.pop_if(|call| !is_own(call)).is_some() {}
                self.calls.pop();
                // A host call through a pointer passes no marker, so that was the caller itself.
                if self.calls.last().is_none_or(|(running, _)| *running != frame(function)) {
                    self.push(frame(function), false);
                }
            }
            Marker::TailCall => drop(self.calls.pop()),
        }
        let last: Option<usize> = self.open_events.get(&event).map(|(place, _)| *place);
        let running: Option<usize> = self.calls.last().map(|(_, place)| *place).or(last);
        self.open_events.extend(running.map(|place| (event, (place, fuel))));
    }

    /// A last loop may pass no marker, so what `fuel` shows was spent since is its own.
    pub(super) fn end(&mut self, event: u64, fuel: Option<Cycles>) {
        fuel.map(|fuel| self.spend_until(event, fuel));
        self.open_events.remove(&event);
    }

    /// Answers whether the event had begun.
    fn spend_until(&mut self, event: u64, fuel: Cycles) -> bool {
        let Some(&(place, before)) = self.open_events.get(&event) else { return false };
        let stack: &mut Stack = &mut self.stacks[place];
        // Fuel is charged on entering a body, so none falls inside a host call.
        let overhead: u64 = if stack.is_host_call { 0 } else { MARKER_FUEL };
        stack.cycles += before.0.saturating_sub(fuel.0 + overhead);
        true
    }

    fn push(&mut self, frame: Frame, is_host_call: bool) {
        if self.calls.len() == MAX_CALLS {
            self.calls.drain(..MAX_CALLS / 2);
        }
        let caller: Option<usize> = self.calls.last().map(|(_, place)| *place);
        let is_full: bool = self.calls.len() >= MAX_DEPTH || self.stacks.len() >= MAX_STACKS;
        let known: Option<usize> = self.places.get(&(caller, frame)).copied();
        let place: usize = known.or(caller.filter(|_| is_full)).unwrap_or_else(|| {
            self.places.insert((caller, frame), self.stacks.len());
            self.stacks.push(Stack { caller, frame, is_host_call, cycles: 0 });
            self.stacks.len() - 1
        });
        self.calls.push((frame, place));
    }

    /// Scales the modules' own cycles so that all come to `total`. Host calls are exact already.
    pub(super) fn fit_to(&mut self, total: Cycles) {
        let sum = |is_host_call: bool| -> u64 {
            self.stacks
                .iter()
                .filter(|stack| stack.is_host_call == is_host_call)
                .map(|stack| stack.cycles)
                .sum()
        };
        let (measured, real): (u128, u128) =
            (sum(false).max(1).into(), total.0.saturating_sub(sum(true)).into());
        let (mut seen, mut given): (u128, u64) = (0, 0);
        for stack in self.stacks.iter_mut().filter(|stack| !stack.is_host_call) {
            seen += u128::from(stack.cycles);
            stack.cycles = (seen * real / measured) as u64 - given;
            given += stack.cycles;
        }
    }
}
