//! One quick pass over a module before it is compiled, to bound that work and find how it starts.
//!
//! A module's size alone is no bound: three bytes can declare 29,000 locals, and two can make a
//! call with 1,000 arguments. The compiler handles each of those values singly.

use wasmparser::{
    BlockType, CompositeInnerType, ExternalKind, FunctionBody, Operator, Parser, Payload, SubType,
    TypeRef,
};

use super::expose::Inventory;
use super::features;

/// Far above what a compiler puts in the largest module, as are the next two.
const MAX_VALUES: u64 = 8_000_000;
/// The engine keeps some hundreds of bytes for each open block.
const MAX_NESTING: usize = 100_000;
/// Each is looked up by name at every load.
const MAX_IMPORTS_OR_EXPORTS: usize = 100_000;
/// The first is a WASI reactor's. The second is the linker's own, which a reactor calls in turn.
const INITIALIZERS: [&str; 2] = ["_initialize", "__wasm_call_ctors"];
/// The linker's name for a wrapper that runs the constructors before each call.
const COMMAND_WRAPPER: &[u8] = b"aee_main.command_export";

/// How a module expects to be started.
#[derive(Clone, Copy, Default)]
pub(super) struct Startup {
    /// The export to call before any other.
    pub initializer: Option<&'static str>,
    /// It was linked as a program that runs once, and not as a library that is called many times.
    pub is_command: bool,
}

struct Refusal(String);

impl From<wasmparser::BinaryReaderError> for Refusal {
    fn from(error: wasmparser::BinaryReaderError) -> Self {
        Self(features::invalid(error))
    }
}

/// An *arity* here counts both parameters and results. A bad index has none: wasmi will refuse it.
#[derive(Default)]
struct Scan {
    type_arities: Vec<u32>,
    function_arities: Vec<u32>,
    /// The function whose body comes next.
    next_body: u32,
    values: u64,
    initializer: Option<(&'static str, u32)>,
    is_command: bool,
    inventory: Inventory,
}

pub(super) fn scan(wasm: &[u8]) -> Result<(Startup, Inventory), String> {
    if Parser::is_component(wasm) {
        return Err(features::lacking("the component model"));
    }
    let mut scan = Scan::default();
    let mut payloads = Parser::new(0).parse_all(wasm);
    payloads.try_for_each(|payload| scan.payload(payload?)).map_err(|Refusal(cause)| cause)?;
    let initializer: Option<&str> = scan.initializer.map(|(name, _)| name);
    Ok((Startup { initializer, is_command: scan.is_command }, scan.inventory))
}

fn check_limit(count: usize, limit: usize, what: &str) -> Result<(), Refusal> {
    if count > limit {
        return Err(Refusal(format!("the module is over the limit of {limit} {what}")));
    }
    Ok(())
}

fn arity(arities: &[u32], index: u32) -> u32 {
    arities.get(index as usize).copied().unwrap_or(0)
}

fn arity_of_type(defined: &SubType) -> u32 {
    match &defined.composite_type.inner {
        CompositeInnerType::Func(function) => {
            (function.params().len() + function.results().len()) as u32
        }
        _ => 0,
    }
}

impl Scan {
    fn payload(&mut self, payload: Payload<'_>) -> Result<(), Refusal> {
        self.inventory.note_section(&payload)?;
        match payload {
            Payload::TypeSection(groups) => {
                for group in groups {
                    self.type_arities.extend(group?.types().map(arity_of_type));
                }
            }
            Payload::ImportSection(imports) => {
                check_limit(imports.count() as usize, MAX_IMPORTS_OR_EXPORTS, "imports")?;
                for import in imports {
                    if let TypeRef::Func(index) = import?.ty {
                        self.add_function(index)?;
                        self.next_body += 1;
                    }
                }
            }
            Payload::FunctionSection(types) => {
                types.into_iter().try_for_each(|index| self.add_function(index?))?;
            }
            Payload::ExportSection(exports) => {
                check_limit(exports.count() as usize, MAX_IMPORTS_OR_EXPORTS, "exports")?;
                for export in exports {
                    let wasmparser::Export { name, kind, index } = export?;
                    if kind == ExternalKind::Func && arity(&self.function_arities, index) == 0 {
                        self.add_procedure(name, index);
                    }
                }
            }
            Payload::StartSection { func, .. } => self.rule_out_initializer(func),
            Payload::CodeSectionEntry(body) => self.body(&body)?,
            Payload::CustomSection(section) if section.name() == "name" => {
                let mut texts = section.data().windows(COMMAND_WRAPPER.len());
                self.is_command |= texts.any(|text| text == COMMAND_WRAPPER);
            }
            _ => {}
        }
        Ok(())
    }

