//! What the architecture says of each encoding, written apart from the crate's decoder.

use fastrand::Rng;

pub fn field(word: u32, lowest: u32, count: u32) -> u32 {
    word >> lowest & ((1 << count) - 1)
}

pub fn bit(word: u32, position: u32) -> bool {
    field(word, position, 1) == 1
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Plain,
    DataProcessing,
    LongMultiply,
    Swap,
    WordOrByte,
    HalfwordOrPair,
    Multiple,
    Coprocessor,
    SystemCall,
}

/// An ARM encoding belongs to the first class whose `0`s and `1`s it has. `c` is a condition, `r` a register and `x` any
/// bit. It is unpredictable unless each `z` is 0, each `o` is 1 and no `R` is the PC.
#[rustfmt::skip]
const CLASSES: &[(&str, Kind, &str)] = { use Kind::*; &[
    ("BLX to a label",       Plain,          "1111 101x xxxx xxxx xxxx xxxx xxxx xxxx"),
    ("PLD by a constant",    Plain,          "1111 0101 x101 rrrr oooo xxxx xxxx xxxx"),
    ("PLD by a register",    Plain,          "1111 0111 x101 rrrr oooo xxxx xxx0 RRRR"),
    ("LDC2 and STC2",        Coprocessor,    "1111 110x xxxx xxxx xxxx xxxx xxxx xxxx"),
    ("CDP2, MCR2 and MRC2",  Coprocessor,    "1111 111x xxxx xxxx xxxx xxxx xxxx xxxx"),
    ("unconditional gaps",   Plain,          "1111 xxxx xxxx xxxx xxxx xxxx xxxx xxxx"),
    ("MUL",                  Plain,          "cccc 0000 000x RRRR zzzz RRRR 1001 RRRR"),
    ("MLA",                  Plain,          "cccc 0000 001x RRRR RRRR RRRR 1001 RRRR"),
    ("long multiplies",      LongMultiply,   "cccc 0000 1xxx RRRR RRRR RRRR 1001 RRRR"),
    ("SWP",                  Swap,           "cccc 0001 0x00 RRRR RRRR zzzz 1001 RRRR"),
    ("multiply gaps",        Plain,          "cccc 000x xxxx xxxx xxxx xxxx 1001 xxxx"),
    ("halves by a constant", HalfwordOrPair, "cccc 000x x1xx rrrr RRRR xxxx 1xx1 xxxx"),
    ("halves by a register", HalfwordOrPair, "cccc 000x x0xx rrrr RRRR zzzz 1xx1 RRRR"),
    ("MRS",                  Plain,          "cccc 0001 0z00 oooo RRRR zzzz 0000 zzzz"),
    ("MSR of a register",    Plain,          "cccc 0001 0z10 xxxx oooo zzzz 0000 RRRR"),
    ("MSR of a constant",    Plain,          "cccc 0011 0z10 xxxx oooo xxxx xxxx xxxx"),
    ("BX",                   Plain,          "cccc 0001 0010 oooo oooo oooo 0001 rrrr"),
    ("BLX to a register",    Plain,          "cccc 0001 0010 oooo oooo oooo 0011 RRRR"),
    ("CLZ",                  Plain,          "cccc 0001 0110 oooo RRRR oooo 0001 RRRR"),
    ("saturating sums",      Plain,          "cccc 0001 0xx0 RRRR RRRR zzzz 0101 RRRR"),
    ("BKPT",                 Plain,          "oooz 0001 0010 xxxx xxxx xxxx 0111 xxxx"),
    ("SMLAxy",               Plain,          "cccc 0001 0000 RRRR RRRR RRRR 1xx0 RRRR"),
    ("SMLAWy",               Plain,          "cccc 0001 0010 RRRR RRRR RRRR 1x00 RRRR"),
    ("SMULWy",               Plain,          "cccc 0001 0010 RRRR zzzz RRRR 1x10 RRRR"),
    ("SMLALxy",              LongMultiply,   "cccc 0001 0100 RRRR RRRR RRRR 1xx0 RRRR"),
    ("SMULxy",               Plain,          "cccc 0001 0110 RRRR zzzz RRRR 1xx0 RRRR"),
    ("control gaps",         Plain,          "cccc 00x1 0xx0 xxxx xxxx xxxx xxxx xxxx"),
    ("tests of a constant",  Plain,          "cccc 0011 0xx1 rrrr zzzz xxxx xxxx xxxx"),
    ("tests, fixed shift",   Plain,          "cccc 0001 0xx1 rrrr zzzz xxxx xxx0 rrrr"),
    ("tests, varying shift", Plain,          "cccc 0001 0xx1 RRRR zzzz RRRR 0xx1 RRRR"),
    ("moves of a constant",  DataProcessing, "cccc 0011 1x1x zzzz rrrr xxxx xxxx xxxx"),
    ("moves, no shift",      DataProcessing, "cccc 0001 1x1x zzzz rrrr 0000 0xx0 rrrr"),
    ("moves, fixed shift",   DataProcessing, "cccc 0001 1x1x zzzz rrrr xxxx xxx0 rrrr"),
    ("moves, varying shift", DataProcessing, "cccc 0001 1x1x zzzz RRRR RRRR 0xx1 RRRR"),
    ("data, constant",       DataProcessing, "cccc 001x xxxx rrrr rrrr xxxx xxxx xxxx"),
    ("data, no shift",       DataProcessing, "cccc 000x xxxx rrrr rrrr 0000 0xx0 rrrr"),
    ("data, fixed shift",    DataProcessing, "cccc 000x xxxx rrrr rrrr xxxx xxx0 rrrr"),
    ("data, varying shift",  DataProcessing, "cccc 000x xxxx RRRR RRRR RRRR 0xx1 RRRR"),
    ("words by a constant",  WordOrByte,     "cccc 010x xxxx rrrr rrrr xxxx xxxx xxxx"),
    ("words, no shift",      WordOrByte,     "cccc 011x xxxx rrrr rrrr 0000 0xx0 RRRR"),
    ("words, fixed shift",   WordOrByte,     "cccc 011x xxxx rrrr rrrr xxxx xxx0 RRRR"),
    ("media gaps",           Plain,          "cccc 011x xxxx xxxx xxxx xxxx xxx1 xxxx"),
    ("LDM and STM",          Multiple,       "cccc 100x xzxx RRRR xxxx xxxx xxxx xxxx"),
    ("B and BL",             Plain,          "cccc 101x xxxx xxxx xxxx xxxx xxxx xxxx"),
    ("SVC",                  SystemCall,     "cccc 1111 xxxx xxxx xxxx xxxx xxxx xxxx"),
    ("coprocessors",         Coprocessor,    "cccc 11xx xxxx xxxx xxxx xxxx xxxx xxxx"),
]};

