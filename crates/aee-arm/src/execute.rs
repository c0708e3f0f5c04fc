//! The loop that fetches and executes instructions.

use crate::cache::Slot;
use crate::cpu::{Cpu, Stop};
use crate::instruction::Operation::*;
use crate::instruction::{ALWAYS, Instruction, LR, PC, SETS_FLAGS, bit};
use crate::memory::{Bus, Memory};

/// What MRS reads below the flags.
const USER_MODE: u32 = 0x10;

/// Where an instruction sends the processor.
enum Flow {
    Next,
    /// To an address in the same instruction set.
    Branch(u32),
    /// To an address whose bit 0 selects Thumb.
    Exchange(u32),
}

impl Cpu {
    /// Runs until something stops it, taking each instruction's cycles from `fuel`.
    ///
    /// An instruction costs one cycle, even if its condition fails, and each half of a Thumb call is an instruction.
    /// `LDM`, `STM`, `PUSH` and `POP` cost one for each register that they move, and finish even if less is left.
    /// Without fuel the answer is always [`Stop::OutOfFuel`], so a loop of host calls ends too.
    pub fn run(&mut self, memory: &mut Memory, fuel: &mut u64) -> Stop {
        let (mut bus, cache) = memory.for_running();
        let mut remaining: u64 = *fuel;
        let mut size: u32 = self.instruction_size();
        let mut pc: u32 = self.pc() & !(size - 1);
        let stop: Stop = loop {
            if remaining == 0 {
                break Stop::OutOfFuel;
            }
            let slot: &Slot = if size == 2 {
                let Ok(half) = bus.cell(pc) else { break Stop::Unmapped };
                cache.get(pc, u16::from_le_bytes(*half).into(), true)
            } else {
                let Ok(word) = bus.cell(pc) else { break Stop::Unmapped };
                cache.get(pc, u32::from_le_bytes(*word), false)
            };
            remaining -= 1;
            let next: u32 = pc.wrapping_add(size);
            if slot.instruction.condition != ALWAYS
                && !self.flags.satisfy(slot.instruction.condition)
            {
                pc = next;
                continue;
            }
            // An instruction reads the PC as two ahead of itself. So does a store of it, where cores differ.
            self.registers[PC] = next.wrapping_add(size);
            pc = match self.execute(slot, &mut bus, next | u32::from(size == 2), &mut remaining) {
                Ok(Flow::Next) => next,
                Ok(Flow::Branch(target)) => target & !(size - 1),
                Ok(Flow::Exchange(target)) => {
                    size = if bit(target, 0) { 2 } else { 4 };
                    target & !(size - 1)
                }
                Err(stop) => break stop,
            };
        };
        self.jump(pc | u32::from(size == 2));
        *fuel = remaining;
        stop
    }

