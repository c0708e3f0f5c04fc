//! The barrel shifter.

use crate::cpu::Cpu;
use crate::instruction::{Instruction, Operand, bit};

impl Cpu {
    /// The second operand, and the carry that a logical operation would take from it.
    #[inline(always)]
    pub(crate) fn operand(&mut self, instruction: &Instruction) -> (u32, bool) {
        let (value, carry): (u32, bool) = (*self.register(instruction.rm), self.flags.carry);
        if matches!(instruction.operand, Operand::Immediate | Operand::Register) {
            let is_register: bool = instruction.operand == Operand::Register;
            return (
                std::hint::select_unpredictable(is_register, value, instruction.immediate),
                carry,
            );
        }
        let amount = u32::from(instruction.shift);
        match instruction.operand {
            Operand::Lsl => left(value, amount),
            Operand::Lsr => right(value.into(), amount),
            Operand::Asr => right((value as i32).into(), amount),
            Operand::Ror => rotate(value, amount),
            Operand::Rrx => (u32::from(carry) << 31 | value >> 1, bit(value, 0)),
            Operand::RotatedImmediate => (instruction.immediate, bit(instruction.immediate, 31)),
            by_register => match (by_register, *self.register(instruction.shift) & 0xFF) {
                (_, 0) => (value, carry),
                (Operand::LslByRegister, amount) => left(value, amount.min(33)),
                (Operand::LsrByRegister, amount) => right(value.into(), amount.min(33)),
                (Operand::AsrByRegister, amount) => right((value as i32).into(), amount.min(33)),
                (_, amount) => rotate(value, amount),
            },
        }
    }
}

// Shifting 64 bits leaves room for the carry, and for amounts from 1 to 33.
#[inline(always)]
fn left(value: u32, amount: u32) -> (u32, bool) {
    let wide: u64 = u64::from(value).wrapping_shl(amount);
    (wide as u32, wide >> 32 & 1 != 0)
}

#[inline(always)]
fn right(value: i64, amount: u32) -> (u32, bool) {
    let wide: i64 = (value << 1).wrapping_shr(amount);
    ((wide >> 1) as u32, wide & 1 != 0)
}

#[inline(always)]
fn rotate(value: u32, amount: u32) -> (u32, bool) {
    let rotated: u32 = value.rotate_right(amount);
    (rotated, bit(rotated, 31))
}
