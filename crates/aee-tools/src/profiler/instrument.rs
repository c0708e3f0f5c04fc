//! Rewrites a module so that each function passes a marker to the runtime's probe.
//!
//! It streams through the module, so its time and memory follow the module's size.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::io::{Cursor, Write};

use aee_formats::text::printable;
use aee_runtime::PROBE_IMPORT;
use anyhow::Result;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BlockType, CodeSection, EntityType, Function, ImportSection, Instruction, Module, SectionId,
    TypeSection, ValType,
};
use wasmparser::{FunctionBody, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

const MAX_NAME_BYTES: usize = 256;

/// What follows a place in the code. Functions keep the numbers that they had before marking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    Start(u32),
    /// This function goes on after a call.
    Return(u32),
    /// This import is about to be called.
    HostCall(u32),
    /// The running function is replaced by the one that it calls.
    TailCall,
}

impl Marker {
    fn to_word(self) -> i32 {
        (match self {
            Self::Start(function) => function << 2,
            Self::Return(function) => function << 2 | 1,
            Self::HostCall(import) => import << 2 | 2,
            Self::TailCall => 3,
        }) as i32
    }

    pub(super) fn from_word(word: u32) -> Self {
        let function: u32 = word >> 2;
        [Self::Start(function), Self::Return(function), Self::HostCall(function), Self::TailCall]
            [word as usize & 3]
    }
}

/// Which markers a module is to pass.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Marks {
    #[default]
    All,
    Starts,
}

/// What a module says of its functions.
#[derive(Default)]
pub(super) struct Functions {
    /// As the compiler gave them, still mangled.
    names: BTreeMap<u32, String>,
    /// These have the first numbers.
    imports: Vec<String>,
    pub defined: usize,
    pub entry: Option<u32>,
}

impl Functions {
    pub(super) fn count(&self) -> usize {
        self.imports.len() + self.defined
    }

    pub(super) fn is_host_call(&self, function: u32) -> bool {
        (function as usize) < self.imports.len()
    }

    /// A short mangled name can stand for a megabyte of text, so writing stops when the buffer is full.
    pub(super) fn name(&self, function: u32) -> String {
        if let Some(import) = self.imports.get(function as usize) {
            return format!("[{import}]");
        }
        let Some(mangled) = self.names.get(&function) else {
            return format!("function {function}");
        };
        let mut name: Cursor<[u8; MAX_NAME_BYTES]> = Cursor::new([0; _]);
        write!(name, "{:#}", rustc_demangle::demangle(mangled)).ok();
        printable(&String::from_utf8_lossy(&name.get_ref()[..name.position() as usize]))
    }
}

type Reencoded<T> = Result<T, reencode::Error>;

#[derive(Default)]
struct Marking {
    /// The probe comes after the module's own imports, and so has this number.
    imported_functions: u32,
    probe_type: u32,
    has_probe: bool,
    /// For each type, that of a block with its results and no parameters.
    body_types: Vec<BlockType>,
    function_types: Vec<u32>,
    marked_bodies: usize,
    marks: Marks,
    functions: Functions,
}

/// `wasm` must be a module that the runtime has loaded.
pub(super) fn instrument(wasm: &[u8], marks: Marks) -> Result<(Vec<u8>, Functions)> {
    let mut marking = Marking { marks, ..Marking::default() };
    for payload in Parser::new(0).parse_all(wasm) {
        marking.survey(payload?)?;
    }
    let mut module = Module::new();
    marking.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok((module.finish(), marking.functions))
}

