use glam::Vec2;

use crate::Segment;
use crate::predicates::zero_between;
use crate::vector_f64::{direction_and_length, dot};

/// A line that divides the plane into a front, where its normal points, and a back.
///
/// ```
/// # use math101_core::prelude::*;
/// let water = Halfspace::new(Vec2::Y, vec2(0.0, 2.0));
/// assert_eq!(water.signed_distance(vec2(7.0, -1.0)), -3.0);
/// assert_eq!(water.project(vec2(7.0, -1.0)), vec2(7.0, 2.0));
///
/// let dive = Segment::new(vec2(0.0, 4.0), vec2(4.0, 0.0));
/// assert_eq!(water.crossing(&dive), Some(vec2(2.0, 2.0)));
/// ```
#[doc(alias("half_plane", "Plane", "Plane2d", "b2Plane"))]
#[doc(alias = "WorldBoundaryShape2D")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Halfspace {
    normal: Vec2,
    // A point, not an offset along the normal: that would lose precision far from the origin.
    point: Vec2,
}

impl Halfspace {
    /// The line through `point` that faces along `normal`, which may have any length. A zero
    /// normal faces up.
    #[must_use]
    pub fn new(normal: Vec2, point: Vec2) -> Self {
        Self { normal: direction_and_length(normal, Vec2::Y).0, point }
    }

    /// The unit vector that points to the front.
    #[must_use]
    pub const fn normal(&self) -> Vec2 {
        self.normal
    }

    /// The point on the line that it was made with.
    #[must_use]
    pub const fn point(&self) -> Vec2 {
        self.point
    }

    /// How far `point` is from the line: positive in front, negative behind.
    #[doc(alias("GetDistanceToPoint", "b2PlaneSeparation"))]
    #[must_use]
    pub fn signed_distance(&self, point: Vec2) -> f32 {
        self.signed_distance_f64(point) as f32
    }

    /// The point on the line that is closest to `point`.
    #[doc(alias = "ClosestPointOnPlane")]
    #[must_use]
    pub fn project(&self, point: Vec2) -> Vec2 {
        point - self.normal * self.signed_distance(point)
    }

    /// Where `segment` first meets the line. One that lies along the line meets it at its `a`.
    #[doc(alias("intersection", "intersects_segment"))]
    #[must_use]
    pub fn crossing(&self, segment: &Segment) -> Option<Vec2> {
        let (at_a, at_b) =
            (self.signed_distance_f64(segment.a), self.signed_distance_f64(segment.b));
        if !(at_a + at_b).is_finite() || at_a * at_b > 0.0 {
            return None;
        }
        Some(if at_a == 0.0 { segment.a } else { zero_between(segment.a, at_a, segment.b, at_b) })
    }

    fn signed_distance_f64(&self, point: Vec2) -> f64 {
        dot(self.normal, point - self.point)
    }
}
