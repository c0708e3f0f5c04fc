//! The guest's address space.

use std::ops::Range;

use crate::cache::Cache;

/// The first address of an access that is not mapped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BadAddress(pub u32);

/// One run of bytes, readable, writable and executable. Everything else is unmapped.
#[derive(Clone)]
pub struct Memory {
    start: u32,
    bytes: Vec<u8>,
    /// Made when code first runs.
    cache: Option<Cache>,
}

impl Memory {
    /// Maps `bytes` at `start`, a multiple of 4096. They must end by `0xF000_0000`.
    pub fn new(start: u32, bytes: Vec<u8>) -> Self {
        Self { start, bytes, cache: None }
    }

    /// The address after the last byte.
    pub fn end(&self) -> u32 {
        self.start + self.bytes.len() as u32
    }

    /// Adds zeros up to `end`. It never shrinks.
    pub fn grow_to(&mut self, end: u32) {
        if end > self.end() {
            self.bytes.resize((end - self.start) as usize, 0);
        }
    }

    /// Every byte, for saving.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The `length` bytes at `address`. With a length of 0, any address will do.
    pub fn bytes(&self, address: u32, length: u32) -> Result<&[u8], BadAddress> {
        Ok(&self.bytes[range(self.start, self.bytes.len(), address, length)?])
    }

    /// As [`bytes`](Self::bytes), to write to. Code that is written there runs as written.
    pub fn bytes_mut(&mut self, address: u32, length: u32) -> Result<&mut [u8], BadAddress> {
        let range: Range<usize> = range(self.start, self.bytes.len(), address, length)?;
        Ok(&mut self.bytes[range])
    }

    /// The bytes from `address` to the end: at least one.
    pub fn rest(&self, address: u32) -> Result<&[u8], BadAddress> {
        Ok(&self.bytes[range(self.start, self.bytes.len(), address, 1)?.start..])
    }

    pub(crate) fn for_running(&mut self) -> (Bus<'_>, &mut Cache) {
        (
            Bus { start: self.start, bytes: &mut self.bytes },
            self.cache.get_or_insert_with(Cache::new),
        )
    }
}

fn range(start: u32, size: usize, address: u32, length: u32) -> Result<Range<usize>, BadAddress> {
    let offset = address.wrapping_sub(start) as usize;
    match size.checked_sub(offset) {
        Some(room) if length as usize <= room => Ok(offset..offset + length as usize),
        _ if length == 0 => Ok(0..0),
        Some(room) => Err(BadAddress(address + room as u32)),
        None => Err(BadAddress(address)),
    }
}

/// Memory as instructions see it: an access ignores the bits that would make it unaligned.
pub struct Bus<'a> {
    start: u32,
    bytes: &'a mut [u8],
}

impl Bus<'_> {
    #[inline(always)]
    pub fn cell<const SIZE: usize>(&mut self, address: u32) -> Result<&mut [u8; SIZE], BadAddress> {
        let (start, size): (u32, usize) = (self.start, self.bytes.len());
        let index: usize = address.wrapping_sub(start) as usize / SIZE;
        self.bytes.as_chunks_mut().0.get_mut(index).ok_or_else(|| {
            // The end of memory may cut the cell in two.
            let aligned: u32 = address & !(SIZE as u32 - 1);
            BadAddress(if index == size / SIZE { start + size as u32 } else { aligned })
        })
    }

    #[inline(always)]
    pub fn words(&mut self, address: u32, count: u32) -> Result<&mut [[u8; 4]], BadAddress> {
        let range: Range<usize> = range(self.start, self.bytes.len(), address & !3, 4 * count)?;
        Ok(self.bytes[range].as_chunks_mut().0)
    }
}
