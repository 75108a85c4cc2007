//! All overlapping pairs, by sweep and prune in horizontal strips.
//!
//! 1. Radix sort the boxes by their left sides.
//! 2. Bin them, in that order, into every strip that they cover. Without strips, each box would be
//!    tested against a whole column of the world.
//! 3. In each strip, test each box against those that start before its right side, eight at a time.

mod scan;
mod strips;

use alloc::vec::Vec;
use core::fmt;
use core::hint::select_unpredictable;

use math101_core::Aabb;
use math101_core::raw::sort_key;
use scan::{FIRST_STRIP, Scanner};
use strips::Strips;

use crate::math::aabb::Bounds;
use crate::math::radix_sort::{exclusive_prefix_sum, radix_sort};

/// Finds which of many boxes overlap, for games that keep their own objects.
///
/// It remembers nothing but its buffers, so the list may change in any way between calls. Keep one
/// round, and it stops allocating.
///
/// ```
/// # use math101_collide::prelude::*;
/// let balls = [0.0, 9.0, 1.5].map(|x| Circle::new(vec2(x, 0.0), 1.0));
/// let mut pairs = PairFinder::new();
/// assert_eq!(pairs.find(&balls.map(|ball| ball.bounds())), [(0, 2)]);
/// ```
#[doc(alias("sweep_and_prune", "sap", "broad_phase", "spatial_hash"))]
#[derive(Default)]
pub struct PairFinder {
    /// A box's left side as a sort key in the upper 32 bits, and its index in the lower.
    order: Vec<u64>,
    spare: Vec<u64>,
    /// For each box, its first strip and how many more.
    covered: Vec<[u16; 2]>,
    /// For each strip, where its boxes end in `members`.
    ends: Vec<u32>,
    members: Vec<u32>,
    scanner: Scanner,
}

impl PairFinder {
    /// One with empty buffers.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The indices of each two boxes that overlap or touch: each pair once, the lower index first.
    ///
    /// The same boxes always give the same order. A box with a NaN or an infinity is in no pair.
    pub fn find(&mut self, boxes: &[Aabb]) -> &[(u32, u32)] {
        self.order.clear();
        let finite =
            (0..u64::from(FIRST_STRIP)).zip(boxes).filter(|(_, bounds)| bounds.is_in_range());
        self.order.extend(finite.map(|(index, bounds)| sort_key(bounds.min()) >> 32 << 32 | index));
        radix_sort(&mut self.order, &mut self.spare);
        self.bin_into_strips(boxes);

        self.scanner.clear();
        let mut start = 0;
        for &end in &self.ends {
            self.scanner.scan(boxes, &self.members[start..end as usize]);
            start = end as usize;
        }
        self.scanner.pairs()
    }

    /// Lists each strip's boxes in `members`, by a counting sort that keeps their order. The strips
    /// are made taller until a box lies in at most four on average.
    fn bin_into_strips(&mut self, boxes: &[Aabb]) {
        let mut strips = Strips::fitted_to(boxes);
        loop {
            self.covered.clear();
            self.covered.extend(boxes.iter().map(|bounds| strips.covered(bounds)));
            let copies: u64 = self.covered.iter().map(|&[_, more]| u64::from(more)).sum();
            if copies <= 3 * boxes.len() as u64 {
                break;
            }
            strips = strips.coarser();
        }
        self.ends.clear();
        self.ends.resize(strips.count as usize, 0);
        let (order, covered, ends) = (&self.order[..], &self.covered[..], &mut self.ends[..]);
        order.iter().for_each(|&key| {
            each_strip(strips, covered, key, |strip, _, count| ends[strip] += count)
        });
        let spare = exclusive_prefix_sum(ends);
        self.members.resize(spare + 1, 0);
        let members = &mut self.members[..];
        for &key in order {
            each_strip(strips, covered, key, |strip, member, count| {
                members[select_unpredictable(count > 0, ends[strip] as usize, spare)] = member;
                ends[strip] += count;
            });
        }
    }
}

/// Calls `visit(strip, member, 1)` for each strip of a box. Whether a box has a second strip is
/// hard to predict, so that is always visited, with a count of 0 if it has none.
#[inline(always)]
fn each_strip(
    strips: Strips,
    covered: &[[u16; 2]],
    key: u64,
    mut visit: impl FnMut(usize, u32, u32),
) {
    let (index, [first, more]) = (key as u32, covered[key as u32 as usize].map(u32::from));
    visit(first as usize, index | FIRST_STRIP, 1);
    visit(strips.wrap(first + 1) as usize, index, u32::from(more > 0));
    (2..more + 1).for_each(|step| visit(strips.wrap(first + step) as usize, index, 1));
}

/// There is nothing to copy but buffers.
impl Clone for PairFinder {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl fmt::Debug for PairFinder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PairFinder").finish_non_exhaustive()
    }
}
