//! The price of host work, on top of the module's own fuel. docs/budgets.md has it as a table.

use aee_sdk::abi::Call;

use crate::meter::Cycles;

pub(crate) const OPEN_OR_COMMIT: Cycles = Cycles(2000);

/// Any host call, with the bytes that it is given.
pub(crate) fn call(input_bytes: usize) -> Cycles {
    Cycles(50 + bytes(input_bytes).0)
}

/// Whether a call pays for the pixels that it draws from its input, in place of that input's bytes.
pub(crate) fn pays_by_pixel(call: Call) -> bool {
    use aee_sdk::abi::DisplayCall::{present, present_indexed};
    matches!(call, Call::Pixels(_) | Call::Display(present | present_indexed))
}

pub(crate) fn filled(pixels: u64) -> Cycles {
    Cycles(pixels)
}

pub(crate) fn blitted(pixels: u64) -> Cycles {
    Cycles(2 * pixels)
}

/// A blit that is scaled, turned, tinted or blended costs more than a plain one.
pub(crate) fn drawn(pixels: u64, is_plain: bool) -> Cycles {
    if is_plain { blitted(pixels) } else { Cycles(3 * pixels) }
}

pub(crate) fn bytes(count: usize) -> Cycles {
    Cycles(count as u64)
}
