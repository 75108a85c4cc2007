//! Pairs by a streamed segment tree in y, with sweep and prune in x at its nodes (Zomorodian and
//! Edelsbrunner, "Fast software for box intersections", 2002).
//!
//! Two boxes overlap in y if the bottom of one, its *point*, lies in the other's *interval*. The
//! points are halved again and again. An interval that spans all of a node's points overlaps them
//! all in y, so a sweep along x finds only real pairs, and it goes no further down.

use alloc::vec::Vec;
use core::ops::Range;

use math101_core::Aabb;

use super::Chunks;
use crate::math::scalar::{max, min};

/// With no more points or intervals than this, a sweep wastes less than another halving costs.
const LEAF: usize = 48;

#[derive(Clone, Copy)]
struct Item {
    bounds: Aabb,
    index: u32,
}

#[derive(Default)]
pub(super) struct SegmentTree {
    /// The lists of the nodes from the root to the present one, each in order of its left sides.
    stack: Vec<Item>,
}

impl SegmentTree {
    /// Finds the pairs among `indices`.
    pub(super) fn within(&mut self, boxes: &[Aabb], indices: &[u32], found: &mut Chunks<'_>) {
        self.stack.clear();
        let all = self.push_sorted(boxes, indices.iter().copied());
        self.visit(all.clone(), all, found);
    }

    /// Finds the pairs with one box in each of two lists that share none.
    pub(super) fn between(
        &mut self,
        boxes: &[Aabb],
        first: &[u32],
        second: impl Iterator<Item = u32>,
        found: &mut Chunks<'_>,
    ) {
        self.stack.clear();
        let second = self.push_sorted(boxes, second);
        if !second.is_empty() {
            let first = self.push_sorted(boxes, first.iter().copied());
            self.visit(first.clone(), second.clone(), found);
            self.visit(second, first, found);
        }
    }

    fn push_sorted(&mut self, boxes: &[Aabb], indices: impl Iterator<Item = u32>) -> Range<usize> {
        let start = self.stack.len();
        self.stack.extend(indices.map(|index| Item { bounds: boxes[index as usize], index }));
        self.stack[start..].sort_unstable_by(|a, b| {
            a.bounds.min().x.total_cmp(&b.bounds.min().x).then(a.index.cmp(&b.index))
        });
        start..self.stack.len()
    }

    /// Copies to the top of the stack the items that `keep(bottom, top)` accepts.
    fn push_kept(&mut self, list: Range<usize>, keep: impl Fn(f32, f32) -> bool) -> Range<usize> {
        let start = self.stack.len();
        self.stack.extend_from_within(list);
        let (copies, mut count) = (&mut self.stack[start..], 0);
        for place in 0..copies.len() {
            let item = copies[place];
            copies[count] = item;
            count += usize::from(keep(item.bounds.min().y, item.bounds.max().y));
        }
        self.stack.truncate(start + count);
        start..start + count
    }

    fn visit(&mut self, points: Range<usize>, intervals: Range<usize>, found: &mut Chunks<'_>) {
        if points.len().min(intervals.len()) <= LEAF {
            return sweep(&self.stack[points], &self.stack[intervals], found);
        }
        let bottoms = self.stack[points.clone()].iter().map(|item| item.bounds.min().y);
        let (low, high) =
            bottoms.fold((f32::MAX, f32::MIN), |all, y| (min(all.0, y), max(all.1, y)));
        let spans = |bottom: f32, top: f32| (bottom <= low) & (top >= high);
        let start = self.stack.len();
        let spanning = self.push_kept(intervals.clone(), spans);
        sweep(&self.stack[points.clone()], &self.stack[spanning], found);
        self.stack.truncate(start);
        if low == high {
            return;
        }
        let middle = min(low / 2.0 + high / 2.0, high.next_down()).max(low);
        for (from, to) in [(low, middle), (middle.next_up(), high)] {
            let points = self.push_kept(points.clone(), |y, _| (from <= y) & (y <= to));
            let intervals = self.push_kept(intervals.clone(), |bottom, top| {
                (bottom <= to) & (top >= from) & !spans(bottom, top)
            });
            self.visit(points, intervals, found);
            self.stack.truncate(start);
        }
    }
}

/// Finds the boxes that overlap in x, and of which the first has its point in the second's interval.
fn sweep(mut points: &[Item], mut intervals: &[Item], found: &mut Chunks<'_>) {
    let mut test = |point: &Item, interval: &Item| {
        let (y, bottom) = (point.bounds.min().y, interval.bounds.min().y);
        // Of two boxes with the same bottom, each lies in the other's interval.
        let is_above = (y > bottom) | (y == bottom) & (point.index > interval.index);
        found.push_if(is_above & (y <= interval.bounds.max().y), (point.index, interval.index));
    };
    let reaches = |own: &Item, other: &Item| other.bounds.min().x <= own.bounds.max().x;
    while let ([point, later_points @ ..], [interval, later_intervals @ ..]) = (points, intervals) {
        if point.bounds.min().x < interval.bounds.min().x {
            let reached = intervals.iter().take_while(|other| reaches(point, other));
            reached.for_each(|other| test(point, other));
            points = later_points;
        } else {
            let reached = points.iter().take_while(|other| reaches(interval, other));
            reached.for_each(|other| test(other, interval));
            intervals = later_intervals;
        }
    }
}
