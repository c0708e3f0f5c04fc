//! Copies a running module's memory, globals, tables and segments, and puts them back.

use std::collections::BTreeMap;

use wasmi::{Extern, F32, F64, Func, Global, Memory, Nullable, Ref, Store, Table, Val};

use super::bridge::Bridge;
use super::expose::Part;
use crate::image::WasmImage;
use crate::pages::PagePool;

const WASM_PAGE_BYTES: usize = 64 * 1024;
/// More than any function that was added needs. No event pays for it.
const SEGMENT_FUEL: u64 = 1000;

/// The parts of an [exposed](super::expose) module.
pub(super) struct Parts {
    memory: Option<Memory>,
    globals: Vec<Global>,
    tables: Vec<Table>,
    functions: Vec<Func>,
    /// wasmi cannot compare two functions, but it prints each in a way of its own.
    function_numbers: BTreeMap<String, u32>,
    segment_tests: Vec<Func>,
    segment_drops: Vec<Func>,
}

fn runs(function: &Func, store: &mut Store<Bridge>) -> bool {
    store.set_fuel(SEGMENT_FUEL).is_ok() && function.call(store, &[], &mut []).is_ok()
}

impl Parts {
    pub(super) fn of(instance: wasmi::Instance, store: &Store<Bridge>) -> Self {
        let all = |part: Part| {
            (0..).map_while(move |number| instance.get_export(store, &part.export_name(number)))
        };
        let functions: Vec<Func> = all(Part::Function).filter_map(Extern::into_func).collect();
        let names = functions.iter().map(|function| format!("{function:?}"));
        Self {
            memory: all(Part::Memory).find_map(Extern::into_memory),
            globals: all(Part::Global).filter_map(Extern::into_global).collect(),
            tables: all(Part::Table).filter_map(Extern::into_table).collect(),
            function_numbers: names.zip(1..).collect(),
            functions,
            segment_tests: all(Part::SegmentTest).filter_map(Extern::into_func).collect(),
            segment_drops: all(Part::SegmentDrop).filter_map(Extern::into_func).collect(),
        }
    }

    fn number_of(&self, function: Nullable<Func>) -> u32 {
        let Nullable::Val(function) = function else { return 0 };
        self.function_numbers.get(&format!("{function:?}")).copied().unwrap_or(0)
    }

    fn function(&self, number: u32) -> Option<Nullable<Func>> {
        let Some(index) = number.checked_sub(1) else { return Some(Nullable::Null) };
        self.functions.get(index as usize).copied().map(Nullable::Val)
    }

    /// No host call gives an external reference, so each of those is null.
    pub(super) fn save(&self, store: &mut Store<Bridge>, pool: &mut PagePool) -> WasmImage {
        let dropped = self.segment_tests.iter().map(|test| !runs(test, store)).collect();
        let store: &Store<Bridge> = store;
        let bits = |global: &Global| -> u64 {
            match global.get(store) {
                Val::I32(value) => (value as u32).into(),
                Val::I64(value) => value as u64,
                Val::F32(value) => value.to_bits().into(),
                Val::F64(value) => value.to_bits(),
                Val::FuncRef(function) => self.number_of(function).into(),
                Val::V128(_) | Val::ExternRef(_) => 0,
            }
        };
        let entries = |table: &Table| {
            let entry = |index: u64| match table.get(store, index) {
                Some(Ref::Func(function)) => self.number_of(function),
                _ => 0,
            };
            (0..table.size(store)).map(entry).collect()
        };
        WasmImage {
            memory: pool.store(self.memory.map_or(&[], |memory| memory.data(store))),
            globals: self.globals.iter().map(bits).collect(),
            tables: self.tables.iter().map(entries).collect(),
            dropped,
        }
    }

    /// Gives nothing if the image cannot be of this module.
    pub(super) fn restore(&self, store: &mut Store<Bridge>, image: &WasmImage) -> Option<()> {
        let WasmImage { memory: bytes, globals, tables, dropped } = image;
        let counts: [usize; 3] = [self.globals.len(), self.tables.len(), self.segment_drops.len()];
        (counts == [globals.0.len(), tables.0.len(), dropped.0.len()]).then_some(())?;
        if let Some(memory) = self.memory {
            let lacking: usize = bytes.len().checked_sub(memory.data_size(&*store))?;
            memory.grow(&mut *store, (lacking / WASM_PAGE_BYTES) as u64).ok()?;
            let data: &mut [u8] = memory.data_mut(&mut *store);
            (data.len() == bytes.len()).then(|| bytes.copy_to(data))?;
        }
        for (global, &bits) in self.globals.iter().zip(&globals.0) {
            let value: Val = match global.get(&*store) {
                Val::I32(_) => Val::I32(bits as i32),
                Val::I64(_) => Val::I64(bits as i64),
                Val::F32(_) => Val::F32(F32::from_bits(bits as u32)),
                Val::F64(_) => Val::F64(F64::from_bits(bits)),
                Val::FuncRef(_) => Val::FuncRef(self.function(bits as u32)?),
                null @ (Val::V128(_) | Val::ExternRef(_)) => null,
            };
            global.set(&mut *store, value).ok()?;
        }
        for (table, entries) in self.tables.iter().zip(&tables.0) {
            self.restore_table(store, table, &entries.0)?;
        }
        let mut drops = self.segment_drops.iter().zip(&dropped.0);
        drops.all(|(drop, is_dropped)| !is_dropped || runs(drop, store)).then_some(())
    }

    fn restore_table(
        &self,
        store: &mut Store<Bridge>,
        table: &Table,
        entries: &[u32],
    ) -> Option<()> {
        let null = Ref::null(table.ty(&*store).element());
        let lacking: u64 = (entries.len() as u64).checked_sub(table.size(&*store))?;
        table.grow(&mut *store, lacking, null).ok()?;
        for (&number, index) in entries.iter().zip(0..) {
            let entry: Ref = if number == 0 { null } else { Ref::Func(self.function(number)?) };
            table.set(&mut *store, index, entry).ok()?;
        }
        Some(())
    }
}
