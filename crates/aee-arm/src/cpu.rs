//! The processor's state, and why it stops.

use crate::flags::Flags;
use crate::instruction::PC;
use crate::memory::BadAddress;

/// The registers and flags of user mode.
#[derive(Clone, Default)]
pub struct Cpu {
    /// The last is [`pc`](Self::pc). Change it with [`jump`](Self::jump).
    pub registers: [u32; 16],
    pub(crate) flags: Flags,
    pub(crate) is_thumb: bool,
}

/// Why [`Cpu::run`] returned. An instruction that stops it costs one cycle and changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The fuel is 0.
    OutOfFuel,
    /// [`Cpu::pc`] is outside memory, which is how a guest calls the host or returns to it. It costs nothing.
    Unmapped,
    /// A load from outside memory.
    Read(BadAddress),
    /// A store to outside memory.
    Write(BadAddress),
    /// This instruction is not one of ARMv5TE's user mode.
    Undefined(u32),
    /// An `SVC` with this number. [`Cpu::pc`] is still its address.
    SystemCall(u32),
}

impl Cpu {
    /// Goes to `target` as `BX` does: bit 0 selects Thumb.
    pub fn jump(&mut self, target: u32) {
        self.is_thumb = target & 1 != 0;
        self.registers[PC] = target & !(self.instruction_size() - 1);
    }

    /// The address of the next instruction to run, or of the one that faulted.
    pub fn pc(&self) -> u32 {
        self.registers[PC]
    }

    /// Whether the next instruction is Thumb.
    pub fn is_thumb(&self) -> bool {
        self.is_thumb
    }

    /// N, Z, C, V and Q, in the top five bits as in the CPSR.
    pub fn flags(&self) -> u32 {
        self.flags.cpsr()
    }

    /// Sets N, Z, C, V and Q from the top five bits.
    pub fn set_flags(&mut self, cpsr: u32) {
        self.flags = Flags::from_cpsr(cpsr);
    }

    #[inline(always)]
    pub(crate) fn instruction_size(&self) -> u32 {
        if self.is_thumb { 2 } else { 4 }
    }

    /// The register that the low four bits of `number` name.
    #[inline(always)]
    pub(crate) fn register(&mut self, number: impl Into<u32>) -> &mut u32 {
        &mut self.registers[number.into() as usize % 16]
    }
}
