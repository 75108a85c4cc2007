//! All overlapping pairs.
//!
//! 1. [`cells`] sizes the cells of a spatial hash to the common box.
//! 2. [`grid`] sorts the boxes into them, and [`scan`] tests each against its neighbours.
//! 3. Boxes that are too large for a cell search the grid, and meet each other in a
//!    [`segment_tree`]. That is slower, but takes O(n log n) on any input. So it gets all the boxes
//!    if the grid is crowded, once [`layers`] has set apart those that cannot meet.
//!
//! Where only the pairs of some boxes are wanted, [`vicinity`] first leaves out what is far from those.

mod cells;
mod grid;
pub(crate) mod layers;
mod scan;
mod segment_tree;
mod vicinity;

use alloc::vec::Vec;
use core::fmt;

use grid::Grid;
use layers::Layers;
use math101_core::Aabb;
use segment_tree::SegmentTree;
pub(crate) use vicinity::Vicinity;

use crate::math::aabb::Bounds;

/// Two indices, in either order.
pub(crate) type Pair = (u32, u32);

/// Pairs are handed on in lists of at most this many, which stay in the cache.
pub(crate) const CHUNK: usize = 256;

/// Gathers single pairs into chunks.
pub(crate) struct Chunks<'a> {
    pairs: [Pair; CHUNK],
    count: usize,
    take: &'a mut dyn FnMut(&[Pair]),
}

impl<'a> Chunks<'a> {
    /// Hands all the pairs that `fill` pushes to `take`.
    #[inline]
    pub(crate) fn with<R>(
        take: &'a mut dyn FnMut(&[Pair]),
        fill: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let mut chunks = Self { pairs: [(0, 0); CHUNK], count: 0, take };
        let result = fill(&mut chunks);
        if chunks.count > 0 {
            (chunks.take)(&chunks.pairs[..chunks.count]);
        }
        result
    }

    #[inline]
    pub(crate) fn push_if(&mut self, is_kept: bool, pair: Pair) {
        self.pairs[self.count % CHUNK] = pair;
        self.count += usize::from(is_kept);
        if self.count == CHUNK {
            self.count = 0;
            (self.take)(&self.pairs);
        }
    }
}

/// The buffers of a search for pairs.
#[derive(Default)]
pub(crate) struct Search {
    grid: Grid,
    tree: SegmentTree,
    /// The boxes that are left to the tree.
    rest: Vec<u32>,
}

impl Search {
    /// Hands `take` every pair of boxes that overlap and whose layers meet, once. It also gets a
    /// few others, so it must test both. A box that is not in range is in no pair.
    pub(crate) fn candidates(
        &mut self,
        boxes: &[Aabb],
        layers: &dyn Fn(u32) -> Layers,
        take: &mut dyn FnMut(&[Pair]),
    ) {
        let Self { grid, tree, rest } = self;
        let boxes = &boxes[..boxes.len().min(u32::MAX as usize / 4)];
        let fits = grid.fill(boxes, rest);
        if fits {
            scan::neighbors(grid, take);
        } else {
            rest.clear();
            rest.extend((0..boxes.len() as u32).filter(|&own| boxes[own as usize].is_in_range()));
        }
        if !rest.is_empty() {
            Chunks::with(take, |found| {
                rest.iter().filter(|_| fits).for_each(|&large| grid.search(boxes, large, found));
                layers::pairs(tree, boxes, rest, layers, found);
            });
        }
    }

    /// The same, but it may leave out the pairs that hold none of the `chosen`.
    pub(crate) fn candidates_of(
        &mut self,
        (boxes, chosen): (&[Aabb], &[u32]),
        near: &mut Vicinity,
        layers: &dyn Fn(u32) -> Layers,
        take: &mut dyn FnMut(&[Pair]),
    ) {
        if !near.pick(boxes, chosen) {
            return self.candidates(boxes, layers, take);
        }
        let (among_all, mut pairs) = (|own: u32| near.indices[own as usize], [(0, 0); CHUNK]);
        self.candidates(&near.boxes, &|own| layers(among_all(own)), &mut |found| {
            for (pair, &(a, b)) in pairs.iter_mut().zip(found) {
                *pair = (among_all(a), among_all(b));
            }
            take(&pairs[..found.len()]);
        });
    }
}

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
    search: Search,
    /// Longer than the pairs found, so that there is room to write.
    pairs: Vec<Pair>,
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
        let (pairs, mut count) = (&mut self.pairs, 0);
        self.search.candidates(boxes, &|_| Layers::ALL, &mut |candidates| {
            if pairs.len() < count + CHUNK {
                pairs.resize(2 * count + CHUNK, (0, 0));
            }
            let (room, mut kept) = (&mut pairs[count..count + CHUNK], 0);
            for &(a, b) in candidates {
                room[kept % CHUNK] = (a.min(b), a.max(b));
                kept += usize::from(boxes[a as usize].intersects(&boxes[b as usize]));
            }
            count += kept;
        });
        &self.pairs[..count]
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
