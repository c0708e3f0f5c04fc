//! The calls that a module makes in one event.

/// After this many runs, a call is added to an earlier run of its own, so that the list is bounded.
const MAX_IN_ORDER: usize = 200;

/// Calls of one function, one after another.
pub(crate) struct Run {
    pub function: u32,
    pub count: u32,
    pub cycles: u64,
}

#[derive(Default)]
pub(crate) struct Trace {
    pub runs: Vec<Run>,
    /// The cycles of those, and of the module's own code.
    pub accounted: u64,
}

impl Trace {
    pub(crate) fn add(&mut self, function: u32, cycles: u64) {
        self.accounted += cycles;
        let open: usize = self.runs.len().saturating_sub(1).min(MAX_IN_ORDER);
        match self.runs[open..].iter_mut().find(|run| run.function == function) {
            Some(run) => (run.count, run.cycles) = (run.count + 1, run.cycles + cycles),
            None => self.runs.push(Run { function, count: 1, cycles }),
        }
    }
}
