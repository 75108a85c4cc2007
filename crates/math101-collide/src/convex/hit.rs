//! The results of rays and sweeps.

use math101_core::{Ray, Vec2};

/// Where a ray meets a shape: the result of [`raycast()`](crate::raycast()).
#[doc(alias("RayIntersection", "b2CastOutput", "RaycastHit2D"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// How far along the ray.
    pub distance: f32,
    /// On the shape's surface; the ray's origin, where that is inside.
    pub point: Vec2,
    /// The unit vector out of the shape; from inside, along the shortest way out.
    pub normal: Vec2,
    /// Whether the origin is inside the shape, and not just on its surface. The distance is 0.
    pub started_inside: bool,
    /// The piece or tile that was hit, if the shape has parts. Otherwise 0.
    pub part: u32,
}

impl RayHit {
    /// `hit` is the sweep of the ray's origin by its unit direction, so its fraction is a distance.
    #[inline]
    pub(crate) fn new(ray: &Ray, hit: SweepHit) -> Self {
        let SweepHit { fraction: distance, normal, started_inside, part, .. } = hit;
        let point = if started_inside { ray.origin() } else { hit.point };
        Self { distance, point, normal, started_inside, part }
    }
}

/// Where a moving shape meets another: the result of [`sweep()`](crate::sweep()).
#[doc(alias("ShapeCastHit"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// How much of the motion is free, from 0 to 1.
    pub fraction: f32,
    /// Where they touch, on the surface of the shape that was hit.
    pub point: Vec2,
    /// The unit vector out of the shape that was hit; from inside, along the shortest way out.
    pub normal: Vec2,
    /// Whether the shapes overlapped from the start, and didn't just touch. The fraction is 0.
    pub started_inside: bool,
    /// How deep they overlapped, or 0. A move by `normal * depth` parts them.
    pub depth: f32,
    /// The piece or tile of the second shape, or of the only one that has parts. Otherwise 0.
    pub part: u32,
}

impl SweepHit {
    #[inline]
    pub(crate) fn new(CastHit { toi, point, normal, depth }: CastHit, part: u32) -> Self {
        Self { fraction: toi, point, normal, started_inside: depth > 0.0, depth, part }
    }
}

/// What a ray or a sweep finds on one convex pair.
#[derive(Clone, Copy)]
pub(crate) struct CastHit {
    /// The time of impact, in units of the motion.
    pub(crate) toi: f32,
    /// In world space, on `b`.
    pub(crate) point: Vec2,
    /// Out of `b`.
    pub(crate) normal: Vec2,
    /// More than zero only where `a` started inside.
    pub(crate) depth: f32,
}
