//! Finds the pairs within one strip. Whether two boxes overlap is unpredictable, so this is
//! branchless: a result is always written, and the count advances only if it is kept.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use math101_core::Aabb;
use math101_core::raw::LANES;
use wide::f32x8;

/// Set on a box's index in the strip that holds its bottom.
pub(super) const FIRST_STRIP: u32 = 1 << 31;

/// A box's position in the strip, that of the first of eight others, and a bit for each of those
/// that it overlaps.
type Batch = (u32, u32, u32);

#[derive(Default)]
pub(super) struct Scanner {
    /// The strip's least x and y, then its greatest.
    sides: [Vec<f32>; 4],
    batches: Vec<Batch>,
    /// Longer than `count`, so that there is room to write.
    pairs: Vec<(u32, u32)>,
    count: usize,
}

fn ensure_len<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
    if list.len() < length {
        list.resize(length.next_power_of_two(), T::default());
    }
}

impl Scanner {
    pub(super) const fn clear(&mut self) {
        self.count = 0;
    }

    pub(super) fn pairs(&self) -> &[(u32, u32)] {
        &self.pairs[..self.count]
    }

    /// `members` are in order of their left sides.
    pub(super) fn scan(&mut self, boxes: &[Aabb], members: &[u32]) {
        let [lefts, bottoms, rights, tops] = self.sides.each_mut().map(|side| {
            ensure_len(side, members.len() + LANES);
            &mut side[..members.len() + LANES]
        });
        for (position, &member) in members.iter().enumerate() {
            let bounds = boxes[(member & !FIRST_STRIP) as usize];
            (lefts[position], bottoms[position]) = bounds.min().into();
            (rights[position], tops[position]) = bounds.max().into();
        }
        debug_assert!(lefts[..members.len()].is_sorted());
        lefts[members.len()..].fill(f32::INFINITY);

        let eight = |side: &[f32], from: usize| {
            f32x8::from_array(side[from..from + LANES].try_into().unwrap_or_default())
        };
        let mut pending = 0;
        for position in 0..members.len() {
            let (bottom, right, top) = (bottoms[position], rights[position], tops[position]);
            let mut next = position + 1;
            loop {
                let overlaps_in_y =
                    eight(bottoms, next).simd_le(top) & eight(tops, next).simd_ge(bottom);
                let hits = (overlaps_in_y & eight(lefts, next).simd_le(right)).to_bitmask();
                ensure_len(&mut self.batches, pending + 1);
                self.batches[pending] = (position as u32, next as u32, hits);
                pending += usize::from(hits != 0);
                if lefts[next + LANES - 1] > right {
                    break;
                }
                next += LANES;
            }
        }

        // Each round takes one pair from every batch.
        while pending > 0 {
            ensure_len(&mut self.pairs, self.count + pending);
            let (batches, pairs) = (&mut self.batches[..pending], &mut self.pairs[self.count..]);
            let (mut left, mut found) = (0, 0);
            for index in 0..batches.len() {
                let (position, next, hits) = batches[index];
                let (own, other) = (position as usize, (next + hits.trailing_zeros()) as usize);
                let (a, b) = (members[own], members[other]);
                // Two boxes may share several strips. Report them only in the first strip of the
                // higher one.
                let higher = select_unpredictable(bottoms[own] > bottoms[other], a, b);
                let (a, b) = (a & !FIRST_STRIP, b & !FIRST_STRIP);
                pairs[found] = (a.min(b), a.max(b));
                found += usize::from(higher & FIRST_STRIP != 0);
                batches[left] = (position, next, hits & (hits - 1));
                left += usize::from(hits & (hits - 1) != 0);
            }
            (pending, self.count) = (left, self.count + found);
        }
    }
}
