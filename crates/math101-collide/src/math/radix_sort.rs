use alloc::vec::Vec;
use core::mem;

const BITS: u32 = 11;
const DIGITS: usize = 1 << BITS;

/// With fewer keys than this, clearing the histograms takes longer than a comparison sort.
const MIN_KEYS: usize = 256;

/// Sorts keys that are already in order of their lower 32 bits: an LSD radix sort of the upper 32,
/// in three passes.
pub(crate) fn radix_sort(keys: &mut Vec<u64>, scratch: &mut Vec<u64>) {
    debug_assert!(keys.is_sorted_by_key(|&key| key as u32));
    if keys.len() < MIN_KEYS {
        return keys.sort_unstable();
    }
    let digit = |key: u64, pass: usize| (key >> (32 + BITS * pass as u32)) as usize % DIGITS;
    let mut counts = [[0_u32; DIGITS]; 3];
    for &key in keys.iter() {
        (0..3).for_each(|pass| counts[pass][digit(key, pass)] += 1);
    }
    scratch.resize(keys.len(), 0);
    for (pass, starts) in counts.iter_mut().enumerate() {
        exclusive_prefix_sum(starts);
        for &key in keys.iter() {
            let start = &mut starts[digit(key, pass)];
            scratch[*start as usize] = key;
            *start += 1;
        }
        mem::swap(keys, scratch);
    }
}

/// Replaces each count by the sum of those before it, and returns the sum of all.
pub(crate) fn exclusive_prefix_sum(counts: &mut [u32]) -> usize {
    counts.iter_mut().fold(0, |start, count| start + mem::replace(count, start)) as usize
}
