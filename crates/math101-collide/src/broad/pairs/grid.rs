//! The boxes that fit a cell, in order of their buckets by a counting sort. Each goes in once, by
//! its low corner.

use alloc::vec::Vec;
use core::array;
use core::ops::Range;

use math101_core::Aabb;

use super::Chunks;
use super::cells::{Cells, Quantized};
use crate::math::aabb::Bounds;
use crate::math::buffer::Buffer;

/// How many boxes a scan tests at once, and so may read past the last.
pub(super) const WIDTH: usize = 8;

/// The grid is crowded if a box shares its bucket with more than this many, on average.
const MAX_CROWD: u64 = 64;

/// If the large boxes together cover more than this many cells for each box, larger cells are tried.
const USUAL_COVER: u64 = 4;

/// If they cover more than this many of those, the grid is crowded too.
const MAX_COVER: u64 = 16;

/// How much wider those cells are.
const COARSE: f32 = 3.0;

#[derive(Default)]
pub(super) struct Grid {
    pub(super) cells: Cells,
    /// By index.
    pub(super) buckets: Vec<u32>,
    unsorted: Vec<Quantized>,
    /// Where each bucket starts in the two sorted lists. The first row's worth of buckets is
    /// repeated after the last, in all three, so that no neighbour wraps round.
    pub(super) starts: Vec<u32>,
    pub(super) indices: Vec<u32>,
    pub(super) quantized: Vec<Quantized>,
}

impl Grid {
    /// Sorts the boxes in, and lists those that are too `large`. False if the grid is crowded.
    pub(super) fn fill(&mut self, boxes: &[Aabb], large: &mut Vec<u32>) -> bool {
        let (cells, count) = (Cells::fitted_to(boxes), boxes.len() as u64);
        self.fill_cells(cells, boxes, large).is_some_and(|cover| {
            cover <= USUAL_COVER * count
                || self
                    .fill_cells(cells.scaled(COARSE), boxes, large)
                    .is_some_and(|cover| cover <= MAX_COVER * count)
        })
    }

    /// Returns how many cells the large boxes cover in all, or `None` if the buckets are crowded.
    fn fill_cells(&mut self, cells: Cells, boxes: &[Aabb], large: &mut Vec<u32>) -> Option<u64> {
        self.cells = cells;
        self.place(boxes);
        if self.sort(boxes.len()) > MAX_CROWD * boxes.len() as u64 {
            return None;
        }
        let others = self.indices[self.len()..boxes.len()].iter().copied();
        large.clear();
        large.extend(others.filter(|&index| boxes[index as usize].is_in_range()));
        self.repeat_first_row();
        let cost = |&index: &u32| self.cover(&boxes[index as usize]).min(self.len() as u64);
        Some(large.iter().map(cost).sum())
    }

    /// How many boxes it holds.
    pub(super) fn len(&self) -> usize {
        self.starts[self.cells.buckets as usize] as usize
    }

    fn place(&mut self, boxes: &[Aabb]) {
        let (cells, len) = (self.cells, boxes.len().next_multiple_of(4));
        self.buckets.resize_sparingly(len, 0);
        self.unsorted.resize_sparingly(len, 0);
        let (fours, rest) = boxes.as_chunks::<4>();
        let (buckets, quantized) =
            (self.buckets.as_chunks_mut().0, self.unsorted.as_chunks_mut().0);
        for (four, (buckets, quantized)) in
            fours.iter().zip(buckets.iter_mut().zip(&mut *quantized))
        {
            (*buckets, *quantized) = cells.place(four);
        }
        if !rest.is_empty() {
            (buckets[fours.len()], quantized[fours.len()]) =
                cells.place(&array::from_fn(|lane| rest[lane % rest.len()]));
        }
    }

    /// Returns how many others the boxes share their buckets with, in all.
    fn sort(&mut self, len: usize) -> u64 {
        let Cells { buckets: count, stride, .. } = self.cells;
        self.starts.clear();
        self.starts.reserve_exact((count + stride + 3) as usize);
        self.starts.resize((count + stride + 3) as usize, 0);
        self.indices.resize_sparingly(len, 0);
        self.quantized.resize_sparingly(len, 0);
        let (buckets, starts) = (&self.buckets[..len], &mut self.starts[..=count as usize]);
        let mut pairs = 0;
        for &bucket in buckets {
            pairs += u64::from(starts[bucket as usize]);
            starts[bucket as usize] += 1;
        }
        let left_out = u64::from(starts[count as usize]);
        let mut sum = 0;
        for four in starts.as_chunks_mut::<4>().0 {
            for start in four {
                sum += *start;
                *start = sum;
            }
        }
        starts[count as usize] += sum;
        let (indices, sorted) = (&mut self.indices[..len], &mut self.quantized[..len]);
        for (index, (&bucket, &quantized)) in (0..).zip(buckets.iter().zip(&self.unsorted)) {
            let start = &mut starts[bucket as usize];
            *start -= 1;
            (indices[*start as usize], sorted[*start as usize]) = (index, quantized);
        }
        2 * pairs - left_out * left_out.saturating_sub(1)
    }

    fn repeat_first_row(&mut self) {
        let (len, row) = (self.len(), self.cells.stride as usize + 3);
        let (own, repeated) = self.starts.split_at_mut(self.cells.buckets as usize);
        repeated.iter_mut().zip(&own[..row]).for_each(|(to, start)| *to = start + len as u32);
        let count = own[row - 1] as usize;
        for list in [&mut self.indices, &mut self.quantized] {
            list.resize_sparingly(len + count + WIDTH, 0);
            list.copy_within(..count, len);
        }
    }

    /// The columns and the rows of the cells whose boxes could reach into `area`.
    fn cells_round(&self, area: &Aabb) -> [Range<u32>; 2] {
        [0, 1].map(|axis| {
            let (first, last) = self.cells.span(area.min()[axis], area.max()[axis], axis);
            first.saturating_sub(1)..last + 1
        })
    }

    fn cover(&self, area: &Aabb) -> u64 {
        self.cells_round(area).iter().map(|range| range.len() as u64).product()
    }

    /// Finds the grid's boxes that a large one overlaps.
    pub(super) fn search(&self, boxes: &[Aabb], large: u32, found: &mut Chunks<'_>) {
        let area = &boxes[large as usize];
        if self.cover(area) >= self.len() as u64 {
            for &index in &self.indices[..self.len()] {
                found.push_if(boxes[index as usize].intersects(area), (large, index));
            }
            return;
        }
        let ([columns, rows], count) = (self.cells_round(area), self.cells.buckets as usize);
        for row in rows {
            let first = self.cells.bucket(columns.start, row) as usize;
            let end = first + columns.len();
            for (first, end) in [(first, end.min(count)), (0, end.saturating_sub(count))] {
                let places = self.starts[first] as usize..self.starts[end] as usize;
                for &index in &self.indices[places] {
                    // A bucket also holds cells of other rows, which have their own turn.
                    let own = &boxes[index as usize];
                    let is_in_row = self.cells.span(own.min().y, own.max().y, 1).0 == row;
                    found.push_if(own.intersects(area) & is_in_row, (large, index));
                }
            }
        }
    }
}
