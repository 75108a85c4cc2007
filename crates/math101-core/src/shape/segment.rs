use glam::Vec2;

use crate::raw::{AsView, Core, Edges, View};

/// A straight line between two points, solid from both sides.
///
/// ```
/// # use math101_core::prelude::*;
/// let wall = Segment::new(vec2(0.0, 0.0), vec2(4.0, 2.0));
/// assert_eq!(wall.centroid(), vec2(2.0, 1.0));
/// ```
#[doc(alias("b2Segment", "SegmentShape2D", "Segment2d", "line_segment"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// One end.
    pub a: Vec2,
    /// The other end.
    pub b: Vec2,
}

impl Segment {
    /// The line from `a` to `b`, which may be the same point.
    #[inline]
    #[must_use]
    pub const fn new(a: Vec2, b: Vec2) -> Self {
        Self { a, b }
    }
}

impl AsView for Segment {
    type Kind = Edges<2>;

    #[inline]
    fn view(&self) -> View<'_> {
        View::new(Core::Segment(&self.a, &self.b), 0.0)
    }
}