    fn count(&mut self, values: u32) -> Result<(), Refusal> {
        self.values += u64::from(values);
        if self.values > MAX_VALUES {
            return Err(Refusal(format!(
                "the module is too complex to load: its functions' locals, and the values that \
                 its calls, blocks and branches pass, are over the limit of {MAX_VALUES} in all"
            )));
        }
        Ok(())
    }

    fn add_function(&mut self, type_index: u32) -> Result<(), Refusal> {
        let values: u32 = arity(&self.type_arities, type_index);
        self.function_arities.push(values);
        self.count(values)
    }

    /// An export that takes and gives nothing.
    fn add_procedure(&mut self, name: &str, function: u32) {
        let [reactors, linkers]: [&'static str; 2] = INITIALIZERS;
        if name == reactors {
            self.initializer = Some((reactors, function));
        } else if name == linkers {
            self.initializer.get_or_insert((linkers, function));
        }
        self.is_command |= name == "_start";
    }

    /// A module that calls its own initializer must not have it run twice, and one whose
    /// initializer is empty must not pay for it.
    fn rule_out_initializer(&mut self, function: u32) {
        self.initializer.take_if(|(_, initializer)| *initializer == function);
    }

    fn body(&mut self, body: &FunctionBody<'_>) -> Result<(), Refusal> {
        let function: u32 = self.next_body;
        self.next_body += 1;
        for group in body.get_locals_reader()? {
            self.count(group?.0)?;
        }
        let mut operators: wasmparser::OperatorsReader<'_> = body.get_operators_reader()?;
        if operators.clone().read()? == Operator::End {
            self.rule_out_initializer(function);
        }
        let mut labels: Vec<u32> = vec![arity(&self.function_arities, function)];
        while !operators.eof() {
            self.operator(&operators.read()?, &mut labels)?;
        }
        Ok(())
    }

    /// `labels` are the arities of the blocks that are open, outermost first.
    fn operator(&mut self, operator: &Operator<'_>, labels: &mut Vec<u32>) -> Result<(), Refusal> {
        let label = |depth: u32| -> u32 { *labels.iter().nth_back(depth as usize).unwrap_or(&0) };
        let values: u32 = match *operator {
            Operator::Block { blockty } | Operator::Loop { blockty } | Operator::If { blockty } => {
                let values: u32 = match blockty {
                    BlockType::Empty => 0,
                    BlockType::Type(_) => 1,
                    BlockType::FuncType(index) => arity(&self.type_arities, index),
                };
                check_limit(labels.len(), MAX_NESTING, "blocks inside one another")?;
                labels.push(values);
                values
            }
            Operator::Else => label(0),
            Operator::End => labels.pop().unwrap_or(0),
            Operator::Br { relative_depth } | Operator::BrIf { relative_depth } => {
                label(relative_depth)
            }
            Operator::BrTable { ref targets } => {
                targets.targets().try_for_each(|depth| self.count(label(depth?)))?;
                label(targets.default())
            }
            Operator::Return => arity(labels, 0),
            Operator::Call { function_index } | Operator::ReturnCall { function_index } => {
                self.rule_out_initializer(function_index);
                arity(&self.function_arities, function_index)
            }
            Operator::CallIndirect { type_index, .. }
            | Operator::ReturnCallIndirect { type_index, .. } => {
                arity(&self.type_arities, type_index)
            }
            // These are refused here because some would be slow even to validate.
            _ => match features::unsupported_by(operator) {
                Some(feature) => return Err(Refusal(features::lacking(feature))),
                None => {
                    self.inventory.note_operator(operator);
                    0
                }
            },
        };
        self.count(values)
    }
}
