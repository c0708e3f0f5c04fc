//! An ARMv5TE processor in user mode, with Thumb, checked memory and exact cycles.
//!
//! Both instruction sets decode to one form, so there is only one interpreter, and it is small enough for a web page.
//! Whatever needs a later architecture, a coprocessor or a privileged mode stops as [`Stop::Undefined`].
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
