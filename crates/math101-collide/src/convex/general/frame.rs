//! The coordinate frame of a query, and the tolerances that follow from the pair's extent.

use math101_core::raw::{Core, View};
use math101_core::{Pose, Vec2};
use wide::f32x4;

use crate::math::scalar::max;
use crate::math::tolerance::{
    CONTACT_TOLERANCE, GAP_ERROR, MAX_LENGTH, POINT_ERROR, ROUNDING_ERROR,
};

/// The world's axes, with the origin moved onto the second shape. Rounding error then grows with
/// the size of the pair and not with its position, and axis-aligned edges keep exact normals.
pub(crate) struct Frame {
    origin: Vec2,
    /// [`Self::extent`] is the largest of these. It is found on demand, since many queries never
    /// need it.
    lengths: f32x4,
    pub(crate) radius_a: f32,
    pub(crate) radius_b: f32,
    /// Both radii together.
    pub(crate) radius: f32,
    /// The error of a gap between shapes that touch.
    pub(crate) gap_error: f32,
    is_rotated: bool,
    pub(crate) is_finite: bool,
}

/// A core, and the pose that takes its vertices into the frame.
// Aligned, because loading a pose that was stored across a cache line stalls.
#[repr(C, align(16))]
pub(crate) struct PlacedCore<'a> {
    pub(crate) pose: Pose,
    pub(crate) core: Core<'a>,
    /// The first vertex, in the frame.
    pub(crate) anchor: Vec2,
}

impl Frame {
    #[inline(always)]
    pub(crate) fn new(a: &View<'_>, b: &View<'_>) -> Self {
        let (anchor_a, size_a) = a.core.anchor_and_size();
        let (anchor_b, size_b) = b.core.anchor_and_size();
        let origin = b.pose.map_or(anchor_b, |pose| pose.position);
        // From the first vertex, so that the identity pose gives the same tolerances as no pose.
        let shift = place(a, origin).anchor;
        // Rotating a vertex errs in proportion to its distance from the shape's origin, even where
        // the translation cancels that distance.
        let arm = |view: &View<'_>, anchor: Vec2| view.pose.map_or(Vec2::ZERO, |_| anchor);
        let (arm_a, arm_b) = (arm(a, anchor_a), arm(b, anchor_b));
        let rotation = |view: &View<'_>| view.pose.unwrap_or_default().rotation.direction();
        let radius = a.radius + b.radius;

        let arms = f32x4::from_array([arm_a.x, arm_a.y, arm_b.x, arm_b.y]).abs();
        let lengths = f32x4::from_array([shift.x, shift.y, size_a, size_b]).abs();
        let rest = f32x4::from_array([rotation(b).x, rotation(b).y, radius, radius]);
        Self {
            origin,
            lengths: arms.fast_max(lengths),
            radius_a: a.radius,
            radius_b: b.radius,
            radius,
            gap_error: GAP_ERROR * (size_a + size_b + radius),
            is_rotated: (rotation(a).y != 0.0) | (rotation(b).y != 0.0),
            is_finite: (arms + lengths + rest).simd_lt(MAX_LENGTH).all(),
        }
    }

    /// For finite cores that the caller has already moved. `lengths` bound their extent.
    #[inline(always)]
    pub(crate) fn at_origin(lengths: [f32; 4], a: &View<'_>, b: &View<'_>) -> Self {
        Self {
            origin: Vec2::ZERO,
            lengths: f32x4::from_array(lengths).abs(),
            radius_a: a.radius,
            radius_b: b.radius,
            radius: a.radius + b.radius,
            gap_error: 0.0,
            is_rotated: true,
            is_finite: true,
        }
    }

    #[inline(always)]
    pub(crate) fn placed<'a>(&self, view: &View<'a>) -> PlacedCore<'a> {
        place(view, self.origin)
    }

    #[inline(always)]
    pub(crate) fn to_world(&self, point: Vec2) -> Vec2 {
        point + self.origin
    }

    /// The largest length in the query, to within a small factor.
    #[inline(always)]
    fn extent(&self) -> f32 {
        max(self.lengths.fast_reduce_max(), self.radius)
    }

    /// The error of a distance within the frame.
    #[inline(always)]
    pub(crate) fn rounding_error(&self) -> f32 {
        ROUNDING_ERROR * self.extent()
    }

    /// How near to a surface, on either side, a cast counts as touching it.
    #[inline(always)]
    pub(crate) fn contact_tolerance(&self) -> f32 {
        self.contact_tolerance_for(Vec2::splat(self.extent())).max_element()
    }

    /// [`Self::contact_tolerance`] along `normal`, for a pair whose coordinates stay within
    /// `extent`. This keeps a long floor's width out of the tolerance for the height above it.
    #[inline(always)]
    pub(crate) fn contact_tolerance_along(
        &self,
        normal: Vec2,
        extent: impl FnOnce() -> Vec2,
    ) -> f32 {
        // A rotation mixes the errors of x and y.
        if self.is_rotated {
            self.contact_tolerance()
        } else {
            self.contact_tolerance_for(extent()).dot(normal.abs())
        }
    }

    #[inline(always)]
    fn contact_tolerance_for(&self, extent: Vec2) -> Vec2 {
        CONTACT_TOLERANCE * extent + POINT_ERROR * self.origin.abs()
    }
}

#[inline(always)]
fn place<'a>(view: &View<'a>, origin: Vec2) -> PlacedCore<'a> {
    let Pose { position, rotation } = view.pose.unwrap_or_default();
    let pose = Pose::new(position - origin, rotation);
    let anchor = view.core.anchor_and_size().0;
    let anchor = view.pose.map_or(anchor - origin, |_| pose.transform_point(anchor));
    PlacedCore { core: view.core, pose, anchor }
}
