use alloc::vec::Vec;
use core::mem;

const BITS: u32 = 11;
const DIGITS: usize = 1 << BITS;

/// With fewer keys than this, clearing the counts takes longer than comparing.
const WORTH_COUNTING: usize = 256;

/// Sorts keys that are already in order of their lower 32 bits. `spare` is scratch space.
pub(super) fn sort(keys: &mut Vec<u64>, spare: &mut Vec<u64>) {
    if keys.len() < WORTH_COUNTING {
        return keys.sort_unstable();
    }
    let digit = |key: u64, pass: usize| (key >> (32 + BITS * pass as u32)) as usize % DIGITS;
    let mut counts = [[0_u32; DIGITS]; 3];
    for &key in keys.iter() {
        (0..3).for_each(|pass| counts[pass][digit(key, pass)] += 1);
    }
    spare.resize(keys.len(), 0);
    for (pass, places) in counts.iter_mut().enumerate() {
        starts_from_counts(places);
        for &key in keys.iter() {
            let place = &mut places[digit(key, pass)];
            spare[*place as usize] = key;
            *place += 1;
        }
        mem::swap(keys, spare);
    }
}

/// Replaces each count by the sum of those before it, and returns the sum of all.
pub(crate) fn starts_from_counts(counts: &mut [u32]) -> usize {
    counts.iter_mut().fold(0, |start, count| start + mem::replace(count, start)) as usize
}
