//! The condition flags, kept in the form that is quickest to set.

use crate::instruction::bit;

#[derive(Clone, Copy)]
pub struct Flags {
    /// Its top bit is N.
    pub sign: u32,
    /// Z is set when this is 0.
    pub nonzero: u32,
    pub carry: bool,
    pub overflow: bool,
    pub saturated: bool,
}

/// For each condition, a bit for each value of NZCV that satisfies it.
const CONDITIONS: [u16; 16] = {
    let [n, z, c, v]: [u16; 4] = [0xFF00, 0xF0F0, 0xCCCC, 0xAAAA];
    let [higher, less, at_most]: [u16; 3] = [c & !z, n ^ v, z | (n ^ v)];
    [z, !z, c, !c, n, !n, v, !v, higher, !higher, !less, less, !at_most, at_most, !0, 0]
};

impl Default for Flags {
    fn default() -> Self {
        Self::from_cpsr(0)
    }
}

impl Flags {
    pub fn from_cpsr(cpsr: u32) -> Self {
        let nonzero = u32::from(!bit(cpsr, 30));
        Self {
            sign: cpsr,
            nonzero,
            carry: bit(cpsr, 29),
            overflow: bit(cpsr, 28),
            saturated: bit(cpsr, 27),
        }
    }

    pub fn cpsr(&self) -> u32 {
        self.nzcv() << 28 | u32::from(self.saturated) << 27
    }

    #[inline(always)]
    fn nzcv(&self) -> u32 {
        (self.sign >> 31) << 3
            | u32::from(self.nonzero == 0) << 2
            | u32::from(self.carry) << 1
            | u32::from(self.overflow)
    }

    #[inline(always)]
    pub fn satisfy(&self, condition: u8) -> bool {
        bit(CONDITIONS[usize::from(condition & 15)].into(), self.nzcv())
    }

    #[inline(always)]
    pub fn describe(&mut self, result: u32) {
        (self.sign, self.nonzero) = (result, result);
    }

    /// Returns `left + right + carry`, and sets NZCV by it. A subtraction inverts `right`, and its carry means no borrow.
    #[inline(always)]
    pub fn add(&mut self, left: u32, right: u32, carry: bool) -> u32 {
        let wide: u64 = u64::from(left) + u64::from(right) + u64::from(carry);
        let sum = wide as u32;
        self.describe(sum);
        self.carry = wide >> 32 != 0;
        self.overflow = bit((left ^ sum) & (right ^ sum), 31);
        sum
    }
}
