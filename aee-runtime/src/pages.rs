//! Bytes in pages that snapshots share, so that a row of them costs only what changed between.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const PAGE_BYTES: usize = 4096;

/// Every page of the snapshots that were taken with it, each once.
#[doc(hidden)]
#[derive(Default)]
pub struct PagePool {
    by_digest: BTreeMap<u64, Arc<[u8]>>,
}

impl PagePool {
    pub(crate) fn store(&mut self, bytes: &[u8]) -> Pages {
        let share = |page: &[u8]| -> Arc<[u8]> {
            let digest: u64 = xxhash_rust::xxh3::xxh3_64(page);
            let known: &Arc<[u8]> = self.by_digest.entry(digest).or_insert_with(|| page.into());
            if **known == *page { known.clone() } else { page.into() }
        };
        Pages(bytes.chunks(PAGE_BYTES).map(share).collect())
    }

    pub(crate) fn store_words(&mut self, words: &[u16]) -> Pages {
        self.store(bytemuck::cast_slice(words))
    }

    /// Frees the pages that no snapshot has any more, and tells how many bytes the rest take.
    pub fn sweep(&mut self) -> usize {
        self.by_digest.retain(|_, page| Arc::strong_count(page) > 1);
        let bytes = |page: &Arc<[u8]>| page.len() + Arc::strong_count(page) * size_of_val(page);
        self.by_digest.values().map(bytes).sum()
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