pub struct Class {
    pub name: &'static str,
    pub kind: Kind,
    zeros: u32,
    ones: u32,
    should_be_zero: u32,
    should_be_one: u32,
    condition: u32,
    never_pc: u32,
}

pub fn classes() -> Vec<Class> {
    let class = |&(name, kind, pattern): &(&'static str, Kind, &str)| {
        let mask = |letter| {
            let letters = pattern.chars().filter(|&each| each != ' ');
            letters.fold(0, |mask, each| mask << 1 | u32::from(each == letter))
        };
        let [zeros, ones, should_be_zero, should_be_one, condition, never_pc] =
            ['0', '1', 'z', 'o', 'c', 'R'].map(mask);
        Class { name, kind, zeros, ones, should_be_zero, should_be_one, condition, never_pc }
    };
    CLASSES.iter().map(class).collect()
}

impl Class {
    pub fn contains(&self, word: u32) -> bool {
        word & (self.zeros | self.ones) == self.ones
    }

    pub fn random(&self, rng: &mut Rng) -> u32 {
        let mut word = if rng.u8(..4) == 0 { rng.u32(..) & rng.u32(..) } else { rng.u32(..) };
        if rng.u8(..4) != 0 {
            word = word & !self.condition | 0xE000_0000 & self.condition;
        }
        word & !(self.zeros | self.should_be_zero) | self.ones | self.should_be_one
    }

    /// Some unpredictable overlaps, as in `MUL r0, r0, r1`, work on every real core, so they do not count here.
    pub fn is_unpredictable(&self, word: u32) -> bool {
        let (rn, rd, loads) = (field(word, 16, 4), field(word, 12, 4), bit(word, 20));
        let writes_back = bit(word, 21) || !bit(word, 24);
        let moves_pc_or_rd = writes_back && (rn == 15 || rn == rd);
        let is_pair = !loads && bit(word, 6);
        let loads_its_offset = !bit(word, 22) && !bit(word, 5) && field(word, 0, 4) & !1 == rd;
        let list = field(word, 0, 16);
        word & (self.should_be_zero | self.should_be_one) != self.should_be_one
            || (0..5).any(|place| field(word & self.never_pc, 4 * place, 4) == 15)
            || match self.kind {
                Kind::DataProcessing => rd == 15 && bit(word, 20),
                Kind::LongMultiply => rn == rd,
                Kind::WordOrByte => moves_pc_or_rd || rd == 15 && bit(word, 22),
                Kind::HalfwordOrPair => {
                    moves_pc_or_rd
                        || bit(word, 21) && !bit(word, 24)
                        || is_pair && (rd == 14 || writes_back && rn == rd + 1)
                        || is_pair && loads_its_offset
                }
                Kind::Multiple => {
                    let moves_listed_base = bit(word, 21) && bit(list, rn);
                    list == 0 || moves_listed_base && (loads || list.trailing_zeros() != rn)
                }
                _ => false,
            }
    }
}

pub fn is_unpredictable_thumb(half: u32) -> bool {
    let (list, rn) = (field(half, 0, 8), field(half, 8, 3));
    match half >> 8 {
        // ADD, CMP and MOV need a high register, and CMP's first is not the PC.
        0x44..=0x46 => field(half, 6, 2) == 0 || half & 0xFF87 == 0x4587,
        // BX and BLX
        0x47 => field(half, 0, 3) != 0 || half == 0x47F8,
        // PUSH, POP and LDMIA
        0xB4 | 0xBC | 0xC8..=0xCF => list == 0,
        // STMIA
        0xC0..=0xC7 => list == 0 || bit(list, rn) && list.trailing_zeros() != rn,
        _ => false,
    }
}

/// QEMU takes some undefined instructions as requests: ARMv8's `HLT` to a debugger, and the floating point of
/// coprocessors 1 and 2, which Linux emulates.
pub fn is_served_by_qemu(kind: Kind, word: u32) -> bool {
    word & 0x0FFF_FFFF == 0x010F_0070
        || kind == Kind::Coprocessor && matches!(field(word, 8, 4), 1 | 2)
}

/// `SVC`, and what is undefined in ARMv5TE but runs on every core of QEMU 7.2: `CBZ`, `CBNZ`, `IT` and the hints, `HLT`
/// to a debugger, and the second half of a `BLX` with an odd offset.
pub fn is_thumb_served_by_qemu(half: u32) -> bool {
    matches!(half >> 8, 0xDF | 0xB1 | 0xB3 | 0xB9 | 0xBB | 0xBF)
        || half == 0xBABC
        || half & 0xF801 == 0xE801
}
