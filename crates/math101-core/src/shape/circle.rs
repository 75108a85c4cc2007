use glam::Vec2;

use crate::raw::{AsView, Core, Edges, View};

/// A disc.
///
/// ```
/// # use math101_core::prelude::*;
/// let ball = Circle::new(vec2(3.0, 4.0), 2.0);
/// assert_eq!(ball.bounds().max(), vec2(5.0, 6.0));
/// ```
#[doc(alias("Ball", "b2Circle", "CircleShape2D", "CircleCollider2D", "disc"))]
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
        #[cold]
        #[inline(never)]
        fn clamped(radius: f32) -> f32 {
            View::new(Core::Point(&Vec2::ZERO), radius).radius
        }
        // Two circles take so little arithmetic that a branch is quicker than the clamp.
        let radius = if self.radius >= 0.0 { self.radius } else { clamped(self.radius) };
        View { core: Core::Point(&self.center), radius, pose: None }
    }
}
