//! One running copy of a module, and what its traps mean.

use aee_sdk::abi::{self, Host};
use wasmi::{Global, Linker, Store, TrapCode, TypedFunc};

use super::bridge::{Bridge, with_host};
use crate::cause::Cause;
use crate::module::{Instance, Request};

pub(super) struct Sandbox {
    store: Store<Bridge>,
    main: TypedFunc<(u32, u32, u32, u32, u32), u32>,
    /// The compiler's stack pointer, if it is exported, and its first value.
    stack: Option<(Global, i32)>,
    memory_limit: u64,
}

impl Sandbox {
    pub(super) fn new(
        module: &wasmi::Module,
        linker: &Linker<Bridge>,
        host: &mut dyn Host,
        memory_limit: u64,
    ) -> Result<Self, String> {
        let mut store = Store::new(module.engine(), Bridge::default());
        store.limiter(|bridge| bridge);
        let instance: wasmi::Instance =
            with_host(&mut store, host, |store| linker.instantiate_and_start(store, module))
                .map_err(|error| {
                    if store.data().was_denied_memory {
                        let limit: u64 = memory_limit / 1024;
                        format!("the module starts with more memory than the handset's {limit} KiB")
                    } else {
                        format!("the module cannot be instantiated: {error}")
                    }
                })?;
        store.data_mut().memory = instance.get_memory(&store, "memory");
        let main: TypedFunc<_, _> =
            instance.get_typed_func(&store, abi::ENTRY_NAME).map_err(|_| {
                format!(
                    "the module does not export `{}`, with five i32 parameters and an i32 result",
                    abi::ENTRY_NAME
                )
            })?;
        let stack: Option<(Global, i32)> = instance
            .get_global(&store, "__stack_pointer")
            .and_then(|pointer| Some((pointer, pointer.get(&store).i32()?)));
        Ok(Self { store, main, stack, memory_limit })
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
        let fuel: u64 = host.fuel();
        let answer: Result<usize, Cause> = with_host(&mut self.store, host, |store| {
            store.set_fuel(fuel)?;
            self.main.call(store, (operation, object as u32, first, second, third))
        })
        .map(|answer| answer as usize)
        .map_err(|error| self.explain(&error));
        // wasmi stops before a block that it cannot pay for, and so with a little fuel in hand.
        let is_spent: bool = answer == Err(Cause::Watchdog);
        host.set_fuel(if is_spent { 0 } else { self.store.get_fuel().unwrap_or_default() });
        answer
    }
}
