//! One running copy of a module, and what its traps mean.

use aee_sdk::abi::{self, Host};
use wasmi::{Global, Linker, Store, TrapCode, TypedFunc};

use super::bridge::{Bridge, MEMORY_EXPORT, with_host};
use super::saving::Parts;
use crate::cause::Cause;
use crate::image::{MAX_PARTS, ModuleImage};
use crate::module::{Instance, Request};
use crate::pages::PagePool;

pub(super) struct Sandbox {
    machine: Machine,
    main: TypedFunc<(u32, u32, u32, u32, u32), u32>,
    instance: wasmi::Instance,
    parts: Option<Parts>,
}

/// What any of the module's code runs on, its start function included.
struct Machine {
    store: Store<Bridge>,
    /// The compiler's stack pointer, if it is exported, and its first value.
    stack: Option<(Global, i32)>,
    memory_limit: u64,
}

impl Sandbox {
    /// Runs the module's start function and then `initializer`, on the host's fuel.
    pub(super) fn new(
        module: &wasmi::Module,
        linker: &Linker<Bridge>,
        initializer: Option<&str>,
        host: &mut dyn Host,
        memory_limit: u64,
    ) -> Result<Self, String> {
        let mut store = Store::new(module.engine(), Bridge::default());
        store.limiter(|bridge| bridge);
        let mut machine = Machine { store, stack: None, memory_limit };
        let instance: wasmi::Instance = machine.instantiate(module, linker, host)?;
        let main: TypedFunc<_, _> =
            instance.get_typed_func(&machine.store, abi::ENTRY_NAME).map_err(|_| {
                format!(
                    "the module does not export `{}`, with five i32 parameters and an i32 result",
                    abi::ENTRY_NAME
                )
            })?;
        if let Some(name) = initializer {
            machine
                .run(host, |store| {
                    instance.get_typed_func::<(), ()>(&*store, name)?.call(store, ())
                })
                .map_err(|error| {
                    format!("the module failed in `{name}`: {}", machine.explain(&error))
                })?;
        }
        Ok(Self { machine, main, instance, parts: None })
    }

    /// For a module that has been [exposed](super::expose).
    pub(super) fn savable(self) -> Self {
        Self { parts: Some(Parts::of(self.instance, &self.machine.store)), ..self }
    }
}

impl Machine {
    fn instantiate(
        &mut self,
        module: &wasmi::Module,
        linker: &Linker<Bridge>,
        host: &mut dyn Host,
    ) -> Result<wasmi::Instance, String> {
        let fuel: u64 = host.fuel();
        let made = self.run(host, |store| linker.instantiate_and_start(store, module));
        let instance: wasmi::Instance = made.map_err(|error| {
            if host.fuel() < fuel {
                format!("the module failed in its start function: {}", self.explain(&error))
            } else if self.store.data().was_denied_memory {
                let limit: u64 = self.memory_limit / 1024;
                format!("the module starts with more memory than the handset's {limit} KiB")
            } else {
                format!("the module cannot be instantiated: {error}")
            }
        })?;
        self.store.data_mut().memory = instance.get_memory(&self.store, MEMORY_EXPORT);
        self.stack = instance
            .get_global(&self.store, "__stack_pointer")
            .and_then(|pointer| Some((pointer, pointer.get(&self.store).i32()?)));
        Ok(instance)
    }

    /// Does `work` on the host's fuel, and hands back what is left.
    fn run<T>(
        &mut self,
        host: &mut dyn Host,
        work: impl FnOnce(&mut Store<Bridge>) -> Result<T, wasmi::Error>,
    ) -> Result<T, wasmi::Error> {
        self.store.set_fuel(host.fuel())?;
        let answer: Result<T, wasmi::Error> = with_host(&mut self.store, host, work);
        // wasmi stops before a block that it cannot pay for, and so with a little fuel in hand.
        let is_spent: bool =
            answer.as_ref().is_err_and(|error| error.as_trap_code() == Some(TrapCode::OutOfFuel));
        host.set_fuel(if is_spent { 0 } else { self.store.get_fuel()? });
        answer
    }

    fn explain(&mut self, error: &wasmi::Error) -> Cause {
        if let Some(cause) = self.store.data_mut().fault.take() {
            return cause;
        }
        match error.as_trap_code() {
            Some(TrapCode::OutOfFuel) => Cause::Watchdog,
            Some(TrapCode::StackOverflow) => Cause::StackOverflow,
            Some(TrapCode::MemoryOutOfBounds) if self.has_left_its_stack() => Cause::StackOverflow,
            _ if self.store.data().was_denied_memory => Cause::OutOfMemory(self.memory_limit),
            Some(TrapCode::MemoryOutOfBounds) => Cause::BadPointer(None),
            _ => Cause::Trap(error.to_string()),
        }
    }

    /// The stack is at the start of memory and grows down, so it overflows to addresses below zero.
    fn has_left_its_stack(&self) -> bool {
        // A function that calls no other uses its frame without storing the pointer.
        const LEAF_FRAME_BYTES: i32 = 1024;
        self.stack.is_some_and(|(pointer, top)| {
            pointer.get(&self.store).i32().is_some_and(|now| now < top.min(LEAF_FRAME_BYTES))
        })
    }
}

impl Instance for Sandbox {
    fn enter(&mut self, host: &mut dyn Host, request: Request) -> Result<usize, Cause> {
        let (operation, object, [first, second, third]): (u32, usize, [u32; 3]) = request.to_raw();
        let arguments = (operation, object as u32, first, second, third);
        let answer = self.machine.run(host, |store| self.main.call(store, arguments));
        answer.map(|answer| answer as usize).map_err(|error| self.machine.explain(&error))
    }

    fn save(&mut self, pool: &mut PagePool) -> Result<ModuleImage, String> {
        let parts: &Parts = self.parts.as_ref().ok_or_else(|| {
            format!(
                "it has over {MAX_PARTS} globals, segments or functions that its code can change"
            )
        })?;
        Ok(ModuleImage::Wasm(parts.save(&mut self.machine.store, pool)))
    }

    fn restore(&mut self, host: &mut dyn Host, image: &ModuleImage) -> Result<(), String> {
        let restored: Option<()> = match (&self.parts, image) {
            (Some(parts), ModuleImage::Wasm(image)) => {
                with_host(&mut self.machine.store, host, |store| parts.restore(store, image))
            }
            _ => None,
        };
        restored.ok_or_else(|| "its memory, globals or tables do not fit its module".into())
    }
}
