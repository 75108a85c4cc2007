//! Tests each box of the grid against the rest of its cell, the next cell and the three above.
//!
//! Whether two boxes overlap is unpredictable, so this is branchless: a result is always written,
//! and the count advances only if it is kept.

use core::hint::select_unpredictable;

use wide::bytemuck::cast;
use wide::{i8x16, i32x4};

use super::cells::Quantized;
use super::grid::{Grid, WIDTH};
use super::{CHUNK, Pair};

/// How many boxes of its own row a box is tested against at first.
const BESIDE: u32 = 4;

/// A box, and those that it overlaps.
#[derive(Clone, Copy, Default)]
struct Batch {
    place: u32,
    /// A bit for each of the [`BESIDE`] boxes after `place`, and then for those from `others` on.
    hits: u32,
    others: u32,
}

struct Batches<'a> {
    all: [Batch; CHUNK],
    pairs: [Pair; CHUNK],
    indices: &'a [u32],
    take: &'a mut dyn FnMut(&[Pair]),
}

impl Batches<'_> {
    /// Adds a batch after the first `count`, and returns the new count.
    #[inline(always)]
    fn push(&mut self, mut count: usize, batch: Batch) -> usize {
        self.all[count % CHUNK] = batch;
        count += usize::from(batch.hits != 0);
        while count == CHUNK {
            count = self.hand_on(count);
        }
        count
    }

    /// Takes one pair from each of `count` batches, and returns how many have more.
    #[inline(never)]
    fn hand_on(&mut self, count: usize) -> usize {
        let (mut left, indices) = (0, self.indices);
        for (index, pair) in self.pairs[..count].iter_mut().enumerate() {
            let Batch { place, hits, others } = self.all[index % CHUNK];
            let bit = hits.trailing_zeros();
            let other =
                select_unpredictable(bit < BESIDE, place + 1 + BESIDE, others) + bit - BESIDE;
            *pair = (indices[place as usize], indices[other as usize]);
            self.all[left % CHUNK] = Batch { place, hits: hits & (hits - 1), others };
            left += usize::from(hits & (hits - 1) != 0);
        }
        (self.take)(&self.pairs[..count]);
        left
    }
}

/// A bit for each of `others` that `own` overlaps.
#[inline(always)]
fn overlaps(own: Quantized, others: &[Quantized]) -> u32 {
    // With its halves swapped, each byte's sum is one box's far side less the other's near side.
    let own: i8x16 = cast([own.rotate_left(16); 4]);
    let mut hits = 0;
    for (index, &four) in others.as_chunks::<4>().0.iter().enumerate() {
        let signs =
            cast::<i8x16, i32x4>(cast::<_, i8x16>(four) + own) & cast::<_, i32x4>([i8::MIN; 16]);
        hits |= signs.simd_eq(i32x4::ZERO).to_bitmask() << (4 * index);
    }
    hits
}

pub(super) fn neighbors(grid: &Grid, take: &mut dyn FnMut(&[Pair])) {
    let (starts, quantized, stride) = (&grid.starts[..], &grid.quantized[..], grid.cells.stride);
    let (indices, buckets) = (&grid.indices[..], &grid.buckets[..]);
    let mut batches =
        Batches { all: [Batch::default(); CHUNK], pairs: [(0, 0); CHUNK], indices, take };
    let mut count = 0;
    let from = |place: u32, len: usize| &quantized[place as usize..place as usize + len];
    for (place, (&index, &own)) in (0..).zip(indices[..grid.len()].iter().zip(quantized)) {
        let bucket = buckets[index as usize] as usize;
        let (next, end) = (place + 1, starts[bucket + 2]);
        let row = &starts[bucket + stride as usize - 1..bucket + stride as usize + 3];
        let (above, above_end) = (row[0], row[3]);
        let beside = overlaps(own, from(next, BESIDE as usize));
        let over = overlaps(own, from(above, WIDTH));
        let (beside_count, above_count) = (end - next, above_end - above);
        if beside_count <= BESIDE && above_count <= WIDTH as u32 {
            let hits = beside & low_bits(beside_count) | (over & low_bits(above_count)) << BESIDE;
            count = batches.push(count, Batch { place, hits, others: above });
        } else {
            count =
                crowded(&mut batches, count, quantized, place, [(next, end), (above, above_end)]);
        }
    }
    while count > 0 {
        count = batches.hand_on(count);
    }
}

#[inline(never)]
fn crowded(
    batches: &mut Batches<'_>,
    mut count: usize,
    quantized: &[Quantized],
    place: u32,
    ranges: [(u32, u32); 2],
) -> usize {
    for (start, end) in ranges {
        for others in (start..end).step_by(WIDTH) {
            let hits = overlaps(quantized[place as usize], &quantized[others as usize..][..WIDTH]);
            let hits = (hits & low_bits((end - others).min(WIDTH as u32))) << BESIDE;
            count = batches.push(count, Batch { place, hits, others });
        }
    }
    count
}

/// From a table, since default x86-64 is slow to shift by a variable.
#[inline(always)]
const fn low_bits(count: u32) -> u32 {
    const MASKS: &[u8; WIDTH + 1] = &[0, 1, 3, 7, 15, 31, 63, 127, 255];
    MASKS[count as usize] as u32
}
