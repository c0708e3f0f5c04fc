//! Decodes ARM instructions. Encodings that the architecture leaves unpredictable are undefined here, unless compilers
//! emit them.

use crate::instruction::Operation::{self, *};
use crate::instruction::{
    ALWAYS, Instruction, Operand, PRE_INDEXED, WRITES_BACK, bit, bits, signed,
};

pub fn decode(word: u32) -> Instruction {
    let condition = (word >> 28) as u8;
    if condition > ALWAYS {
        return unconditional(word);
    }
    let mut instruction = Instruction {
        condition,
        rd: bits(word, 12, 4) as u8,
        rn: bits(word, 16, 4) as u8,
        rm: bits(word, 0, 4) as u8,
        options: bits(word, 20, 8) as u8,
        ..Instruction::new(Undefined, word)
    };
    instruction.operation = operation(word, &mut instruction).unwrap_or(Undefined);
    instruction
}

fn unconditional(word: u32) -> Instruction {
    let is_preload: bool = word & 0x0D70_F000 == 0x0550_F000 && !(bit(word, 25) && bit(word, 4));
    match bits(word, 25, 3) {
        0b101 => Instruction::new(BlxImmediate, signed(word, 24) << 2 | bits(word, 24, 1) << 1),
        _ if is_preload => Instruction::new(Nop, 0),
        _ => Instruction::UNDEFINED,
    }
}

/// Names the operation, and fills in its operand.
fn operation(word: u32, instruction: &mut Instruction) -> Option<Operation> {
    // Comparisons that would set no flags make room for other instructions.
    let is_miscellaneous: bool = word & 0x0190_0000 == 0x0100_0000;
    match bits(word, 25, 3) {
        0 if word & 0xF0 == 0x90 => multiply_or_swap(word, instruction),
        0 if word & 0x90 == 0x90 => halfword_or_pair(word, instruction),
        0 if is_miscellaneous => miscellaneous(word, instruction),
        0 => {
            shifted_register(word, instruction)?;
            data_processing(word, instruction)
        }
        1 => {
            instruction.immediate = bits(word, 0, 8).rotate_right(2 * bits(word, 8, 4));
            if bits(word, 8, 4) != 0 && bit(word, 20) {
                instruction.operand = Operand::RotatedImmediate;
            }
            if is_miscellaneous { write_status(word) } else { data_processing(word, instruction) }
        }
        2 => {
            instruction.immediate = bits(word, 0, 12);
            word_or_byte(word, instruction)
        }
        3 if !bit(word, 4) => {
            shifted_register(word, instruction)?;
            word_or_byte(word, instruction)
        }
        4 => {
            instruction.immediate = bits(word, 0, 16);
            instruction.shift = instruction.immediate.count_ones() as u8;
            // Bit 22 reaches another mode's registers, or returns from an exception.
            let is_valid: bool =
                !bit(word, 22) && instruction.rn != 15 && instruction.immediate != 0;
            is_valid.then_some(if bit(word, 20) { Ldm } else { Stm })
        }
        5 => {
            instruction.immediate = signed(word, 24) << 2;
            Some(if bit(word, 24) { Bl } else { B })
        }
        7 if bit(word, 24) => {
            instruction.immediate = bits(word, 0, 24);
            Some(Svc)
        }
        _ => None,
    }
}

/// Whether none of the register fields that `fields` covers names the PC.
fn avoids_pc(word: u32, fields: u32) -> bool {
    word & word >> 1 & word >> 2 & word >> 3 & fields & 0x1_1111 == 0
}

fn shifted_register(word: u32, instruction: &mut Instruction) -> Option<()> {
    use Operand::*;
    let kind = bits(word, 5, 2) as usize;
    if bit(word, 4) {
        instruction.operand = [LslByRegister, LsrByRegister, AsrByRegister, RorByRegister][kind];
        instruction.shift = bits(word, 8, 4) as u8;
        return avoids_pc(word, 0xF_FF0F).then_some(());
    }
    (instruction.operand, instruction.shift) = match bits(word, 7, 5) {
        0 => ([Register, Lsr, Asr, Rrx][kind], 32),
        amount => ([Lsl, Lsr, Asr, Ror][kind], amount as u8),
    };
    Some(())
}

