//! WebAssembly modules, run by the wasmi interpreter.

use std::cell::RefCell;
use std::ffi::c_void;
use std::ops::Range;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};

use aee_sdk::abi::{self, Call, Host, Signature};
use wasmi::{
    Caller, CompilationMode, Config, Engine, FuncType, Global, Instance, Linker, Memory, Store,
    TrapCode, TypedFunc, Val, ValType,
};
use wasmi_core::LimiterError;

use super::{Entry, PROBE_IMPORT, Probe, Request, Vitals};
use crate::{Cause, Cycles};

const IMPORT_MODULE: &str = "aee";
const MAX_MODULE_BYTES: usize = 8 << 20;
const MAX_CALL_DEPTH: usize = 4096;
const MAX_TABLE_ENTRIES: usize = 65_536;

/// A module's bytes, compiled when first needed.
pub(crate) struct Binary {
    wasm: Vec<u8>,
    probe: Option<Arc<dyn Probe>>,
    compiled: OnceLock<Result<wasmi::Module, String>>,
}

/// What the engine's callbacks can reach.
struct Bridge {
    vitals: Rc<Vitals>,
    memory: Option<Memory>,
    /// Points to a `&mut dyn Host` while the module runs, and is null otherwise.
    host: *mut c_void,
    /// The module cannot say why it aborts, but this shows when memory was the reason.
    was_denied_memory: bool,
}

pub(super) struct Sandbox {
    store: RefCell<Store<Bridge>>,
    main: TypedFunc<(u32, u32, u32, u32, u32), u32>,
    /// The compiler's stack pointer, if it is exported, and its first value.
    stack: Option<(Global, i32)>,
}

impl Binary {
    pub(super) fn new(wasm: Vec<u8>, probe: Option<Arc<dyn Probe>>) -> Self {
        Self { wasm, probe, compiled: OnceLock::new() }
    }

    pub(super) fn wasm(&self) -> &[u8] {
        &self.wasm
    }

    fn compile(&self) -> Result<wasmi::Module, String> {
        if self.wasm.len() > MAX_MODULE_BYTES {
            return Err(format!(
                "the module has {} bytes, and the limit is {MAX_MODULE_BYTES}",
                self.wasm.len()
            ));
        }
        let mut config: Config = Config::default();
        // Lazy compilation would charge translation to whichever event came first.
        config.consume_fuel(true).compilation_mode(CompilationMode::Eager);
        config.allow_start_fn(false).wasm_multi_memory(false).ignore_custom_sections(true);
        config.set_max_recursion_depth(MAX_CALL_DEPTH);
        wasmi::Module::new(&Engine::new(&config), &self.wasm)
            .map_err(|error| format!("the module is not valid WebAssembly: {error}"))
    }

    pub(super) fn instantiate(&self, vitals: Rc<Vitals>) -> Result<Sandbox, String> {
        let module: &wasmi::Module = self.compiled.get_or_init(|| self.compile()).as_ref()?;
        let limit_kib: u64 = vitals.memory_limit / 1024;
        let bridge: Bridge =
            Bridge { vitals, memory: None, host: std::ptr::null_mut(), was_denied_memory: false };
        let mut store: Store<Bridge> = Store::new(module.engine(), bridge);
        store.limiter(|bridge| bridge);
        let instance: Instance = link(module, self.probe.clone())?
            .instantiate_and_start(&mut store, module)
            .map_err(|error| {
                if store.data().was_denied_memory {
                    format!("the module starts with more memory than the handset's {limit_kib} KiB")
                } else {
                    format!("the module cannot be instantiated: {error}")
                }
            })?;
        store.data_mut().memory = instance.get_memory(&store, "memory");
        let main: TypedFunc<(u32, u32, u32, u32, u32), u32> =
            instance.get_typed_func(&store, abi::ENTRY_NAME).map_err(|_| {
                format!(
                    "the module does not export `{}`, with five i32 parameters and an i32 result",
                    abi::ENTRY_NAME
                )
            })?;
        let stack: Option<(Global, i32)> = instance
            .get_global(&store, "__stack_pointer")
            .and_then(|pointer| Some((pointer, pointer.get(&store).i32()?)));
        Ok(Sandbox { store: RefCell::new(store), main, stack })
    }
}

fn import_type(signature: Signature) -> FuncType {
    let slices: usize = signature.input.iter().chain(&signature.output).count();
    FuncType::new(vec![ValType::I32; signature.words.len() + 2 * slices], [ValType::I64])
}

fn link(module: &wasmi::Module, probe: Option<Arc<dyn Probe>>) -> Result<Linker<Bridge>, String> {
    let mut linker: Linker<Bridge> = Linker::new(module.engine());
    linker.allow_shadowing(true);
    for import in module.imports() {
        let (source, name): (&str, &str) = (import.module(), import.name());
        if let Some(probe) = probe.clone().filter(|_| (source, name) == PROBE_IMPORT) {
            let pass = move |caller: Caller<'_, Bridge>, marker: u32| -> Result<(), wasmi::Error> {
                probe.pass(
                    caller.data().vitals.event_number.get(),
                    marker,
                    Cycles(caller.get_fuel()?),
                );
                Ok(())
            };
            linker.func_wrap(source, name, pass).map_err(|error| error.to_string())?;
            continue;
        }
        let call: Call = *Call::ALL
            .iter()
            .find(|call| source == IMPORT_MODULE && call.signature().name == name)
            .ok_or_else(|| {
                format!(
                    "the module imports `{source:.80}.{name:.80}`, a call that this handset lacks"
                )
            })?;
        let expected: FuncType = import_type(call.signature());
        if import.ty().func() != Some(&expected) {
            let count: usize = expected.params().len();
            return Err(format!(
                "the import `{source}.{name}` must have {count} i32 parameters and an i64 result"
            ));
        }
        linker
            .func_new(source, name, expected, move |caller, parameters, results| {
                results[0] = Val::I64(serve_call(caller, call, parameters)?);
                Ok(())
            })
            .map_err(|error| error.to_string())?;
    }
    Ok(linker)
}

