//! An ARMv5TE processor in user mode, with Thumb, checked memory and exact cycles.
//!
//! Both instruction sets decode to one form, so there is only one interpreter, and it is small enough for a web page.
//! Whatever needs a later architecture, a coprocessor or a privileged mode stops as [`Stop::Undefined`].
//!
//! The cores on crates.io do not fit: `rsemu` is too large for that page, `arm32_cpu` gets `SMULBB` wrong without an
//! error, and `armv4t_emu` stops at ARMv4T. This one is checked against QEMU, in `tests/qemu`.
//!
//! An unaligned access behaves as on an ARM9: a loaded word is rotated, and everything else ignores the low bits of its
//! address.

mod arm;
mod cache;
mod cpu;
mod execute;
mod flags;
mod instruction;
mod memory;
mod multiply;
mod shifter;
mod thumb;
mod transfer;

pub use cpu::{Cpu, Stop};
pub use memory::{BadAddress, Memory};
