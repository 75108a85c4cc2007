//! Finds the items in an area, along a path, or near a box.

use math101_core::{Aabb, Vec2};
use wide::f32x4;

use super::Bvh;
use super::node::{Node, Slot};
use crate::math::aabb::Bounds;
use crate::math::tolerance::{MIN_SLAB_SIZE, SLAB_ERROR};

impl Bvh {
    /// The items whose boxes intersect `area`.
    #[inline]
    pub(crate) fn overlapping(&self, area: Aabb) -> impl Iterator<Item = u32> + Clone + use<'_> {
        Overlapping {
            nodes: &self.nodes,
            area,
            node: 0,
            pending: self.nodes[0].intersecting(&area),
            above: 1,
        }
    }

    /// Visits the items whose boxes `start` hits as it moves by `motion * limit`, roughly in that
    /// order. `visit` returns the new limit, which prunes the rest.
    #[inline]
    pub(crate) fn along(
        &self,
        start: &Aabb,
        motion: Vec2,
        mut limit: f32,
        visit: &mut impl FnMut(u32) -> f32,
    ) {
        if !(start.is_in_range() && motion.is_finite()) {
            return;
        }
        // The slab test. With a finite reciprocal and a box of some size, zero motion on an axis
        // needs no special case.
        let reciprocal = (1.0 / motion).clamp(Vec2::MIN, Vec2::MAX);
        let start = start.grown(MIN_SLAB_SIZE);
        let times = |low: f32x4, high: f32x4, axis: usize| {
            let first = (low - start.max()[axis]) * reciprocal[axis];
            let second = (high - start.min()[axis]) * reciprocal[axis];
            (first.fast_min(second), first.fast_max(second))
        };
        let entries = |node: &Node| {
            let [left, bottom, right, top] = node.sides();
            let ((enter_x, leave_x), (enter_y, leave_y)) =
                (times(left, right, 0), times(bottom, top, 1));
            let enter = enter_x.fast_max(enter_y).fast_max(f32x4::ZERO);
            (enter, enter.simd_le(leave_x.fast_min(leave_y) * (1.0 + SLAB_ERROR)))
        };
        self.cheapest_first(0, &entries, &mut limit, visit);
    }

    /// Visits the items whose boxes are within `limit` of `area`, roughly nearest first. `visit`
    /// returns the new limit.
    pub(crate) fn around(&self, area: &Aabb, mut limit: f32, visit: &mut impl FnMut(u32) -> f32) {
        if !area.is_in_range() {
            return;
        }
        let distances = |node: &Node| {
            let [left, bottom, right, top] = node.sides();
            let x = (left - area.max().x).fast_max(area.min().x - right).fast_max(f32x4::ZERO);
            let y = (bottom - area.max().y).fast_max(area.min().y - top).fast_max(f32x4::ZERO);
            // As a ratio, since the squares could overflow.
            let (long, short) = (x.fast_max(y), x.fast_min(y));
            let ratio = short / long.fast_max(f32x4::splat(f32::MIN_POSITIVE));
            (long * (ratio * ratio + 1.0).sqrt(), !f32x4::ZERO)
        };
        self.cheapest_first(0, &distances, &mut limit, visit);
    }

    /// Depth-first branch and bound. `costs` gives each child's cost, and a mask of those to
    /// consider.
    fn cheapest_first(
        &self,
        mut node: usize,
        costs: &impl Fn(&Node) -> (f32x4, f32x4),
        limit: &mut f32,
        visit: &mut impl FnMut(u32) -> f32,
    ) {
        'descent: loop {
            let own = &self.nodes[node];
            let (cost, mask) = costs(own);
            let mut pending = (mask & cost.simd_le(*limit)).to_bitmask() as u8 & own.used;
            let cost = cost.to_array();
            while pending != 0 {
                let mut lane = pending.trailing_zeros() as usize % 4;
                let mut others = pending & (pending - 1);
                while others != 0 {
                    let other = others.trailing_zeros() as usize % 4;
                    lane = core::hint::select_unpredictable(cost[other] < cost[lane], other, lane);
                    others &= others - 1;
                }
                if cost[lane] > *limit {
                    return;
                }
                pending &= !(1 << lane);
                if own.is_item(lane) {
                    *limit = visit(own.children[lane]);
                } else if pending == 0 {
                    // Most nodes have one child to visit, and that needs no call.
                    node = own.children[lane] as usize;
                    continue 'descent;
                } else {
                    self.cheapest_first(own.children[lane] as usize, costs, limit, visit);
                }
            }
            return;
        }
    }
}

/// A depth-first traversal that goes back up by parent links, so that it needs no heap at any
/// depth.
#[derive(Clone)]
struct Overlapping<'a> {
    nodes: &'a [Node],
    area: Aabb,
    node: usize,
    /// The lanes of `node` that are still to be visited.
    pending: u8,
    /// A stack of the same for up to 15 ancestors, four bits each, under a leading 1. Those of
    /// older ancestors are computed again.
    above: u64,
}

impl Iterator for Overlapping<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        loop {
            let node = &self.nodes[self.node];
            if self.pending == 0 {
                if node.parent == Slot::NONE {
                    return None;
                }
                self.node = node.parent.node();
                (self.pending, self.above) = match self.above {
                    1 => (
                        self.nodes[self.node].intersecting(&self.area) & !1 << node.parent.lane(),
                        1,
                    ),
                    above => (above as u8 & 0b1111, above >> 4),
                };
                continue;
            }
            let lane = self.pending.trailing_zeros() as usize % 4;
            self.pending &= self.pending - 1;
            if node.is_item(lane) {
                return Some(node.children[lane]);
            }
            let above = if self.above >> 60 == 0 { self.above } else { 1 };
            self.above = above << 4 | u64::from(self.pending);
            self.node = node.children[lane] as usize;
            self.pending = self.nodes[self.node].intersecting(&self.area);
        }
    }
}
