//! The shapes of one or two points.

use glam::Vec2;

use crate::raw::{AsView, Core, Edges, View};

/// A disc.
///
/// ```
/// # use math101_core::prelude::*;
/// let ball = Circle::new(vec2(3.0, 4.0), 2.0);
/// assert_eq!(ball.bounds().max(), vec2(5.0, 6.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// Zero makes a point. A negative radius counts as zero.
    pub radius: f32,
}

impl Circle {
    /// Everything within `radius` of `center`.
    #[inline]
    #[must_use]
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }
}

impl AsView for Circle {
    type Kind = Edges<0>;

    #[inline]
    fn view(&self) -> View<'_> {
        View::new(Core::Point(&self.center), self.radius)
    }
}

/// A straight line between two points, solid from both sides.
///
/// ```
/// # use math101_core::prelude::*;
/// let wall = Segment::new(vec2(0.0, 0.0), vec2(4.0, 2.0));
/// assert_eq!(wall.centroid(), vec2(2.0, 1.0));
/// ```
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
        View::new(Core::Line(&self.a, &self.b), 0.0)
    }
}

/// A pill: a segment grown by a radius.
///
/// ```
/// # use math101_core::prelude::*;
/// let body = Capsule::new(vec2(0.0, 0.5), vec2(0.0, 1.5), 0.5);
/// assert_eq!(body.bounds().size(), vec2(1.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// The centre of one cap.
    pub a: Vec2,
    /// The centre of the other cap.
    pub b: Vec2,
    /// Half the width. A negative radius counts as zero.
    pub radius: f32,
}

impl Capsule {
    /// Everything within `radius` of the line from `a` to `b`, which may be the same point.
    #[inline]
    #[must_use]
    pub const fn new(a: Vec2, b: Vec2, radius: f32) -> Self {
        Self { a, b, radius }
    }
}

impl AsView for Capsule {
    type Kind = Edges<2>;

    #[inline]
    fn view(&self) -> View<'_> {
        View::new(Core::Line(&self.a, &self.b), self.radius)
    }
}
