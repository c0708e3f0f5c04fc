//! Loads and stores. Each checks all of its memory before it changes anything.
//!
//! Where the base register is also transferred, a load wins over the write-back, and a store sees the value before it.

use crate::cpu::{Cpu, Stop};
use crate::instruction::{Instruction, LOADS, Operation, PRE_INDEXED, UPWARDS, WRITES_BACK};
use crate::memory::Bus;

/// Where a transfer happens, and what its base register holds afterwards.
struct Addressing {
    address: u32,
    moved: u32,
}

impl Cpu {
    #[inline(always)]
    fn addressing(&mut self, instruction: &Instruction, offset: u32) -> Addressing {
        let base: u32 = *self.register(instruction.rn);
        let moved: u32 = if instruction.has(UPWARDS) {
            base.wrapping_add(offset)
        } else {
            base.wrapping_sub(offset)
        };
        Addressing { address: if instruction.has(PRE_INDEXED) { moved } else { base }, moved }
    }

    #[inline(always)]
    fn write_back(&mut self, instruction: &Instruction, moved: u32) {
        if instruction.has(WRITES_BACK) {
            *self.register(instruction.rn) = moved;
        }
    }

    /// Returns the value for `rd`.
    #[inline(always)]
    pub(crate) fn load<const SIZE: usize>(
        &mut self,
        bus: &mut Bus,
        instruction: &Instruction,
        offset: u32,
    ) -> Result<u32, Stop> {
        let Addressing { address, moved } = self.addressing(instruction, offset);
        let mut word = [0; 4];
        word[..SIZE].copy_from_slice(bus.cell::<SIZE>(address).map_err(Stop::Read)?);
        self.write_back(instruction, moved);
        Ok(u32::from_le_bytes(word).rotate_right(if SIZE == 4 { address << 3 } else { 0 }))
    }

    #[inline(always)]
    pub(crate) fn store<const SIZE: usize>(
        &mut self,
        bus: &mut Bus,
        instruction: &Instruction,
        offset: u32,
    ) -> Result<(), Stop> {
        let Addressing { address, moved } = self.addressing(instruction, offset);
        let word: [u8; 4] = self.register(instruction.rd).to_le_bytes();
        bus.cell::<SIZE>(address).map_err(Stop::Write)?.copy_from_slice(&word[..SIZE]);
        self.write_back(instruction, moved);
        Ok(())
    }

    /// SWP and SWPB. Returns the value for `rd`.
    #[inline(always)]
    pub(crate) fn swap<const SIZE: usize>(
        &mut self,
        bus: &mut Bus,
        instruction: &Instruction,
    ) -> Result<u32, Stop> {
        let address: u32 = *self.register(instruction.rn);
        let mut word: [u8; 4] = self.register(instruction.rm).to_le_bytes();
        bus.cell::<SIZE>(address).map_err(Stop::Read)?.swap_with_slice(&mut word[..SIZE]);
        Ok(if SIZE == 4 {
            u32::from_le_bytes(word).rotate_right(address << 3)
        } else {
            word[0].into()
        })
    }

    /// LDRD and STRD.
    #[inline(always)]
    pub(crate) fn transfer_pair(
        &mut self,
        bus: &mut Bus,
        instruction: &Instruction,
        offset: u32,
    ) -> Result<(), Stop> {
        let addressing: Addressing = self.addressing(instruction, offset);
        let is_load: bool = instruction.operation == Operation::Ldrd;
        self.transfer_list(bus, instruction, addressing, 3 << instruction.rd, 2, is_load)
    }

    /// LDM and STM. Returns how many registers it moved.
    #[inline(always)]
    pub(crate) fn transfer_multiple(
        &mut self,
        bus: &mut Bus,
        instruction: &Instruction,
    ) -> Result<u32, Stop> {
        let count = u32::from(instruction.shift);
        let base: u32 = *self.register(instruction.rn);
        let moved: u32 = self.addressing(instruction, 4 * count).moved;
        let lowest: u32 = if instruction.has(UPWARDS) { base } else { moved };
        let skips_a_word: bool = instruction.has(UPWARDS) == instruction.has(PRE_INDEXED);
        let addressing =
            Addressing { address: lowest.wrapping_add(4 * u32::from(skips_a_word)), moved };
        self.transfer_list(
            bus,
            instruction,
            addressing,
            instruction.immediate,
            count,
            instruction.has(LOADS),
        )?;
        Ok(count)
    }

    #[inline(always)]
    fn transfer_list(
        &mut self,
        bus: &mut Bus,
        instruction: &Instruction,
        addressing: Addressing,
        mut list: u32,
        count: u32,
        is_load: bool,
    ) -> Result<(), Stop> {
        let words: &mut [[u8; 4]] = bus
            .words(addressing.address, count)
            .map_err(|address| if is_load { Stop::Read(address) } else { Stop::Write(address) })?;
        if is_load {
            self.write_back(instruction, addressing.moved);
            for word in words {
                *self.register(list.trailing_zeros()) = u32::from_le_bytes(*word);
                list &= list - 1;
            }
        } else {
            for word in words {
                *word = self.register(list.trailing_zeros()).to_le_bytes();
                list &= list - 1;
            }
            self.write_back(instruction, addressing.moved);
        }
        Ok(())
    }
}
