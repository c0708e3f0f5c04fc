//! Long multiplies and the DSP extension. They are rare, so each reads its fields from its own encoding.

use crate::cpu::Cpu;
use crate::instruction::{bit, bits};

impl Cpu {
    /// UMULL, UMLAL, SMULL and SMLAL.
    #[inline(never)]
    pub(crate) fn multiply_long(&mut self, word: u32) {
        let widen =
            |value: u32| if bit(word, 22) { i64::from(value as i32) } else { i64::from(value) };
        let product: i64 =
            widen(*self.register(word)).wrapping_mul(widen(*self.register(word >> 8)));
        let (high, low): (u32, u32) = self.write_long(word, product, bit(word, 21));
        if bit(word, 20) {
            (self.flags.sign, self.flags.nonzero) = (high, high | low);
        }
    }

    /// SMLAxy, SMLAWy, SMULWy, SMLALxy and SMULxy.
    #[inline(never)]
    pub(crate) fn multiply_halves(&mut self, word: u32) {
        let half =
            |value: u32, is_top: bool| i32::from(if is_top { value >> 16 } else { value } as i16);
        let (left, right): (u32, i32) =
            (*self.register(word), half(*self.register(word >> 8), bit(word, 6)));
        let of_halves: i32 = half(left, bit(word, 5)) * right;
        let (product, accumulates): (i32, bool) = match bits(word, 21, 2) {
            0 => (of_halves, true),
            1 => (((i64::from(left as i32) * i64::from(right)) >> 16) as i32, !bit(word, 5)),
            2 => {
                self.write_long(word, of_halves.into(), true);
                return;
            }
            _ => (of_halves, false),
        };
        let addend: i32 = if accumulates { *self.register(word >> 12) as i32 } else { 0 };
        let (sum, overflowed): (i32, bool) = product.overflowing_add(addend);
        self.flags.saturated |= overflowed;
        *self.register(word >> 16) = sum as u32;
    }

    /// QADD, QSUB, QDADD and QDSUB.
    #[inline(never)]
    pub(crate) fn add_saturating(&mut self, word: u32) {
        let left = i64::from(*self.register(word) as i32);
        let right = i64::from(*self.register(word >> 16) as i32);
        let right: i64 = self.saturate(right << bits(word, 22, 1));
        *self.register(word >> 12) =
            self.saturate(if bit(word, 21) { left - right } else { left + right }) as u32;
    }

    fn saturate(&mut self, value: i64) -> i64 {
        let clamped: i64 = value.clamp(i32::MIN.into(), i32::MAX.into());
        self.flags.saturated |= clamped != value;
        clamped
    }

    /// Returns the high and low words that it wrote.
    fn write_long(&mut self, word: u32, product: i64, accumulates: bool) -> (u32, u32) {
        let before: i64 =
            i64::from(*self.register(word >> 16)) << 32 | i64::from(*self.register(word >> 12));
        let result: i64 = product.wrapping_add(if accumulates { before } else { 0 });
        let (high, low): (u32, u32) = ((result >> 32) as u32, result as u32);
        *self.register(word >> 12) = low;
        *self.register(word >> 16) = high;
        (high, low)
    }
}
