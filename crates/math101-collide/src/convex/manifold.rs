use core::cmp::Ordering;
use core::fmt;

use math101_core::{Pose, Vec2};

use crate::math::scalar::max;

/// How two shapes touch: the result of [`contact`](crate::contact()).
#[doc(alias("Contact", "ContactManifold", "b2Manifold"))]
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Manifold {
    /// The unit vector from the first shape towards the second, along the shortest way out.
    pub normal: Vec2,
    /// How far they overlap along the normal: 0 where they just touch. Only
    /// [`contact_within`](crate::contact_within) gives a negative depth, for a gap.
    pub depth: f32,
    /// The piece or tile of the second shape, or of the only one that has parts. Otherwise 0.
    pub part: u32,
    points: [ContactPoint; 2],
    count: u8,
}

/// One point of a [`Manifold`].
#[doc(alias("TrackedContact", "b2ManifoldPoint", "ContactPoint2D"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Midway between the two surfaces.
    pub position: Vec2,
    /// How far the surfaces overlap here, along the manifold's normal.
    pub depth: f32,
    /// Stays the same while the same corner and edge touch, so that a solver can carry impulses
    /// from frame to frame. Compare ids only for one pair of shapes and one part, given in one
    /// order.
    pub id: u32,
}

impl Manifold {
    /// Has no points. It fills a place that is not in use.
    pub(crate) const NONE: Self = Self {
        normal: Vec2::ZERO,
        depth: 0.0,
        part: 0,
        points: [ContactPoint { position: Vec2::ZERO, depth: 0.0, id: 0 }; 2],
        count: 0,
    };

    #[inline(always)]
    pub(crate) fn new(normal: Vec2, deepest: ContactPoint, other: Option<ContactPoint>) -> Self {
        Self {
            // Adding zero turns -0 into 0, which prints better.
            normal: normal + 0.0,
            depth: deepest.depth,
            part: 0,
            points: [deepest, other.unwrap_or(deepest)],
            count: 1 + u8::from(other.is_some()),
        }
    }

    #[inline(always)]
    pub(crate) fn posed(self, pose: Pose) -> Self {
        let posed = |point: ContactPoint| ContactPoint {
            position: pose.transform_point(point.position),
            ..point
        };
        let points = [posed(self.points[0]), posed(self.points[1])];
        Self { normal: pose.rotation * self.normal + 0.0, points, ..self }
    }

    /// The manifold with the two shapes swapped.
    pub(crate) fn reversed(self) -> Self {
        Self { normal: Vec2::ZERO - self.normal, ..self }
    }

    pub(crate) const fn of_part(self, part: u32) -> Self {
        Self { part, ..self }
    }

    /// The order of a list: the deepest first, and of equally deep ones that which bears most.
    pub(crate) fn rank(&self, other: &Self) -> Ordering {
        let span = |own: &Self| own.points[0].position.distance_squared(own.points[1].position);
        other.depth.total_cmp(&self.depth).then(span(other).total_cmp(&span(self)))
    }

    /// One point, or two that span the part that two faces share. The deepest comes first.
    #[inline]
    #[must_use]
    pub fn points(&self) -> &[ContactPoint] {
        &self.points[..usize::from(self.count).min(2)]
    }

    /// The shortest move that takes the first shape out of the second, and leaves them touching.
    /// Zero where they don't overlap.
    #[doc(alias("mtv", "minimum_translation_vector", "depenetration"))]
    #[inline]
    #[must_use]
    pub fn push_out(&self) -> Vec2 {
        Vec2::ZERO - self.normal * max(self.depth, 0.0)
    }
}

impl fmt::Debug for Manifold {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Manifold")
            .field("normal", &self.normal)
            .field("depth", &self.depth)
            .field("part", &self.part)
            .field("points", &self.points())
            .finish()
    }
}
