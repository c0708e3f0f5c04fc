//! Which of a module's functions some runs have reached.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use aee_runtime::{Cycles, Package, Probe};
use aee_session::Replay;
use anyhow::Result;

use super::instrument::{Functions, Marker, Marks, instrument};

/// A flag for each function, imports included.
struct Reached(Vec<AtomicBool>);

impl Probe for Reached {
    fn pass(&self, _: u64, marker: u32, _: Cycles) {
        if let Marker::Start(function) = Marker::from_word(marker)
            && let Some(flag) = self.0.get(function as usize)
        {
            flag.store(true, Ordering::Relaxed);
        }
    }
}

/// Counts over any number of runs of one package.
pub struct Coverage {
    marked: Package,
    reached: Arc<Reached>,
    function_count: usize,
}

impl Coverage {
    /// A package that is not sandboxed has none. Its module must be one that loads.
    pub fn of(package: &Package) -> Result<Option<Self>> {
        let Some(wasm) = package.wasm() else { return Ok(None) };
        let (marked, functions): (Vec<u8>, Functions) = instrument(wasm, Marks::Starts)?;
        let reached =
            Arc::new(Reached((0..functions.count()).map(|_| AtomicBool::default()).collect()));
        let marked: Package = package.with_probe(marked, reached.clone());
        Ok(Some(Self { marked, reached, function_count: functions.defined }))
    }

    /// Repeats a run of the package. Markers cost cycles, so the real run cannot have them.
    pub fn add(&self, mut replay: Replay) -> Result<()> {
        replay.config.replace_package(self.marked.clone())?;
        replay.run(()).map(drop)
    }

    /// How many functions were reached, and how many there are.
    pub fn counts(&self) -> (usize, usize) {
        (
            self.reached.0.iter().filter(|flag| flag.load(Ordering::Relaxed)).count(),
            self.function_count,
        )
    }
}
