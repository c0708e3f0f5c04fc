//! Where an instruction would load or store, so that a case can aim it at memory.

use crate::encodings::{Kind, bit, field};

pub struct Access {
    /// The register that the address is reckoned from.
    pub base: usize,
    pub address: u32,
    pub length: u32,
    pub stores: bool,
}

impl Access {
    pub fn alignment(&self) -> u32 {
        self.length.clamp(1, 4)
    }
}

pub fn of_arm(kind: Kind, word: u32, registers: &[u32; 16], cpsr: u32) -> Option<Access> {
    let register = |lowest| match field(word, lowest, 4) {
        15 => registers[15] + 8,
        number => registers[number as usize],
    };
    let (is_before, is_up, stores) = (bit(word, 24), bit(word, 23), !bit(word, 20));
    let indexed = |offset: u32| match (is_before, is_up) {
        (false, _) => 0,
        (true, true) => offset,
        (true, false) => offset.wrapping_neg(),
    };
    let word_or_byte = if bit(word, 22) { 1 } else { 4 };
    let (offset, length, stores) = match kind {
        Kind::Swap => (0, word_or_byte, true),
        Kind::WordOrByte if bit(word, 25) => {
            (indexed(shifted(word, register(0), bit(cpsr, 29))), word_or_byte, stores)
        }
        Kind::WordOrByte => (indexed(field(word, 0, 12)), word_or_byte, stores),
        Kind::HalfwordOrPair => {
            let constant = field(word, 8, 4) << 4 | field(word, 0, 4);
            let offset = indexed(if bit(word, 22) { constant } else { register(0) });
            match (stores, field(word, 5, 2)) {
                (true, 2 | 3) => (offset, 8, bit(word, 5)),
                (false, 2) => (offset, 1, false),
                _ => (offset, 2, stores),
            }
        }
        Kind::Multiple => {
            let length = 4 * field(word, 0, 16).count_ones();
            let skipped = 4 * u32::from(is_before == is_up);
            (skipped.wrapping_sub(if is_up { 0 } else { length }), length, stores)
        }
        _ => return None,
    };
    let base = field(word, 16, 4) as usize;
    Some(Access { base, address: register(16).wrapping_add(offset), length, stores })
}

fn shifted(word: u32, value: u32, carry: bool) -> u32 {
    match (field(word, 5, 2), field(word, 7, 5)) {
        (0, amount) => value << amount,
        (1, 0) => 0,
        (1, amount) => value >> amount,
        (2, 0) => (value as i32 >> 31) as u32,
        (2, amount) => (value as i32 >> amount) as u32,
        (_, 0) => u32::from(carry) << 31 | value >> 1,
        (_, amount) => value.rotate_right(amount),
    }
}

/// Loads relative to the PC need no aiming, so they are left out.
pub fn of_thumb(half: u32, registers: &[u32; 16]) -> Option<Access> {
    let (rn, stores) = (field(half, 3, 3), !bit(half, 11));
    let scaled = |size| (rn, size * field(half, 6, 5), size, stores);
    let listed = |count| 4 * field(half, 0, count).count_ones();
    let (base, offset, length, stores) = match half >> 8 {
        0x50..=0x5F => {
            let opcode = field(half, 9, 3) as usize;
            let offset = registers[field(half, 6, 3) as usize];
            (rn, offset, [4, 2, 1, 1, 4, 2, 1, 2][opcode], opcode < 3)
        }
        0x60..=0x6F => scaled(4),
        0x70..=0x7F => scaled(1),
        0x80..=0x8F => scaled(2),
        0x90..=0x9F => (13, 4 * field(half, 0, 8), 4, stores),
        0xB4 | 0xB5 => (13, listed(9).wrapping_neg(), listed(9), true),
        0xBC | 0xBD => (13, 0, listed(9), false),
        0xC0..=0xCF => (field(half, 8, 3), 0, listed(8), stores),
        _ => return None,
    };
    let base = base as usize;
    Some(Access { base, address: registers[base].wrapping_add(offset), length, stores })
}
