//! The module's heap. Its records are out of the module's reach, so no overrun can spoil them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// Blocks start on multiples of this.
const GRAIN: u32 = 8;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Heap {
    start: u32,
    /// Each block's length, by its address.
    blocks: BTreeMap<u32, u32>,
    /// The length and address of each gap before the last block.
    #[serde(skip)]
    gaps: BTreeSet<(u32, u32)>,
    #[serde(skip)]
    used: u32,
}

/// A phone's heap had padding after each block, and programs that overrun a little rely on it.
fn padded(length: u32) -> u32 {
    length.next_multiple_of(GRAIN) + GRAIN
}

impl Heap {
    pub(crate) fn new(start: u32) -> Self {
        Self { start, blocks: BTreeMap::new(), gaps: BTreeSet::new(), used: 0 }
    }

    /// Works out what is not saved. Answers whether the blocks lie apart, and end by `limit`.
    pub(crate) fn reopen(&mut self, start: u32, limit: u32) -> bool {
        let mut end: u32 = self.start;
        for (&address, &length) in &self.blocks {
            if address < end || address > limit || length > limit - address {
                return false;
            }
            self.gaps.extend((address > end).then(|| (address - end, end)));
            self.used += padded(length);
            end = address + padded(length);
        }
        self.start == start && end <= limit
    }

    /// Where the last block before `address` ends.
    fn end_before(&self, address: u32) -> u32 {
        let last: Option<(&u32, &u32)> = self.blocks.range(..address).next_back();
        last.map_or(self.start, |(address, length)| address + padded(*length))
    }

    /// Where a block of this length would start and end: in the smallest gap that fits.
    pub(crate) fn place_for(&self, length: u32) -> Option<(u32, u32)> {
        let room: u32 = padded(Some(length).filter(|length| *length < 1 << 30)?);
        let gap: Option<&(u32, u32)> = self.gaps.range((room, 0)..).next();
        let address: u32 = gap.map_or_else(|| self.end_before(u32::MAX), |gap| gap.1);
        Some((address, address + room))
    }

    /// Takes the place that [`Self::place_for`] gave.
    pub(crate) fn take(&mut self, address: u32, length: u32) {
        let end: u32 = address + padded(length);
        if let Some((&next, _)) = self.blocks.range(address..).next() {
            self.gaps.remove(&(next - address, address));
            self.gaps.extend((next > end).then(|| (next - end, end)));
        }
        self.blocks.insert(address, length);
        self.used += padded(length);
    }

    /// Answers whether there was such a block.
    pub(crate) fn free(&mut self, address: u32) -> bool {
        let Some(length) = self.blocks.remove(&address) else { return false };
        let (start, end): (u32, u32) = (self.end_before(address), address + padded(length));
        self.gaps.remove(&(address - start, start));
        if let Some((&next, _)) = self.blocks.range(address..).next() {
            self.gaps.remove(&(next - end, end));
            self.gaps.insert((next - start, start));
        }
        self.used -= padded(length);
        true
    }

    pub(crate) fn length_of(&self, address: u32) -> Option<u32> {
        self.blocks.get(&address).copied()
    }

    /// The bytes that are free below `limit`, and the longest block that they could hold.
    pub(crate) fn room(&self, limit: u32) -> (u32, u32) {
        let at_end: u32 = limit.saturating_sub(self.end_before(u32::MAX));
        let longest: u32 = self.gaps.last().map_or(0, |gap| gap.0).max(at_end);
        (limit.saturating_sub(self.start + self.used), longest.saturating_sub(GRAIN) & !(GRAIN - 1))
    }
}
