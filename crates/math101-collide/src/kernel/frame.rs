//! Where a query does its arithmetic, and how far it can trust it.

use math101_core::raw::View;
use math101_core::{Pose, Vec2};

use super::max;

/// World axes, with the origin moved onto the second shape. Rounding then grows with the size of
/// the pair and not with where it stands, and upright edges keep exact normals.
pub(crate) struct Frame {
    origin: Vec2,
    /// Within a small factor of the largest number that the arithmetic meets.
    extent: f32,
    pub(crate) radius_a: f32,
    pub(crate) radius_b: f32,
    /// Both radii together.
    pub(crate) radius: f32,
    pub(crate) is_finite: bool,
}

impl Frame {
    #[inline(always)]
    pub(crate) fn new(a: &View<'_>, b: &View<'_>) -> Self {
        let (anchor_a, size_a) = a.core.anchor_and_size();
        let (anchor_b, size_b) = b.core.anchor_and_size();
        let origin = b.pose.unwrap_or_default().transform_point(anchor_b);
        let offset = relative_pose(a, origin).transform_point(anchor_a).abs();
        // Turning a shape rounds it by its distance from the point that it turns about.
        let lever = |view: &View<'_>, anchor: Vec2| view.pose.map_or(Vec2::ZERO, |_| anchor.abs());
        let reach = offset.max(lever(a, anchor_a)).max(lever(b, anchor_b)).max_element();
        let radius = a.radius + b.radius;
        Self {
            origin,
            extent: max(max(reach, radius), max(size_a, size_b)),
            radius_a: a.radius,
            radius_b: b.radius,
            radius,
            // A sum shows every NaN, and the factor leaves the kernels room to add.
            is_finite: 8.0 * (offset.element_sum() + (size_a + size_b) + radius) < f32::INFINITY,
        }
    }

    /// What takes the points of `view` into this frame.
    #[inline(always)]
    pub(crate) fn pose_of(&self, view: &View<'_>) -> Pose {
        relative_pose(view, self.origin)
    }

    #[inline(always)]
    pub(crate) fn to_world(&self, point: Vec2) -> Vec2 {
        point + self.origin
    }

    /// How far rounding inside the frame can put a distance off.
    #[inline(always)]
    pub(crate) fn noise(&self) -> f32 {
        4.0 * f32::EPSILON * self.extent
    }

    /// How near to a surface, on either side, a cast counts as touching it. That covers the noise
    /// of the cast that stopped there, the rounding of the move, and the noise of this cast.
    #[inline(always)]
    pub(crate) fn touch(&self) -> f32 {
        self.touch_for(Vec2::splat(self.extent)).max_element()
    }

    /// [`Self::touch`] along x and along y, for coordinates as large as `extent` in the frame.
    #[inline(always)]
    pub(crate) fn touch_for(&self, extent: Vec2) -> Vec2 {
        12.0 * f32::EPSILON * extent + 2.0 * f32::EPSILON * self.origin.abs()
    }
}

#[inline(always)]
fn relative_pose(view: &View<'_>, origin: Vec2) -> Pose {
    let pose = view.pose.unwrap_or_default();
    Pose::new(pose.position - origin, pose.rotation)
}
