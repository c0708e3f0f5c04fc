//! One instruction, with the registers that it starts from.

use fastrand::Rng;

use crate::access::{self, Access};
use crate::encodings::Kind;

pub const CODE: u32 = 0x0080_0000;
/// The page after the code. QEMU cannot execute it.
pub const DATA: u32 = CODE + 4096;
pub const END: u32 = DATA + 4096;
/// The last two words of the code page are the case's own.
pub const SLOT: u32 = DATA - 8;
/// Undefined as ARM and, with any low four bits, as Thumb. Its top half is a Thumb branch to the next word.
pub const TRAP: u32 = 0xE7FF_DEF0;
pub const THUMB: u32 = 1 << 5;
pub const USER_MODE: u32 = 0x10;

pub struct Case {
    pub class: &'static str,
    pub encoding: u32,
    pub code: [u32; 2],
    pub registers: [u32; 16],
    pub cpsr: u32,
}

/// Uniform values would hardly ever be equal, shift by 32 or just saturate.
pub fn value(rng: &mut Rng) -> u32 {
    const HALVES: [u32; 7] = [0, 0, 1, 0x4000, 0x7FFF, 0x8000, 0xFFFF];
    match rng.u8(..10) {
        0 => [0, 1, 31, 32, 33, 64, 255, 256][rng.usize(..8)],
        1 => rng.u32(..) & !0xFF | rng.u32(..35),
        2 => rng.i32(-40..40) as u32,
        3 => (1_u32 << rng.u32(..32)).wrapping_sub(rng.u32(..2)),
        4 => [0, 0x7FFF_FFFF, 0x8000_0000, 0xFFFF_FFFF][rng.usize(..4)],
        5 => HALVES[rng.usize(..7)] << 16 | HALVES[rng.usize(..7)],
        _ => rng.u32(..),
    }
}

impl Case {
    pub fn arm(class: &'static str, kind: Kind, word: u32, rng: &mut Rng) -> Option<Self> {
        let case = Self::new(class, word, [word, TRAP], SLOT, 0, rng);
        case.aimed(|case| access::of_arm(kind, word, &case.registers, case.cpsr), rng)
    }

    /// `place` counts halfwords in the slot. The first half of a call gets a second, if there is room for one.
    pub fn thumb(half: u32, place: usize, rng: &mut Rng) -> Option<Self> {
        let mut halves = [TRAP & 0xFFFF; 5];
        halves[place] = half;
        if half >> 11 == 0b11110 {
            halves[place + 1] = rng.u32(..0x800) | 0xF800;
            halves[place + 1] &= if rng.bool() { !0 } else { !0x1001 };
        }
        let code = [halves[1] << 16 | halves[0], halves[3] << 16 | halves[2]];
        let mut case = Self::new("Thumb", half, code, SLOT + 2 * place as u32, THUMB, rng);
        if half >> 11 == 0b11111 {
            // The second half is predictable only after a first, which leaves the link register even.
            case.registers[14] &= !1;
        }
        case.aimed(|case| access::of_thumb(half, &case.registers), rng)
    }

    fn new(
        class: &'static str,
        encoding: u32,
        code: [u32; 2],
        pc: u32,
        state: u32,
        rng: &mut Rng,
    ) -> Self {
        let registers = std::array::from_fn(|number| if number == 15 { pc } else { value(rng) });
        Self { class, encoding, code, registers, cpsr: rng.u32(..32) << 27 | state | USER_MODE }
    }

    /// Moves the base register so that most accesses are to the data page, and some are about its end.
    fn aimed(mut self, access_of: impl Fn(&Self) -> Option<Access>, rng: &mut Rng) -> Option<Self> {
        let Some(access) = access_of(&self) else { return Some(self) };
        let target = match rng.u8(..16) {
            0 => access.address,
            1 => rng.u32(END - access.length - 4..END + 4),
            _ => rng.u32(DATA..END),
        } & !(access.alignment() - 1);
        if access.base != 15 {
            let base = &mut self.registers[access.base];
            *base = base.wrapping_add(target.wrapping_sub(access.address));
        }
        let access = access_of(&self)?;
        let (first, last) = (access.address, access.address.wrapping_add(access.length - 1));
        // QEMU treats unaligned addresses as ARMv6 does, and an abort halfway through a list is unpredictable.
        let is_comparable = first % access.alignment() == 0 && (first < END) == (last < END);
        let spoils_traps = access.stores && (CODE..DATA).contains(&first);
        (is_comparable && !spoils_traps).then_some(self)
    }
}