    /// `link` is the address that a call would return to.
    #[inline(always)]
    fn execute(
        &mut self,
        slot: &Slot,
        bus: &mut Bus,
        link: u32,
        fuel: &mut u64,
    ) -> Result<Flow, Stop> {
        let instruction: &Instruction = &slot.instruction;
        let (operand, shifter_carry): (u32, bool) = self.operand(instruction);
        let first: u32 = *self.register(instruction.rn);
        let result: u32 = match instruction.operation {
            And => self.logical(instruction, first & operand, shifter_carry),
            Eor => self.logical(instruction, first ^ operand, shifter_carry),
            Orr => self.logical(instruction, first | operand, shifter_carry),
            Bic => self.logical(instruction, first & !operand, shifter_carry),
            Mov => self.logical(instruction, operand, shifter_carry),
            Mvn => self.logical(instruction, !operand, shifter_carry),
            Add => self.sum(instruction, first, operand, false),
            Adc => self.sum(instruction, first, operand, self.flags.carry),
            Sub => self.sum(instruction, first, !operand, true),
            Sbc => self.sum(instruction, first, !operand, self.flags.carry),
            Rsb => self.sum(instruction, operand, !first, true),
            Rsc => self.sum(instruction, operand, !first, self.flags.carry),
            Tst => return carry_on(self.logical(instruction, first & operand, shifter_carry)),
            Teq => return carry_on(self.logical(instruction, first ^ operand, shifter_carry)),
            Cmp => return carry_on(self.flags.add(first, !operand, true)),
            Cmn => return carry_on(self.flags.add(first, operand, false)),
            Mul => self.multiply(instruction, 0),
            Mla => self.multiply(instruction, first),
            MultiplyLong => {
                self.multiply_long(operand);
                return Ok(Flow::Next);
            }
            MultiplyHalves => {
                self.multiply_halves(operand);
                return Ok(Flow::Next);
            }
            Saturating => {
                self.add_saturating(operand);
                return Ok(Flow::Next);
            }
            Clz => operand.leading_zeros(),
            Mrs => self.flags() | USER_MODE,
            Msr => {
                self.set_flags(operand);
                return Ok(Flow::Next);
            }
            Adr => (self.pc() & !3).wrapping_add(operand),
            Ldr => match self.load::<4>(bus, instruction, operand)? {
                target if usize::from(instruction.rd) == PC => return Ok(Flow::Exchange(target)),
                word => word,
            },
            LoadLiteral => {
                u32::from_le_bytes(*bus.cell(self.pc().wrapping_add(operand)).map_err(Stop::Read)?)
            }
            Ldrb => self.load::<1>(bus, instruction, operand)?,
            Ldrh => self.load::<2>(bus, instruction, operand)?,
            Ldrsb => self.load::<1>(bus, instruction, operand)? as i8 as u32,
            Ldrsh => self.load::<2>(bus, instruction, operand)? as i16 as u32,
            Swp => self.swap::<4>(bus, instruction)?,
            Swpb => self.swap::<1>(bus, instruction)?,
            Str => return self.store::<4>(bus, instruction, operand).and_then(carry_on),
            Strb => return self.store::<1>(bus, instruction, operand).and_then(carry_on),
            Strh => return self.store::<2>(bus, instruction, operand).and_then(carry_on),
            Ldrd | Strd => return self.transfer_pair(bus, instruction, operand).and_then(carry_on),
            Ldm | Stm => {
                *fuel =
                    fuel.saturating_sub(u64::from(self.transfer_multiple(bus, instruction)? - 1));
                let loads_pc: bool = instruction.operation == Ldm && bit(operand, PC as u32);
                return Ok(if loads_pc { Flow::Exchange(self.pc()) } else { Flow::Next });
            }
            B => return Ok(Flow::Branch(self.pc().wrapping_add(operand))),
            Bx => return Ok(Flow::Exchange(operand)),
            Bl => return self.call(self.pc().wrapping_add(operand), link),
            BlxImmediate => return self.call(self.pc().wrapping_add(operand) | 1, link),
            BlxRegister => return self.call(operand, link),
            BlSuffix => return self.call(self.registers[LR].wrapping_add(operand) | 1, link),
            BlxSuffix => return self.call(self.registers[LR].wrapping_add(operand) & !3, link),
            Nop => return Ok(Flow::Next),
            Svc => return Err(Stop::SystemCall(operand)),
            Undefined => return Err(Stop::Undefined(slot.encoding)),
        };
        if usize::from(instruction.rd) == PC {
            std::hint::cold_path();
            return Ok(Flow::Branch(result));
        }
        *self.register(instruction.rd) = result;
        Ok(Flow::Next)
    }

    #[inline(always)]
    fn logical(&mut self, instruction: &Instruction, result: u32, carry: bool) -> u32 {
        if instruction.has(SETS_FLAGS) {
            self.flags.describe(result);
            self.flags.carry = carry;
        }
        result
    }

    #[inline(always)]
    fn sum(&mut self, instruction: &Instruction, left: u32, right: u32, carry: bool) -> u32 {
        if instruction.has(SETS_FLAGS) {
            self.flags.add(left, right, carry)
        } else {
            left.wrapping_add(right).wrapping_add(carry.into())
        }
    }

    #[inline(always)]
    fn multiply(&mut self, instruction: &Instruction, addend: u32) -> u32 {
        let product: u32 =
            self.register(instruction.rm).wrapping_mul(*self.register(instruction.shift));
        self.logical(instruction, product.wrapping_add(addend), self.flags.carry)
    }

    #[inline(always)]
    fn call(&mut self, target: u32, link: u32) -> Result<Flow, Stop> {
        self.registers[LR] = link;
        Ok(Flow::Exchange(target))
    }
}

/// Ends an instruction that has no result for `rd`.
#[inline(always)]
fn carry_on<T>(_: T) -> Result<Flow, Stop> {
    Ok(Flow::Next)
}
