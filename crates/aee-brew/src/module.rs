//! A module in memory, between its events.

use std::sync::Arc;

use aee_arm::{Cpu, Memory};
use aee_brew_files::Program;
use aee_sdk::abi::Host;
use aee_sdk::{ClassId, Event};

use crate::addresses::{self, IMAGE, MEMORY_START, SLOTS, STACK_TOP};
use crate::clock::Clock;
use crate::crash::Crash;
use crate::disk::Disk;
use crate::fault::Outcome;
use crate::interfaces::interfaces;
use crate::machine::{Machine, SP};
use crate::objects::Table;
use crate::rasteriser::Rasteriser;
use crate::state::{Applet, State};
use crate::trace::Trace;

/// The version of what [`Module::save`] gives.
const SAVED_VERSION: u8 = 1;
/// Some converted modules use a little more than their header says.
const SPARE_BYTES: u64 = 4096;

/// One loaded copy of a [`Program`].
pub struct Module {
    program: Arc<Program>,
    rasteriser: &'static dyn Rasteriser,
    memory: Memory,
    heap_start: u32,
    memory_limit: u32,
    state: State,
}

impl Module {
    /// Lays it out in memory. None of its code runs until its first applet is made.
    ///
    /// # Errors
    /// If `host` has too little memory for it.
    pub fn load(
        program: Arc<Program>,
        rasteriser: &'static dyn Rasteriser,
        host: &mut dyn Host,
        memory_bytes: u64,
    ) -> Result<Self, String> {
        let image_start = (IMAGE - MEMORY_START) as usize;
        let needed: u64 = (image_start as u64 + program.extent() + SPARE_BYTES).next_multiple_of(8);
        if needed > memory_bytes || !host.take_memory(needed) {
            let [needed, limit] = [needed.div_ceil(1024), memory_bytes / 1024];
            return Err(format!("it needs {needed} KiB of memory, and the limit is {limit} KiB"));
        }
        let mut bytes: Vec<u8> = vec![0; needed as usize];
        bytes[image_start..][..program.image().len()].copy_from_slice(program.image());
        let words: &mut [[u8; 4]] = bytes.as_chunks_mut().0;
        let tables = (0..interfaces().len()).flat_map(|table| {
            (0..SLOTS as usize).map(move |slot| addresses::of_function(table, slot))
        });
        for (word, function) in
            words[(STACK_TOP - MEMORY_START) as usize / 4..].iter_mut().zip(tables)
        {
            *word = function.to_le_bytes();
        }
        words[image_start / 4 - 1] = addresses::of_table(Table::Helpers).to_le_bytes();
        let memory = Memory::new(MEMORY_START, bytes);
        let heap_start: u32 = memory.end();
        let memory_limit: u32 = MEMORY_START + memory_bytes.min(1 << 30) as u32;
        Ok(Self {
            program,
            rasteriser,
            memory,
            heap_start,
            memory_limit,
            state: State::new(heap_start),
        })
    }

    /// Makes the applet of a class.
    ///
    /// # Errors
    /// If the module fails or refuses.
    pub fn create(&mut self, host: &mut dyn Host, class: ClassId) -> Result<(), Crash> {
        self.run(host, class, |vm| vm.create_applet())
    }

    /// Hands an applet an event, and answers whether it was handled.
    ///
    /// # Errors
    /// If the module fails.
    pub fn handle(
        &mut self,
        host: &mut dyn Host,
        class: ClassId,
        event: Event,
    ) -> Result<bool, Crash> {
        self.run(host, class, |vm| vm.handle(event))
    }

    /// Ends an applet, and with the last one the module.
    ///
    /// # Errors
    /// If the module fails.
    pub fn release(&mut self, host: &mut dyn Host, class: ClassId) -> Result<(), Crash> {
        self.run(host, class, |vm| vm.release_applet())
    }

    fn run<T>(
        &mut self,
        host: &mut dyn Host,
        class: ClassId,
        work: impl FnOnce(&mut Machine<'_>) -> Outcome<T>,
    ) -> Result<T, Crash> {
        let known: Option<&Applet> = self.state.applets.iter().find(|open| open.class == class.0);
        let mut cpu = Cpu::default();
        cpu.registers[SP] = STACK_TOP;
        let mut vm = Machine {
            clock: Clock::start(host, self.state.busy_until),
            applet: known.copied().unwrap_or(Applet { class: class.0, ..Applet::default() }),
            host,
            program: &self.program,
            rasteriser: self.rasteriser,
            interfaces: interfaces(),
            cpu,
            memory: &mut self.memory,
            memory_limit: self.memory_limit,
            state: &mut self.state,
            disk: Disk::default(),
            trace: Trace::default(),
            wants_update: false,
            serving: Vec::new(),
        };
        let outcome: Outcome<T> = work(&mut vm).and_then(|answer| vm.finish().map(|()| answer));
        for run in std::mem::take(&mut vm.trace.runs) {
            let name: String = vm.name_of(run.function).unwrap_or_default();
            vm.host.note_calls(name, run.count, run.cycles);
        }
        outcome.map_err(|fault| vm.explain(fault))
    }

    /// Its memory, and all else that it has changed.
    pub fn save(&self) -> (&[u8], Vec<u8>) {
        let rest = postcard::to_extend(&self.state, vec![SAVED_VERSION]);
        (self.memory.as_bytes(), rest.unwrap_or_default())
    }

    /// Makes a fresh module like one that was saved. Gives nothing if that cannot be of this one.
    pub fn restore(&mut self, host: &mut dyn Host, memory: Vec<u8>, rest: &[u8]) -> Option<()> {
        let mut state: State = postcard::from_bytes(rest.strip_prefix(&[SAVED_VERSION])?).ok()?;
        let end: u32 = MEMORY_START.checked_add(memory.len().try_into().ok()?)?;
        let growth: u32 = end.checked_sub(self.memory.end())?;
        let is_sound: bool = end <= self.memory_limit && state.is_sound(self.heap_start, end);
        (is_sound && host.take_memory(growth.into())).then(|| {
            (self.memory, self.state) = (Memory::new(MEMORY_START, memory), state);
        })
    }
}
