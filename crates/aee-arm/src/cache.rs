//! Remembers decoded instructions.
//!
//! An address only chooses the slot. What is there counts if it was decoded from the very bits that have just been
//! fetched, so code that changes is never run stale, and no write to memory has to tell the cache.

use crate::instruction::Instruction;
use crate::{arm, thumb};

/// For each instruction set. The whole cache takes 512 KiB.
const SLOTS: usize = 1 << 14;

#[derive(Clone, Copy)]
pub struct Slot {
    pub encoding: u32,
    pub instruction: Instruction,
}

#[derive(Clone)]
pub struct Cache(Box<[Slot; 2 * SLOTS]>);

impl Cache {
    #[cold]
    pub fn new() -> Self {
        let mut slots: Vec<Slot> = vec![Slot::decode(0, false); 2 * SLOTS];
        slots[SLOTS..].fill(Slot::decode(0, true));
        Self(slots.try_into().unwrap_or_else(|_| unreachable!()))
    }

    #[inline(always)]
    pub fn get(&mut self, address: u32, encoding: u32, is_thumb: bool) -> &Slot {
        let index: usize = if is_thumb {
            SLOTS + address as usize / 2 % SLOTS
        } else {
            address as usize / 4 % SLOTS
        };
        let slot: &mut Slot = &mut self.0[index];
        if slot.encoding != encoding {
            *slot = Slot::decode(encoding, is_thumb);
        }
        slot
    }
}

impl Slot {
    #[cold]
    #[inline(never)]
    fn decode(encoding: u32, is_thumb: bool) -> Self {
        Self {
            encoding,
            instruction: if is_thumb { thumb::decode(encoding) } else { arm::decode(encoding) },
        }
    }
}
