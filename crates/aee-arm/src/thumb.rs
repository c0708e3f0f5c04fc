//! Decodes Thumb instructions. Nearly all are short forms of ARM instructions, and are decoded as those.

use crate::arm;
use crate::instruction::{Instruction, LR, Operation, PC, bit, bits, signed};

pub fn decode(half: u32) -> Instruction {
    let with_register = |operation| Instruction {
        rd: bits(half, 8, 3) as u8,
        ..Instruction::new(operation, bits(half, 0, 8) << 2)
    };
    match half >> 11 {
        0b01001 => with_register(Operation::LoadLiteral),
        0b10100 => with_register(Operation::Adr),
        0b11010 | 0b11011 => match bits(half, 8, 4) as u8 {
            14 => Instruction::UNDEFINED,
            15 => Instruction::new(Operation::Svc, bits(half, 0, 8)),
            condition => {
                Instruction { condition, ..Instruction::new(Operation::B, signed(half, 8) << 1) }
            }
        },
        0b11100 => Instruction::new(Operation::B, signed(half, 11) << 1),
        0b11101 if !bit(half, 0) => Instruction::new(Operation::BlxSuffix, bits(half, 0, 11) << 1),
        0b11110 => Instruction {
            rd: LR as u8,
            rn: PC as u8,
            ..Instruction::new(Operation::Add, signed(half, 11) << 12)
        },
        0b11111 => Instruction::new(Operation::BlSuffix, bits(half, 0, 11) << 1),
        _ => expand(half).map_or(Instruction::UNDEFINED, arm::decode),
    }
}

/// The ARM instruction that does the same.
fn expand(half: u32) -> Option<u32> {
    let (low, middle, high): (u32, u32, u32) =
        (bits(half, 0, 3), bits(half, 3, 3), bits(half, 6, 3));
    let (top, five_bits, byte): (u32, u32, u32) =
        (bits(half, 8, 3), bits(half, 6, 5), bits(half, 0, 8));
    let rn_and_rd: u32 = middle << 16 | low << 12;
    let load: u32 = bits(half, 11, 1) << 20;
    Some(match half >> 11 {
        // LSL, LSR and ASR by a constant
        0..=2 => 0xE1B0_0000 | low << 12 | five_bits << 7 | bits(half, 11, 2) << 5 | middle,
        // SUB and ADD of a register or of three bits
        3 => {
            (if bit(half, 9) { 0xE050_0000 } else { 0xE090_0000 })
                | bits(half, 10, 1) << 25
                | rn_and_rd
                | high
        }
        // MOV, CMP, ADD and SUB of a byte
        4 => 0xE3B0_0000 | top << 12 | byte,
        5 => 0xE350_0000 | top << 16 | byte,
        6 => 0xE290_0000 | top << 16 | top << 12 | byte,
        7 => 0xE250_0000 | top << 16 | top << 12 | byte,
        8 if bit(half, 10) => return high_registers(half),
        8 => arithmetic(bits(half, 6, 4), low, middle),
        10 | 11 => {
            // STR, STRH, STRB, LDRSB, LDR, LDRH, LDRB and LDRSH with a register offset
            const TRANSFERS: [u32; 8] = [
                0xE780_0000,
                0xE180_00B0,
                0xE7C0_0000,
                0xE190_00D0,
                0xE790_0000,
                0xE190_00B0,
                0xE7D0_0000,
                0xE190_00F0,
            ];
            TRANSFERS[bits(half, 9, 3) as usize] | rn_and_rd | high
        }
        // Words, bytes and halfwords at a constant offset
        12 | 13 => 0xE580_0000 | load | rn_and_rd | five_bits << 2,
        14 | 15 => 0xE5C0_0000 | load | rn_and_rd | five_bits,
        16 | 17 => 0xE1C0_00B0 | load | rn_and_rd | (five_bits >> 3) << 8 | (five_bits & 7) << 1,
        // Words on the stack, and their addresses
        18 | 19 => 0xE58D_0000 | load | top << 12 | byte << 2,
        21 => 0xE28D_0F00 | top << 12 | byte,
        22 | 23 => match bits(half, 8, 4) {
            // SUB and ADD to the stack pointer, PUSH and POP
            0 if bit(half, 7) => 0xE24D_DF00 | bits(half, 0, 7),
            0 => 0xE28D_DF00 | byte,
            4 | 5 => 0xE92D_0000 | bits(half, 8, 1) << LR | byte,
            12 | 13 => 0xE8BD_0000 | bits(half, 8, 1) << PC | byte,
            _ => return None,
        },
        // STMIA and LDMIA
        24 | 25 => 0xE8A0_0000 | load | top << 16 | byte,
        _ => return None,
    })
}

fn arithmetic(opcode: u32, rd: u32, rm: u32) -> u32 {
    let shift = |kind: u32| 0xE1B0_0010 | rd << 12 | rm << 8 | kind << 5 | rd;
    // The other ten have ARM's numbers.
    let same: u32 = 0xE010_0000 | opcode << 21 | rm;
    match opcode {
        2..=4 => shift(opcode - 2),
        7 => shift(3),
        // NEG and MUL
        9 => 0xE270_0000 | rm << 16 | rd << 12,
        13 => 0xE010_0090 | rd << 16 | rd << 8 | rm,
        // TST, CMP and CMN have no destination, and MVN has one source.
        8 | 10 | 11 => same | rd << 16,
        15 => same | rd << 12,
        _ => same | rd << 16 | rd << 12,
    }
}

fn high_registers(half: u32) -> Option<u32> {
    let (rd, rm): (u32, u32) = (bits(half, 7, 1) << 3 | bits(half, 0, 3), bits(half, 3, 4));
    match bits(half, 8, 2) {
        // BX and BLX
        3 => (bits(half, 0, 3) == 0).then_some(0xE12F_FF10 | bits(half, 7, 1) << 5 | rm),
        // Two low registers need ARMv6.
        _ if bits(half, 6, 2) == 0 => None,
        // ADD, CMP and MOV
        0 => Some(0xE080_0000 | rd << 16 | rd << 12 | rm),
        1 => Some(0xE150_0000 | rd << 16 | rm),
        _ => Some(0xE1A0_0000 | rd << 12 | rm),
    }
}
