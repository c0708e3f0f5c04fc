//! Rewrites a module so that each function passes a marker to the runtime's probe.
//!
//! It streams through the module, so its time and memory follow the module's size.

use std::collections::BTreeMap;
use std::convert::Infallible;

use aee_runtime::PROBE_IMPORT;
use anyhow::Result;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{
    BlockType, CodeSection, EntityType, Function, ImportSection, Instruction, Module, SectionId,
    TypeSection, ValType,
};
use wasmparser::{FunctionBody, KnownCustom, Name, Operator, Parser, Payload, TypeRef};

/// What follows a place in the code. Functions keep the numbers that they had before marking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Marker {
    Start(u32),
    /// This function goes on after a call.
    Return(u32),
    HostCall,
    /// The running function is replaced by the one that it calls.
    TailCall,
}

impl Marker {
    fn to_word(self) -> i32 {
        match self {
            Self::Start(function) => (function << 1 | 1) as i32,
            Self::Return(function) => (function << 1) as i32,
            Self::HostCall => -1,
            Self::TailCall => -2,
        }
    }

    pub(crate) fn from_word(word: u32) -> Self {
        match word as i32 {
            -1 => Self::HostCall,
            -2 => Self::TailCall,
            _ if word & 1 == 1 => Self::Start(word >> 1),
            _ => Self::Return(word >> 1),
        }
    }
}

/// The names that the compiler gave a module's functions, still mangled.
pub(crate) type Names = BTreeMap<u32, String>;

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
    names: Names,
}

/// `wasm` must be a module that the runtime has loaded.
pub(crate) fn instrument(wasm: &[u8]) -> Result<(Vec<u8>, Names)> {
    let mut marking = Marking::default();
    for payload in Parser::new(0).parse_all(wasm) {
        marking.survey(payload?)?;
    }
    let mut module = Module::new();
    marking.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok((module.finish(), marking.names))
}

impl Marking {
    fn survey(&mut self, payload: Payload<'_>) -> wasmparser::Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports {
                    self.imported_functions += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(types) => {
                self.function_types = types.into_iter().collect::<wasmparser::Result<_>>()?;
            }
            Payload::CustomSection(section) => {
                // A module runs with damaged names, so it is profiled with those that can be read.
                if let KnownCustom::Name(subsections) = section.as_known() {
                    for subsection in subsections.map_while(Result::ok) {
                        if let Name::Function(names) = subsection {
                            let names = names.into_iter().map_while(Result::ok);
                            self.names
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
        function.instruction(&Instruction::I32Const(marker.to_word()));
        function.instruction(&Instruction::Call(self.imported_functions));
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
                    self.pass(Marker::HostCall, &mut function);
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
