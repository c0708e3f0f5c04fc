//! Rewrites a module to export all that its code can change, which wasmi otherwise keeps out of
//! reach. No instruction is touched, so no cycle count is.

use std::collections::{BTreeMap, BTreeSet};

use wasm_encoder::{Encode, ExportKind, Function, Instruction, RawSection, SectionId};
use wasmparser::{BinaryReader, Operator, Parser, Payload};

use crate::image::MAX_PARTS;

/// A kind of export that is added. Those of one kind are numbered from zero.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Memory,
    Global,
    Table,
    /// Every function, so that a reference to one can be saved as a number.
    Function,
    /// A function that traps if its segment has been dropped.
    SegmentTest,
    SegmentDrop,
}

impl Part {
    pub(super) fn export_name(self, number: usize) -> String {
        format!("aee state {}.{number}", self as u8)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Segment {
    Data(u32),
    Elements(u32),
}

/// What a module has, and which of it can change. A valid one imports only functions.
#[derive(Default)]
pub(super) struct Inventory {
    types: u32,
    functions: u32,
    tables: u32,
    has_memory: bool,
    mutable_globals: Vec<u32>,
    /// Compilers seldom make code that does, and then tables need not be saved.
    changes_references: bool,
    /// With the memory or table that each can be copied to.
    used_segments: BTreeMap<Segment, u32>,
    dropped_segments: BTreeSet<Segment>,
}

impl Inventory {
    pub(super) fn note_section(&mut self, payload: &Payload<'_>) -> wasmparser::Result<()> {
        match payload {
            Payload::TypeSection(types) => self.types = types.count(),
            Payload::ImportSection(imports) => self.functions = imports.count(),
            Payload::FunctionSection(own) => {
                self.functions = self.functions.saturating_add(own.count())
            }
            Payload::TableSection(tables) => self.tables = tables.count(),
            Payload::MemorySection(memories) => self.has_memory = memories.count() > 0,
            Payload::GlobalSection(globals) => {
                for (global, index) in globals.clone().into_iter().zip(0..) {
                    let wasmparser::GlobalType { mutable, content_type, .. } = global?.ty;
                    self.mutable_globals.extend(mutable.then_some(index));
                    self.changes_references |= mutable && content_type.is_reference_type();
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn note_operator(&mut self, operator: &Operator<'_>) {
        match *operator {
            Operator::MemoryInit { data_index, mem } => {
                self.used_segments.insert(Segment::Data(data_index), mem);
            }
            Operator::TableInit { elem_index, table } => {
                self.used_segments.insert(Segment::Elements(elem_index), table);
                self.changes_references = true;
            }
            Operator::DataDrop { data_index } => {
                self.dropped_segments.insert(Segment::Data(data_index));
            }
            Operator::ElemDrop { elem_index } => {
                self.dropped_segments.insert(Segment::Elements(elem_index));
            }
            Operator::TableSet { .. }
            | Operator::TableGrow { .. }
            | Operator::TableFill { .. }
            | Operator::TableCopy { .. } => self.changes_references = true,
            _ => {}
        }
    }

    fn segments(&self) -> impl Iterator<Item = (Segment, u32)> {
        let used = self.used_segments.iter().map(|(segment, target)| (*segment, *target));
        used.filter(|(segment, _)| self.dropped_segments.contains(segment))
    }

    /// Whether functions are added or exported, which could make an invalid module valid.
    pub(super) fn exposes_functions(&self) -> bool {
        self.changes_references || self.segments().next().is_some()
    }

    /// The module with its parts exported, unless they are too many.
    pub(super) fn expose(&self, wasm: &[u8]) -> Option<Vec<u8>> {
        let (tables, functions): (u32, u32) =
            if self.changes_references { (self.tables, self.functions) } else { (0, 0) };
        let counts: [usize; 4] =
            [self.mutable_globals.len(), tables as _, functions as _, self.segments().count()];
        if counts.iter().any(|count| *count > MAX_PARTS) {
            return None;
        }
        let mut added = Additions::default();
        added.export(Part::Memory, ExportKind::Memory, 0..u32::from(self.has_memory));
        added.export(Part::Global, ExportKind::Global, self.mutable_globals.iter().copied());
        added.export(Part::Table, ExportKind::Table, 0..tables);
        added.export(Part::Function, ExportKind::Func, 0..functions);
        self.add_segment_functions(&mut added);
        added.append_to(wasm)
    }

    fn add_segment_functions(&self, added: &mut Additions) {
        const TAKES_AND_GIVES_NOTHING: [u8; 3] = [0x60, 0, 0];
        let count: u32 = self.segments().count() as u32;
        if count > 0 {
            added.entry(SectionId::Type).extend(TAKES_AND_GIVES_NOTHING);
        }
        for (segment, target) in self.segments() {
            let (copy, drop): (Instruction<'_>, Instruction<'_>) = match segment {
                Segment::Data(index) => (
                    Instruction::MemoryInit { mem: target, data_index: index },
                    Instruction::DataDrop(index),
                ),
                Segment::Elements(index) => (
                    Instruction::TableInit { elem_index: index, table: target },
                    Instruction::ElemDrop(index),
                ),
            };
            // It copies nothing from offset 1, which a dropped segment does not have.
            let [to, from, length] = [0, 1, 0].map(Instruction::I32Const);
            for body in [&[to, from, length, copy][..], &[drop]] {
                let mut function = Function::new([]);
                for instruction in body.iter().chain([&Instruction::End]) {
                    function.instruction(instruction);
                }
                self.types.encode(added.entry(SectionId::Function));
                function.encode(added.entry(SectionId::Code));
            }
        }
        for (part, place) in [(Part::SegmentTest, 0), (Part::SegmentDrop, 1)] {
            let indices = (0..count).map(|pair| self.functions.saturating_add(2 * pair + place));
            added.export(part, ExportKind::Func, indices);
        }
    }
}

/// By section: how many entries go on its end, and their bytes.
#[derive(Default)]
struct Additions(BTreeMap<u8, (u32, Vec<u8>)>);

impl Additions {
    fn entry(&mut self, section: SectionId) -> &mut Vec<u8> {
        let (count, bytes): &mut (u32, Vec<u8>) = self.0.entry(section.into()).or_default();
        *count += 1;
        bytes
    }

    fn export(&mut self, part: Part, kind: ExportKind, indices: impl Iterator<Item = u32>) {
        for (number, index) in indices.enumerate() {
            let entry: &mut Vec<u8> = self.entry(SectionId::Export);
            part.export_name(number).encode(entry);
            kind.encode(entry);
            index.encode(entry);
        }
    }

    fn append_to(&self, wasm: &[u8]) -> Option<Vec<u8>> {
        let mut module = wasm_encoder::Module::new();
        for payload in Parser::new(0).parse_all(wasm) {
            let Some((id, range)) = payload.ok()?.as_section() else { continue };
            let own: &[u8] = wasm.get(range)?;
            let Some((count, entries)) = self.0.get(&id) else {
                module.section(&RawSection { id, data: own });
                continue;
            };
            let mut reader = BinaryReader::new(own, 0);
            let mut longer: Vec<u8> = Vec::new();
            reader.read_var_u32().ok()?.checked_add(*count)?.encode(&mut longer);
            longer.extend([&own[reader.current_position()..], entries].concat());
            module.section(&RawSection { id, data: &longer });
        }
        Some(module.finish())
    }
}
