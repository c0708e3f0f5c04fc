//! A module's imports: each is checked against the table, and then leads to the host.

use std::ops::Range;
use std::sync::Arc;

use aee_sdk::abi::{Call, Host, Signature};
use wasmi::{Caller, FuncType, Linker, Memory, Val, ValType};

use super::bridge::{Bridge, MEMORY_EXPORT};
use crate::cause::Cause;
use crate::meter::Cycles;

const IMPORT_MODULE: &str = "aee";
const NO_JAVASCRIPT: &str = ". A crate uses wasm-bindgen, and the sandbox has no JavaScript. \
    `cargo tree --target wasm32-unknown-unknown -i wasm-bindgen` shows which; depend on that with \
    `default-features = false`, and take time and randomness from the shell";

/// The module and name of the import that leads to a [`Probe`]. It takes one `i32`.
pub const PROBE_IMPORT: (&str, &str) = ("aee_probe", "pass");

/// Follows a module that has been rewritten to call [`PROBE_IMPORT`], as a profiler does.
/// See [`Package::with_probe`](crate::Package::with_probe).
pub trait Probe: Send + Sync {
    /// The module passed `marker` during the event of this [number](crate::EventRecord::number),
    /// with `fuel` left before the watchdog.
    fn pass(&self, event_number: u64, marker: u32, fuel: Cycles);
}

pub(super) fn link(
    module: &wasmi::Module,
    probe: Option<&Arc<dyn Probe>>,
) -> Result<Linker<Bridge>, String> {
    let mut linker: Linker<Bridge> = Linker::new(module.engine());
    linker.allow_shadowing(true);
    for import in module.imports() {
        match probe.filter(|_| (import.module(), import.name()) == PROBE_IMPORT) {
            Some(probe) => link_probe(&mut linker, probe.clone())?,
            None => link_call(&mut linker, &import)?,
        }
    }
    Ok(linker)
}

fn link_probe(linker: &mut Linker<Bridge>, probe: Arc<dyn Probe>) -> Result<(), String> {
    let pass = move |mut caller: Caller<'_, Bridge>, marker: u32| -> Result<(), wasmi::Error> {
        let event_number: u64 = caller.data_mut().host().event_number();
        probe.pass(event_number, marker, Cycles(caller.get_fuel()?));
        Ok(())
    };
    linker.func_wrap(PROBE_IMPORT.0, PROBE_IMPORT.1, pass).map_err(|error| error.to_string())?;
    Ok(())
}

fn link_call(linker: &mut Linker<Bridge>, import: &wasmi::ImportType<'_>) -> Result<(), String> {
    let source: &str = import.module();
    let name: &str = import.name();
    if import.ty().func().is_none() {
        return Err(format!(
            "the module imports `{source:.80}.{name:.80}`, and this handset provides only calls: \
             a module must define its own memory, tables and globals"
        ));
    }
    let is_it = |call: &&Call| -> bool { source == IMPORT_MODULE && call.signature().name == name };
    let call: Call = *Call::ALL.iter().find(is_it).ok_or_else(|| {
        let note: &str = match source {
            _ if source.starts_with("wasi") => " (it has no WASI)",
            _ if source.starts_with("__wbindgen") => NO_JAVASCRIPT,
            _ => "",
        };
        format!(
            "the module imports `{source:.80}.{name:.80}`, a call that this handset lacks{note}"
        )
    })?;
    let count: usize = call.signature().parameter_count();
    let expected = FuncType::new(vec![ValType::I32; count], [ValType::I64]);
    if import.ty().func() != Some(&expected) {
        return Err(format!(
            "the import `{source}.{name}` must have {count} i32 parameters and an i64 result"
        ));
    }
    let signature: Signature = call.signature();
    // Unlike a function that takes a list of values, a typed one allocates nothing when it is called.
    macro_rules! link_by_count {
        ($($count:literal($($value:ident)*))*) => {
            match count {
                $($count => linker.func_wrap(source, name, move |caller: Caller<'_, Bridge>, $($value: i32),*| {
                    serve_call(caller, call, &signature, &[$($value),*])
                }),)*
                _ => linker.func_new(source, name, expected, move |caller, values, results| {
                    let values: Vec<i32> = values.iter().filter_map(Val::i32).collect();
                    results[0] = Val::I64(serve_call(caller, call, &signature, &values)?);
                    Ok(())
                }),
            }
        };
    }
    // Each count is more code to build and to download, so only those of the busiest calls are here.
    link_by_count!(3(a b c) 4(a b c d) 5(a b c d e) 6(a b c d e f) 8(a b c d e f g h) 9(a b c d e f g h i))
        .map_err(|error| error.to_string())?;
    Ok(())
}

#[inline(never)]
fn serve_call(
    mut caller: Caller<'_, Bridge>,
    call: Call,
    signature: &Signature,
    values: &[i32],
) -> Result<i64, wasmi::Error> {
    let (words, slices): (&[i32], &[i32]) = values.split_at(signature.words.len());
    let mut ranges =
        slices.as_chunks().0.iter().map(|&[start, length]| address_range(start, length));
    let input: Range<usize> = signature.input.and_then(|_| ranges.next()).unwrap_or_default();
    let output: Range<usize> = signature.output.and_then(|_| ranges.next()).unwrap_or_default();

    let fuel: u64 = caller.get_fuel()?;
    // A start function runs before the bridge has been told of the memory.
    let memory: Option<Memory> =
        caller.data().memory.or_else(|| caller.get_export(MEMORY_EXPORT)?.into_memory());
    let (memory, bridge): (&mut [u8], &mut Bridge) = match memory {
        Some(memory) => memory.data_and_store_mut(&mut caller),
        None => (&mut [], caller.data_mut()),
    };
    // Both ranges must be inside the memory, and apart.
    let Ok([input, output]) = memory.get_disjoint_mut([input, output]) else {
        bridge.fault = Some(Cause::BadPointer(Some(signature.name)));
        return Err(wasmi::Error::new("fault"));
    };
    let host: &mut dyn Host = bridge.host();
    host.set_fuel(fuel);
    let answer: i64 = host.call(call, words, input, output);
    // A call that faults answers with an error.
    let has_faulted: bool = answer < 0 && host.has_faulted();
    let fuel: u64 = host.fuel();
    caller.set_fuel(fuel)?;
    if has_faulted { Err(wasmi::Error::new("fault")) } else { Ok(answer) }
}

/// An empty slice may have any address, as Rust's do.
fn address_range(start: i32, length: i32) -> Range<usize> {
    let start = start as u32 as usize;
    if length == 0 { 0..0 } else { start..start.saturating_add(length as u32 as usize) }
}
