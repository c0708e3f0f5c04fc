//! WebAssembly's optional features: which the handset has, and the names of those that it lacks.

use wasmparser::{Operator, Validator, WasmFeatures};

/// Those of wasmi as `binary.rs` sets it up.
const SUPPORTED: WasmFeatures = WasmFeatures::WASM2
    .difference(WasmFeatures::SIMD)
    .union(WasmFeatures::TAIL_CALL)
    .union(WasmFeatures::EXTENDED_CONST);

/// Each comes after any that it builds on.
const UNSUPPORTED: [(WasmFeatures, &str); 14] = [
    (WasmFeatures::SIMD, "SIMD"),
    (WasmFeatures::RELAXED_SIMD, "relaxed SIMD"),
    (WasmFeatures::THREADS, "threads (shared memory and atomics)"),
    (WasmFeatures::MULTI_MEMORY, "multiple memories"),
    (WasmFeatures::MEMORY64, "64-bit memory"),
    (WasmFeatures::EXCEPTIONS, "exception handling"),
    (WasmFeatures::LEGACY_EXCEPTIONS, "exception handling"),
    (WasmFeatures::FUNCTION_REFERENCES, "typed function references"),
    (WasmFeatures::GC, "garbage collection"),
    (WasmFeatures::CUSTOM_PAGE_SIZES, "custom page sizes"),
    (WasmFeatures::WIDE_ARITHMETIC, "wide arithmetic"),
    (WasmFeatures::MEMORY_CONTROL, "memory control"),
    (WasmFeatures::STACK_SWITCHING, "stack switching"),
    (WasmFeatures::SHARED_EVERYTHING_THREADS, "shared-everything threads"),
];

pub(super) fn lacking(feature: &str) -> String {
    format!("the module uses {feature}, a WebAssembly feature that this handset lacks")
}

pub(super) fn invalid(error: impl std::fmt::Display) -> String {
    format!("the module is not valid WebAssembly: {error}")
}

/// The name of the feature that has this instruction, if the handset lacks it.
pub(super) fn unsupported_by(operator: &Operator<'_>) -> Option<&'static str> {
    macro_rules! proposal_of {
        ($(@$proposal:ident $name:ident $({ $($fields:tt)* })? => $visit:ident $arity:tt)*) => {
            match operator {
                $(Operator::$name { .. } => stringify!($proposal),)*
                _ => "mvp",
            }
        };
    }
    let proposal: &str = wasmparser::for_each_operator!(proposal_of);
    if proposal == "mvp" {
        return None;
    }
    let mut flags = WasmFeatures::all().iter_names();
    let (_, feature) = flags.find(|(flag, _)| flag.eq_ignore_ascii_case(proposal))?;
    UNSUPPORTED.iter().find(|(lacked, _)| *lacked == feature).map(|(_, name)| *name)
}

/// Why wasmi refused a module. It does not tell a module that is wrong from one that is beyond it.
pub(super) fn diagnose(wasm: &[u8], refusal: &wasmi::Error) -> String {
    let validate = |extras: usize| -> wasmparser::Result<()> {
        let features = UNSUPPORTED[..extras].iter().map(|(feature, _)| *feature);
        let features: WasmFeatures = features.fold(SUPPORTED, WasmFeatures::union);
        Validator::new_with_features(features).validate_all(wasm).map(drop)
    };
    if let Err(error) = validate(UNSUPPORTED.len()) {
        return invalid(error);
    }
    // The last of the fewest extras that make it valid is one that it needs.
    let counts: Vec<usize> = (0..UNSUPPORTED.len()).collect();
    match counts.partition_point(|&extras| validate(extras).is_err()) {
        0 => format!("the module is valid, but past a limit of the engine: {refusal}"),
        fewest => lacking(UNSUPPORTED[fewest - 1].1),
    }
}