impl Marking {
    fn survey(&mut self, payload: Payload<'_>) -> wasmparser::Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports {
                    let import: wasmparser::Import<'_> = import?;
                    if let TypeRef::Func(_) = import.ty {
                        self.imported_functions += 1;
                        self.functions.imports.push(import.name.into());
                    }
                }
            }
            Payload::ExportSection(exports) => {
                let mut exports = exports.into_iter().flatten();
                self.functions.entry = exports
                    .find(|export| export.name == aee_sdk::abi::ENTRY_NAME)
                    .map(|export| export.index);
            }
            Payload::FunctionSection(types) => {
                self.function_types = types.into_iter().collect::<wasmparser::Result<_>>()?;
                self.functions.defined = self.function_types.len();
            }
            Payload::CustomSection(section) => {
                // A module runs with damaged names, so it is profiled with those that can be read.
                if let KnownCustom::Name(subsections) = section.as_known() {
                    for subsection in subsections.map_while(Result::ok) {
                        if let Name::Function(names) = subsection {
                            let names = names.into_iter().map_while(Result::ok);
                            self.functions
                                .names
                                .extend(names.map(|naming| (naming.index, naming.name.into())));
                        }
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn import_probe(&mut self, imports: &mut ImportSection) {
        imports.import(PROBE_IMPORT.0, PROBE_IMPORT.1, EntityType::Function(self.probe_type));
        self.has_probe = true;
    }

    fn pass(&self, marker: Marker, function: &mut Function) {
        if self.marks == Marks::All || matches!(marker, Marker::Start(_)) {
            function.instruction(&Instruction::I32Const(marker.to_word()));
            function.instruction(&Instruction::Call(self.imported_functions));
        }
    }
}

impl Reencode for Marking {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> u32 {
        function + u32::from(function >= self.imported_functions)
    }

    fn parse_type_section(
        &mut self,
        types: &mut TypeSection,
        section: wasmparser::TypeSectionReader<'_>,
    ) -> Reencoded<()> {
        reencode::utils::parse_type_section(self, types, section.clone())?;
        for defined in section.into_iter_err_on_gc_types() {
            let results: Vec<ValType> = (defined?.results().iter())
                .map(|&result| self.val_type(result))
                .collect::<Reencoded<_>>()?;
            self.body_types.push(match results[..] {
                [] => BlockType::Empty,
                [only] => BlockType::Result(only),
                _ => {
                    types.ty().function([], results);
                    BlockType::FunctionType(types.len() - 1)
                }
            });
        }
        self.probe_type = types.len();
        types.ty().function([ValType::I32], []);
        Ok(())
    }

    fn parse_import_section(
        &mut self,
        imports: &mut ImportSection,
        section: wasmparser::ImportSectionReader<'_>,
    ) -> Reencoded<()> {
        reencode::utils::parse_import_section(self, imports, section)?;
        self.import_probe(imports);
        Ok(())
    }

    /// A module that imports nothing has no section to add the probe to.
    fn intersperse_section_hook(
        &mut self,
        module: &mut Module,
        _: Option<SectionId>,
        next: Option<SectionId>,
    ) -> Reencoded<()> {
        if next == Some(SectionId::Function) && !self.has_probe {
            let mut imports = ImportSection::new();
            self.import_probe(&mut imports);
            module.section(&imports);
        }
        Ok(())
    }

    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: wasmparser::CustomSectionReader<'_>,
    ) -> Reencoded<()> {
        Ok(())
    }

    fn parse_function_body(
        &mut self,
        code: &mut CodeSection,
        body: FunctionBody<'_>,
    ) -> Reencoded<()> {
        let number: u32 = self.imported_functions + self.marked_bodies as u32;
        let body_type: BlockType = (self.function_types.get(self.marked_bodies))
            .and_then(|&index| self.body_types.get(index as usize).copied())
            .unwrap_or(BlockType::Empty);
        self.marked_bodies += 1;

        let mut function: Function = self.new_function_with_parsed_locals(&body)?;
        self.pass(Marker::Start(number), &mut function);
        // A body is charged whole on entry. Inside a loop, it is charged after its own marker. The
        // block takes the branches that left the function, and the body's own `end` closes it.
        function.instruction(&Instruction::Loop(body_type));
        function.instruction(&Instruction::Block(body_type));
        for operator in body.get_operators_reader()? {
            let operator: Operator<'_> = operator?;
            let calls: bool =
                matches!(operator, Operator::Call { .. } | Operator::CallIndirect { .. });
            match operator {
                Operator::Call { function_index } if function_index < self.imported_functions => {
                    self.pass(Marker::HostCall(function_index), &mut function);
                }
                Operator::ReturnCall { .. } | Operator::ReturnCallIndirect { .. } => {
                    self.pass(Marker::TailCall, &mut function);
                }
                _ => {}
            }
            function.instruction(&self.instruction(operator)?);
            if calls {
                self.pass(Marker::Return(number), &mut function);
            }
        }
        function.instruction(&Instruction::End).instruction(&Instruction::End);
        code.function(&function);
        Ok(())
    }
}