fn serve_call(
    mut caller: Caller<'_, Bridge>,
    call: Call,
    parameters: &[Val],
) -> Result<i64, wasmi::Error> {
    let mut values: [i32; abi::MAX_WORDS + 4] = [0; _];
    for (value, parameter) in values.iter_mut().zip(parameters) {
        *value = parameter.i32().unwrap_or_default();
    }
    let signature: Signature = call.signature();
    let (words, slices): (&[i32], &[i32]) = values.split_at(signature.words.len());
    let mut ranges =
        slices.as_chunks().0.iter().map(|&[start, length]| address_range(start, length));
    let input: Range<usize> = signature.input.and_then(|_| ranges.next()).unwrap_or_default();
    let output: Range<usize> = signature.output.and_then(|_| ranges.next()).unwrap_or_default();

    caller.data().vitals.fuel.set(Cycles(caller.get_fuel()?));
    let (memory, bridge): (&mut [u8], &mut Bridge) = match caller.data().memory {
        Some(memory) => memory.data_and_store_mut(&mut caller),
        None => (&mut [], caller.data_mut()),
    };
    // SAFETY: callbacks run only inside `Sandbox::enter`, which keeps the host alive and unused.
    let host: &mut dyn Host = unsafe { *bridge.host.cast::<&mut dyn Host>() };
    let answer: Option<i64> = split_memory(memory, input, output)
        .map(|(input, output)| host.call(call, words, input, output));
    if answer.is_none() {
        bridge.vitals.fail(Cause::BadPointer(Some(signature.name)));
    }
    let (fuel, has_failed): (Cycles, bool) =
        (bridge.vitals.fuel.get(), bridge.vitals.fault.get().is_some());
    caller.set_fuel(fuel.0)?;
    answer.filter(|_| !has_failed).ok_or_else(|| wasmi::Error::new("fault"))
}

/// An empty slice may have any address, as Rust's do.
fn address_range(start: i32, length: i32) -> Range<usize> {
    let (start, length): (usize, usize) = (start as u32 as usize, length as u32 as usize);
    if length == 0 { 0..0 } else { start..start.saturating_add(length) }
}

/// Both ranges must be inside the memory, and apart.
fn split_memory(
    memory: &mut [u8],
    input: Range<usize>,
    output: Range<usize>,
) -> Option<(&[u8], &mut [u8])> {
    let [input, output]: [&mut [u8]; 2] = memory.get_disjoint_mut([input, output]).ok()?;
    Some((input, output))
}

impl Entry for Sandbox {
    fn enter(&self, mut host: &mut dyn Host, request: Request) -> usize {
        let Request { operation, object, arguments: [first, second, third] } = request;
        let store: &mut Store<Bridge> = &mut self.store.borrow_mut();
        store.data_mut().host = (&raw mut host).cast();
        store.data_mut().was_denied_memory = false;
        let fuel: Cycles = store.data().vitals.fuel.get();
        let answer: Result<u32, wasmi::Error> = store.set_fuel(fuel.0).and_then(|()| {
            self.main.call(&mut *store, (operation, object as u32, first, second, third))
        });
        store.data_mut().host = std::ptr::null_mut();
        let vitals: &Vitals = &store.data().vitals;
        vitals.fuel.set(Cycles(store.get_fuel().unwrap_or_default()));
        answer.unwrap_or_else(|error| {
            vitals.fail(self.explain(store, &error));
            0
        }) as usize
    }
}

impl Sandbox {
    fn explain(&self, store: &Store<Bridge>, error: &wasmi::Error) -> Cause {
        let bridge: &Bridge = store.data();
        match error.as_trap_code() {
            Some(TrapCode::OutOfFuel) => {
                bridge.vitals.fuel.set(Cycles(0));
                Cause::Watchdog
            }
            Some(TrapCode::StackOverflow) => Cause::StackOverflow,
            Some(TrapCode::MemoryOutOfBounds) if self.has_left_its_stack(store) => {
                Cause::StackOverflow
            }
            _ if bridge.was_denied_memory => Cause::OutOfMemory(bridge.vitals.memory_limit),
            Some(TrapCode::MemoryOutOfBounds) => Cause::BadPointer(None),
            _ => Cause::Trap(error.to_string()),
        }
    }

    /// The stack is at the start of memory and grows down, so it overflows to addresses below zero.
    fn has_left_its_stack(&self, store: &Store<Bridge>) -> bool {
        // A function that calls no other uses its frame without storing the pointer.
        const LEAF_FRAME_BYTES: i32 = 1024;
        self.stack.is_some_and(|(pointer, top)| {
            pointer.get(store).i32().is_some_and(|now| now < top.min(LEAF_FRAME_BYTES))
        })
    }
}

impl wasmi::ResourceLimiter for Bridge {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        _: Option<usize>,
    ) -> Result<bool, LimiterError> {
        let has_room: bool = self.vitals.take_memory((desired - current) as u64);
        self.was_denied_memory |= !has_room;
        Ok(has_room)
    }

    fn table_growing(
        &mut self,
        _: usize,
        desired: usize,
        _: Option<usize>,
    ) -> Result<bool, LimiterError> {
        Ok(desired <= MAX_TABLE_ENTRIES)
    }

    fn instances(&self) -> usize {
        1
    }

    fn tables(&self) -> usize {
        4
    }

    fn memories(&self) -> usize {
        1
    }
}
