//! The price of host work, on top of the module's own fuel. docs/budgets.md has it as a table.

use crate::meter::Cycles;

pub(crate) const OPEN_OR_COMMIT: Cycles = Cycles(2000);

/// Any host call, with the bytes that it is given.
pub(crate) fn call(input_bytes: usize) -> Cycles {
    Cycles(50 + bytes(input_bytes).0)
}

pub(crate) fn filled(pixels: u64) -> Cycles {
    Cycles(pixels)
}

pub(crate) fn blitted(pixels: u64) -> Cycles {
    Cycles(2 * pixels)
}

pub(crate) fn bytes(count: usize) -> Cycles {
    Cycles(count as u64)
}
