use glam::Vec2;

use crate::raw::{AsView, Core, Edges, View};

/// A segment grown by a radius: a rectangle with two round caps.
///
/// ```
/// # use math101_core::prelude::*;
/// let body = Capsule::new(vec2(0.0, 0.5), vec2(0.0, 1.5), 0.5);
/// assert_eq!(body.bounds().size(), vec2(1.0, 2.0));
/// ```
#[doc(alias("b2Capsule", "CapsuleShape2D", "CapsuleCollider2D", "Capsule2d"))]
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
        View::new(Core::Segment(&self.a, &self.b), self.radius)
    }
}
