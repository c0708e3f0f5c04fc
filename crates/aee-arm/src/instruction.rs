//! The form that ARM and Thumb instructions both decode to. It never depends on the instruction's address.

pub const LR: usize = 14;
pub const PC: usize = 15;
/// The condition that always holds.
pub const ALWAYS: u8 = 14;

#[derive(Clone, Copy)]
pub struct Instruction {
    pub operation: Operation,
    pub condition: u8,
    pub rd: u8,
    pub rn: u8,
    pub rm: u8,
    pub operand: Operand,
    /// How far `rm` is shifted, or the register that says so. A multiply keeps `rs` here, and a list its length.
    pub shift: u8,
    /// Bits 20 to 27 of the ARM encoding, which the constants below name.
    pub options: u8,
    /// A constant, an offset or a list of registers. Rare operations keep their whole ARM encoding here.
    pub immediate: u32,
}

pub const SETS_FLAGS: u8 = 1;
pub const LOADS: u8 = 1;
pub const WRITES_BACK: u8 = 1 << 1;
pub const UPWARDS: u8 = 1 << 3;
pub const PRE_INDEXED: u8 = 1 << 4;

impl Instruction {
    pub const UNDEFINED: Self = Self::new(Operation::Undefined, 0);

    pub const fn new(operation: Operation, immediate: u32) -> Self {
        let operand = Operand::Immediate;
        Self {
            operation,
            condition: ALWAYS,
            rd: 0,
            rn: 0,
            rm: 0,
            operand,
            shift: 0,
            options: 0,
            immediate,
        }
    }

    pub fn has(&self, option: u8) -> bool {
        self.options & option != 0
    }
}

/// Where the second operand, or the offset of a load or store, comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operand {
    Immediate,
    Register,
    /// An immediate whose top bit is also the carry.
    RotatedImmediate,
    Lsl,
    Lsr,
    Asr,
    Ror,
    Rrx,
    LslByRegister,
    LsrByRegister,
    AsrByRegister,
    RorByRegister,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    And,
    Eor,
    Sub,
    Rsb,
    Add,
    Adc,
    Sbc,
    Rsc,
    Tst,
    Teq,
    Cmp,
    Cmn,
    Orr,
    Mov,
    Bic,
    Mvn,
    Mul,
    Mla,
    MultiplyLong,
    MultiplyHalves,
    Saturating,
    Clz,
    Mrs,
    Msr,
    Ldr,
    Ldrb,
    Ldrh,
    Ldrsb,
    Ldrsh,
    Ldrd,
    Str,
    Strb,
    Strh,
    Strd,
    Swp,
    Swpb,
    Ldm,
    Stm,
    B,
    Bl,
    Bx,
    BlxRegister,
    BlxImmediate,
    /// Thumb's load relative to the PC, which it rounds down to a word.
    LoadLiteral,
    /// Thumb's sum with the PC, rounded likewise.
    Adr,
    /// The second half of a Thumb call. The first is an `Add` to the link register.
    BlSuffix,
    BlxSuffix,
    Nop,
    Svc,
    Undefined,
}

/// The `count` bits of `word` from `lowest` up.
pub fn bits(word: u32, lowest: u32, count: u32) -> u32 {
    word >> lowest & ((1 << count) - 1)
}

pub fn bit(word: u32, position: u32) -> bool {
    word >> position & 1 != 0
}

/// The low `count` bits of `word`, sign-extended.
pub fn signed(word: u32, count: u32) -> u32 {
    ((word << (32 - count)) as i32 >> (32 - count)) as u32
}
