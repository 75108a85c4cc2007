//! All overlapping pairs: sorts the boxes by x, deals them into level strips, and scans each strip
//! from left to right, eight boxes at a time.

pub(crate) mod radix;
mod strips;

use alloc::vec::Vec;
use core::fmt;

use math101_core::Aabb;
use math101_core::raw::{LANES, sort_key};
use strips::Strips;
use wide::f32x8;

use crate::bounds::Bounds;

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
#[derive(Default)]
pub struct PairFinder {
    /// The left side of a box in the upper half, and its index in the lower.
    order: Vec<u64>,
    spare: Vec<u64>,
    /// For each box, its first strip and how many more.
    covered: Vec<[u16; 2]>,
    /// For each strip, where its boxes end in `members`.
    ends: Vec<u32>,
    members: Vec<u32>,
    /// One strip's least x and y, then its greatest.
    sides: [Vec<f32>; 4],
    pairs: Vec<(u32, u32)>,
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
            (0..=u64::from(u32::MAX)).zip(boxes).filter(|(_, bounds)| bounds.is_in_range());
        self.order.extend(finite.map(|(index, bounds)| sort_key(bounds.min()) >> 32 << 32 | index));
        radix::sort(&mut self.order, &mut self.spare);
        let strips = self.deal(boxes);

        self.pairs.clear();
        let mut start = 0;
        for strip in 0..strips.count {
            let end = self.ends[strip as usize] as usize;
            self.scan(boxes, start..end, |y| strips.at(y) == strip);
            start = end;
        }
        &self.pairs
    }

    /// Lists each strip's boxes, in order.
    fn deal(&mut self, boxes: &[Aabb]) -> Strips {
        let mut strips = Strips::fitting(boxes);
        loop {
            self.covered.clear();
            self.covered.extend(boxes.iter().map(|bounds| strips.covered(bounds)));
            let copies: u64 = self.covered.iter().map(|&[_, more]| u64::from(more)).sum();
            if copies <= 3 * boxes.len() as u64 {
                break;
            }
            strips = strips.coarser();
        }
        let all = |key: u64| {
            let [first, more] = self.covered[key as u32 as usize].map(u32::from);
            (first..first + more + 1).map(move |strip| strips.wrap(strip) as usize)
        };
        self.ends.clear();
        self.ends.resize(strips.count as usize, 0);
        self.order.iter().for_each(|&key| all(key).for_each(|strip| self.ends[strip] += 1));
        self.members.resize(radix::starts_from_counts(&mut self.ends), 0);
        for &key in &self.order {
            for strip in all(key) {
                self.members[self.ends[strip] as usize] = key as u32;
                self.ends[strip] += 1;
            }
        }
        strips
    }

    /// Two boxes may share several strips. They count in the one that holds the higher bottom.
    fn scan(
        &mut self,
        boxes: &[Aabb],
        strip: core::ops::Range<usize>,
        is_here: impl Fn(f32) -> bool,
    ) {
        let members = &self.members[strip];
        let [lefts, bottoms, rights, tops] = self.sides.each_mut().map(|side| {
            side.resize(side.len().max(members.len() + LANES), 0.0);
            &mut side[..members.len() + LANES]
        });
        for (place, &index) in members.iter().enumerate() {
            let (min, max) = (boxes[index as usize].min(), boxes[index as usize].max());
            (lefts[place], bottoms[place], rights[place], tops[place]) =
                (min.x, min.y, max.x, max.y);
        }
        lefts[members.len()..].fill(f32::INFINITY);

        let eight = |side: &[f32], from: usize| {
            f32x8::from_array(side[from..].first_chunk().copied().unwrap_or_default())
        };
        for (place, &index) in members.iter().enumerate() {
            let (bottom, right, top) = (bottoms[place], rights[place], tops[place]);
            let mut next = place + 1;
            loop {
                let level = eight(bottoms, next).simd_le(top) & eight(tops, next).simd_ge(bottom);
                let mut hits = (level & eight(lefts, next).simd_le(right)).to_bitmask();
                while hits != 0 {
                    let other = next + hits.trailing_zeros() as usize;
                    if is_here(crate::kernel::max(bottom, bottoms[other])) {
                        self.pairs.push((index.min(members[other]), index.max(members[other])));
                    }
                    hits &= hits - 1;
                }
                if lefts[next + LANES - 1] > right {
                    break;
                }
                next += LANES;
            }
        }
    }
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
