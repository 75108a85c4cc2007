//! One row of coverage, and the sweep down the rows that fills and strokes share.

use std::mem;
use std::ops::Range;

/// A number for each pixel of a row, in quads of four. Bit sets say which quads are in use, so a row
/// costs only as much as is drawn in it. It is all zeros between rows.
#[derive(Clone)]
pub(crate) struct Scanline {
    pub(super) quads: Vec<[f32; 4]>,
    /// The quads that may hold something other than zeros.
    pub(super) touched: BitSet,
    /// The quads that a wide stroke covers whole.
    pub(super) solid: BitSet,
}

impl Scanline {
    pub(crate) fn new(width: usize) -> Self {
        // An edge on the right border writes to two pixels beyond it.
        let count = (width + 2).div_ceil(4);
        let none = BitSet(vec![0; count.div_ceil(64)]);
        Self { quads: vec![[0.0; 4]; count], touched: none.clone(), solid: none }
    }
}

#[derive(Clone)]
pub(super) struct BitSet(Vec<u64>);

impl BitSet {
    #[inline]
    pub(super) fn insert(&mut self, mut range: Range<usize>) {
        while !range.is_empty() {
            let (word, bit) = (range.start / 64, range.start % 64);
            let count = range.len().min(64 - bit);
            self.0[word] |= u64::MAX >> (64 - count) << bit;
            range.start += count;
        }
    }

    #[inline]
    pub(super) fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Empties the set, and visits its members in order.
    #[inline]
    pub(super) fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for (index, word) in self.0.iter_mut().enumerate() {
            let mut bits = mem::take(word);
            while bits != 0 {
                visit(index * 64 + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
    }
}

/// Visits each row that any item reaches, with the items that reach it: the active edge list.
pub(super) fn sweep<T>(
    mut items: Vec<T>,
    rows: impl Fn(&T) -> Range<usize>,
    mut visit: impl FnMut(usize, &[&T]),
) {
    items.retain(|item| !rows(item).is_empty());
    let mut waiting: Vec<&T> = items.iter().collect();
    // A stable sort, so that coverage is summed in the same order on every target.
    waiting.sort_by_key(|item| rows(item).start);
    let (mut waiting, mut active, mut y) = (waiting.into_iter().peekable(), Vec::new(), 0);
    loop {
        if active.is_empty() {
            let Some(next) = waiting.peek() else { return };
            y = rows(next).start;
        }
        while let Some(item) = waiting.next_if(|item| rows(item).start == y) {
            active.push(item);
        }
        visit(y, &active);
        y += 1;
        active.retain(|item| rows(item).end > y);
    }
}
