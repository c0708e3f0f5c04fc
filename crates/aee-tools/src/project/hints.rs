//! What ordinary Rust takes for granted and the sandbox lacks, with the remedies.

use cargo_metadata::diagnostic::Diagnostic;

pub(super) const PRINTING: &str = "what println!, eprintln! and dbg! write is lost in the sandbox; \
    use aee_sdk::log::info!, whose lines reach the terminal and tests";

pub(super) const GETRANDOM: &str = "A crate needs getrandom, and the sandbox has no randomness but \
    the shell's, which keeps runs repeatable. Do not turn on its `js` or `wasm_js` feature.\n\
    `cargo tree --target wasm32-unknown-unknown -i getrandom` shows which crate it is. Depend on \
    that with `default-features = false`, and seed it from the shell, as in\n\n    \
    fastrand = { version = \"2\", default-features = false }\n    \
    let mut random = fastrand::Rng::with_seed(shell.random().into());";

/// Only the printing macros bring this message of the standard library's into a module.
pub(super) fn prints(wasm: &[u8]) -> bool {
    const MESSAGE: &[u8] = b"failed printing to ";
    wasm.windows(MESSAGE.len()).any(|bytes| bytes == MESSAGE)
}

pub(super) fn is_from_getrandom(error: &Diagnostic) -> bool {
    error.spans.iter().any(|span| span.file_name.contains("getrandom"))
}
