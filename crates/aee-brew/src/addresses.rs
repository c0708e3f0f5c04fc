//! Where things are in a module's address space.
//!
//! Its memory is one run: the stack, the tables of functions, the module's image, then the heap,
//! which grows. Nothing is mapped below the stack, so a null pointer or an overflow is caught.

use crate::objects::Table;

pub(crate) const MEMORY_START: u32 = 0x10_0000;
pub(crate) const STACK_TOP: u32 = MEMORY_START + 0x1_0000;
/// Where the image's first byte is. The two words before it are the loader's.
pub(crate) const IMAGE: u32 = STACK_TOP + 0x4000;

/// Every table has this many, so that a call to a later version's function can be named.
pub(crate) const SLOTS: u32 = 128;
/// The handset's functions are at addresses that hold no code. A jump to one stops the CPU.
const FUNCTIONS: u32 = 0xF000_0000;
/// Where a function of the module's returns to.
pub(crate) const RETURN: u32 = 0xFFFF_FF00;

pub(crate) fn of_table(table: Table) -> u32 {
    STACK_TOP + 4 * SLOTS * table as u32
}

pub(crate) fn of_function(table: usize, slot: usize) -> u32 {
    FUNCTIONS + 4 * (SLOTS * table as u32 + slot as u32)
}

/// The numbers of a function's table and slot.
pub(crate) fn function_at(address: u32) -> Option<(usize, usize)> {
    let number: u32 = address.checked_sub(FUNCTIONS)? / 4;
    Some(((number / SLOTS) as usize, (number % SLOTS) as usize))
}
