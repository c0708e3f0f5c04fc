//! The hash of frames and of pages, which is much of a run's time.

/// One hash from either crate. The first finds AVX2 as it runs, and the second has a browser's SIMD.
pub(crate) const XXH3: fn(&[u8]) -> u64 = cfg_select! {
    target_arch = "x86_64" => twox_hash::XxHash3_64::oneshot,
    _ => xxhash_rust::xxh3::xxh3_64,
};
