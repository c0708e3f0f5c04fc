//! Bytes in pages that snapshots share, so that a row of them costs only what changed between.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::digest::XXH3;

const PAGE_BYTES: usize = 4096;

/// Every page of the snapshots that were taken with it, each once.
#[doc(hidden)]
#[derive(Default)]
pub struct PagePool {
    by_digest: BTreeMap<u64, Arc<[u8]>>,
    /// The last snapshot's pages, in order. Most have not changed, and comparing is quicker than hashing.
    recent: Vec<Arc<[u8]>>,
    stored_count: usize,
    bytes: usize,
}

impl PagePool {
    pub(crate) fn begin_snapshot(&mut self) {
        self.recent.truncate(std::mem::take(&mut self.stored_count));
    }

    pub(crate) fn store(&mut self, bytes: &[u8]) -> Pages {
        Pages(bytes.chunks(PAGE_BYTES).map(|page| self.share(page)).collect())
    }

    fn share(&mut self, page: &[u8]) -> Arc<[u8]> {
        let place: usize = self.stored_count;
        self.stored_count += 1;
        self.bytes += size_of::<Arc<[u8]>>();
        if let Some(same) = self.recent.get(place).filter(|recent| ***recent == *page) {
            return same.clone();
        }
        let shared: Arc<[u8]> = match self.by_digest.entry(XXH3(page)) {
            Entry::Occupied(known) if **known.get() == *page => known.get().clone(),
            Entry::Occupied(_) => page.into(),
            Entry::Vacant(room) => {
                self.bytes += page.len();
                room.insert(page.into()).clone()
            }
        };
        match self.recent.get_mut(place) {
            Some(recent) => *recent = shared.clone(),
            None => self.recent.push(shared.clone()),
        }
        shared
    }

    pub(crate) fn store_words(&mut self, words: &[u16]) -> Pages {
        self.store(bytemuck::cast_slice(words))
    }

    /// What it holds, with any pages that have been let go since the last sweep.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Frees the pages that no snapshot has any more. It reads every page's count, and so is slow.
    pub fn sweep(&mut self) {
        self.recent.clear();
        self.stored_count = 0;
        self.by_digest.retain(|_, page| Arc::strong_count(page) > 1);
        let bytes = |page: &Arc<[u8]>| page.len() + Arc::strong_count(page) * size_of_val(page);
        self.bytes = self.by_digest.values().map(bytes).sum();
    }
}

/// In a file, it is one run of bytes.
#[derive(Clone, Default)]
pub(crate) struct Pages(Vec<Arc<[u8]>>);

impl Pages {
    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|page| page.len()).sum()
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.0.concat()
    }

    pub(crate) fn to_words(&self) -> Vec<u16> {
        self.to_bytes().as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()
    }

    /// `bytes` must be just as long.
    pub(crate) fn copy_to(&self, bytes: &mut [u8]) {
        bytes.chunks_mut(PAGE_BYTES).zip(&self.0).for_each(|(to, page)| to.copy_from_slice(page));
    }
}

impl Serialize for Pages {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&self.to_bytes())
    }
}

impl<'a> Deserialize<'a> for Pages {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(<&[u8]>::deserialize(from)?.chunks(PAGE_BYTES).map(Arc::from).collect()))
    }
}