fn data_processing(word: u32, instruction: &Instruction) -> Option<Operation> {
    const OPERATIONS: [Operation; 16] =
        [And, Eor, Sub, Rsb, Add, Adc, Sbc, Rsc, Tst, Teq, Cmp, Cmn, Orr, Mov, Bic, Mvn];
    let operation: Operation = OPERATIONS[bits(word, 21, 4) as usize];
    let unused_field: u8 = match operation {
        Tst | Teq | Cmp | Cmn => instruction.rd,
        Mov | Mvn => instruction.rn,
        _ => 0,
    };
    let returns_from_exception: bool = instruction.rd == 15 && bit(word, 20);
    (unused_field == 0 && !returns_from_exception).then_some(operation)
}

fn multiply_or_swap(word: u32, instruction: &mut Instruction) -> Option<Operation> {
    let operation: Operation = match bits(word, 20, 5) {
        0 | 1 if instruction.rd == 0 => Mul,
        2 | 3 => Mla,
        8..=15 => MultiplyLong,
        16 if bits(word, 8, 4) == 0 => Swp,
        20 if bits(word, 8, 4) == 0 => Swpb,
        _ => return None,
    };
    if matches!(operation, Mul | Mla) {
        (instruction.rd, instruction.rn) = (instruction.rn, instruction.rd);
        instruction.shift = bits(word, 8, 4) as u8;
    }
    avoids_pc(word, 0xF_FF0F).then_some(operation)
}

fn miscellaneous(word: u32, instruction: &mut Instruction) -> Option<Operation> {
    let matches = |mask: u32, pattern: u32, registers: u32| {
        word & mask == pattern && avoids_pc(word, registers)
    };
    if word & 0x90 == 0x80 {
        let accumulates: bool = bits(word, 21, 2) != 3 && !(bits(word, 21, 2) == 1 && bit(word, 5));
        return matches(if accumulates { 0 } else { 0xF000 }, 0, 0xF_FF0F)
            .then_some(MultiplyHalves);
    }
    if matches(0xFF0, 0x050, 0xF_F00F) {
        return Some(Saturating);
    }
    instruction.operand = Operand::Register;
    match bits(word, 4, 4) {
        0 if matches(0xFF_0FFF, 0x0F_0000, 0xF000) => Some(Mrs),
        0 if matches(0xF00, 0, 0xF) => write_status(word),
        1 if matches(0xFF_FF00, 0x2F_FF00, 0) => Some(Bx),
        1 if matches(0xFF_0F00, 0x6F_0F00, 0xF00F) => Some(Clz),
        3 if matches(0xFF_FF00, 0x2F_FF00, 0xF) => Some(BlxRegister),
        _ => None,
    }
}

/// User mode can write only the flags, and ignores the other fields. ARMv6's `NOP` is one that names no field.
fn write_status(word: u32) -> Option<Operation> {
    (word & 0xF0_F000 == 0x20_F000).then_some(if bit(word, 19) { Msr } else { Nop })
}

fn word_or_byte(word: u32, instruction: &mut Instruction) -> Option<Operation> {
    indexing(instruction)?;
    match (bit(word, 22), bit(word, 20)) {
        (false, false) => Some(Str),
        (false, true) => Some(Ldr),
        (true, _) if instruction.rd == 15 => None,
        (true, false) => Some(Strb),
        (true, true) => Some(Ldrb),
    }
}

fn halfword_or_pair(word: u32, instruction: &mut Instruction) -> Option<Operation> {
    let is_unprivileged: bool = !bit(word, 24) && bit(word, 21);
    if is_unprivileged || instruction.rd == 15 {
        return None;
    }
    match (bit(word, 22), bits(word, 8, 4)) {
        (true, high) => instruction.immediate = high << 4 | bits(word, 0, 4),
        (false, 0) => instruction.operand = Operand::Register,
        (false, _) => return None,
    }
    indexing(instruction)?;
    match (bit(word, 20), bits(word, 5, 2)) {
        (true, 1) => Some(Ldrh),
        (true, 2) => Some(Ldrsb),
        (true, _) => Some(Ldrsh),
        (false, 1) => Some(Strh),
        (false, _) if bit(word, 12) || instruction.rd == 14 => None,
        (false, 2) => Some(Ldrd),
        (false, _) => Some(Strd),
    }
}

/// Post-indexing always writes back. There the bit asks for user-mode rights, which every access has.
fn indexing(instruction: &mut Instruction) -> Option<()> {
    if !instruction.has(PRE_INDEXED) {
        instruction.options |= WRITES_BACK;
    }
    let moves_pc: bool = instruction.has(WRITES_BACK) && instruction.rn == 15;
    let is_offset_by_pc: bool = instruction.operand != Operand::Immediate && instruction.rm == 15;
    (!moves_pc && !is_offset_by_pc).then_some(())
}
