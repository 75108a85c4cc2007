use core::ops::Range;

use math101_core::Vec2;

use super::edge::Edge;
use crate::math::scalar::{max, min};
use crate::math::tolerance::AABB_PADDING;

/// A vertical line through a point. The nearest edge that it crosses tells whether the point is in
/// front of the surface. In any doubt it says that the point may be inside, and the parts decide.
pub(crate) struct Plumb {
    point: Vec2,
    /// An edge that faces the point is crossed within this distance, and none that faces away is
    /// crossed within `back`.
    pub(crate) front: f32,
    back: f32,
}

impl Plumb {
    #[inline]
    pub(crate) const fn new(point: Vec2) -> Self {
        Self { point, front: f32::MAX, back: f32::INFINITY }
    }

    /// The caller offers all edges at these `heights` above the point.
    #[inline(always)]
    pub(crate) fn offer(&mut self, edge: &Edge, heights: Range<f32>) {
        let (from, to) = (edge.from - self.point, edge.to - self.point);
        let padding = AABB_PADDING * (edge.from.abs().max_element() + edge.thickness) + edge.radius;
        if min(from.x, to.x) > padding || max(from.x, to.x) < -padding || edge.is_one_way() {
            return;
        }
        let (low, high) = (min(from.y, to.y) - padding, max(from.y, to.y) + padding);
        if high < heights.start || low > heights.end {
            return;
        }
        if edge.radius == 0.0 && from.dot(edge.normal) < -padding || edge.is_thin {
            if from.x * to.x < 0.0 && heights.start <= low && high <= heights.end {
                self.front = min(self.front, max(high, -low));
            }
        } else {
            self.back = min(self.back, max(low, -high));
        }
    }

    /// Given that there are no other edges on the line.
    #[inline]
    pub(crate) fn may_be_inside(&self) -> bool {
        self.back <= self.front
    }

    /// Whatever lies beyond the heights that were offered.
    #[inline]
    pub(crate) fn is_outside(&self) -> bool {
        self.front < min(self.back, f32::MAX)
    }
}
