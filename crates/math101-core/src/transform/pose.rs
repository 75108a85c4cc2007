use core::ops::Mul;

use glam::{Affine2, Mat2, Vec2};

use crate::Rot2;

/// A rigid transform: a rotation about the local origin, then a translation.
///
/// ```
/// # use math101_core::prelude::*;
/// let ship = Pose::new(vec2(10.0, 5.0), Rot2::from_direction(Vec2::Y));
/// let nose = ship.transform_point(vec2(2.0, 0.0));
/// assert_eq!(nose, vec2(10.0, 7.0));
/// assert_eq!(ship.inverse_transform_point(nose), vec2(2.0, 0.0));
/// ```
#[doc(alias("Isometry", "Isometry2", "Isometry2d", "b2Transform"))]
#[doc(alias("Transform2D", "Transform"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the local origin lands.
    pub position: Vec2,
    /// The rotation about the local origin.
    pub rotation: Rot2,
}

impl Pose {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self::new(Vec2::ZERO, Rot2::IDENTITY);

    /// At `position`, turned by `rotation`.
    #[inline]
    #[must_use]
    pub const fn new(position: Vec2, rotation: Rot2) -> Self {
        Self { position, rotation }
    }

    /// A local point in world space. For a direction, multiply it by `rotation` alone.
    #[doc(alias("b2TransformPoint", "to_global", "local_to_world"))]
    #[inline]
    #[must_use]
    pub fn transform_point(self, local: Vec2) -> Vec2 {
        self.rotation * local + self.position
    }

    /// A world point in local space.
    #[doc(alias("b2InvTransformPoint", "to_local", "world_to_local"))]
    #[inline]
    #[must_use]
    pub fn inverse_transform_point(self, world: Vec2) -> Vec2 {
        self.rotation.inverse() * (world - self.position)
    }

    /// The pose that undoes this one.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let pose = Pose::new(vec2(3.0, 4.0), Rot2::from_direction(Vec2::Y));
    /// assert_eq!(pose.inverse() * pose, Pose::IDENTITY);
    /// ```
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        Self::new(self.inverse_transform_point(Vec2::ZERO), self.rotation.inverse())
    }

    /// Interpolates to `to`: the position linearly, and the rotation along the shorter arc. A `t`
    /// outside 0 to 1 extrapolates.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Pose::IDENTITY.lerp(vec2(4.0, 0.0).into(), 0.25), Vec2::X.into());
    /// ```
    #[doc(alias("interpolate_with", "lerp_slerp"))]
    #[must_use]
    pub fn lerp(self, to: Self, t: f32) -> Self {
        let position = self.position.as_dvec2().lerp(to.position.as_dvec2(), t.into()).as_vec2();
        Self::new(position, self.rotation.lerp(to.rotation, t))
    }

    /// The transform that scales, then turns and moves as this pose does. A negative scale mirrors.
    ///
    /// With no scale, use `Affine2::from(pose)`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let pose = Pose::new(vec2(10.0, 0.0), Rot2::from_direction(Vec2::Y));
    /// assert_eq!(pose.with_scale(vec2(3.0, 1.0)).transform_point2(Vec2::X), vec2(10.0, 3.0));
    /// ```
    #[must_use]
    pub fn with_scale(self, scale: Vec2) -> Affine2 {
        let x_axis = self.rotation.direction();
        Affine2::from_cols(x_axis * scale.x, x_axis.perp() * scale.y, self.position)
    }

    /// The pose that does what `transform` does. `None` if that scales or shears by more than
    /// 0.01%, mirrors, or is not finite.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Pose::from_affine(Affine2::from_translation(Vec2::X)), Some(Vec2::X.into()));
    /// assert_eq!(Pose::from_affine(Affine2::from_scale(vec2(2.0, 2.0))), None);
    /// ```
    #[must_use]
    pub fn from_affine(transform: Affine2) -> Option<Self> {
        let Affine2 { matrix2, translation } = transform;
        let keeps_size = (uniform_scale(matrix2)? - 1.0).abs() <= SCALE_TOLERANCE;
        (keeps_size && matrix2.determinant() > 0.0 && translation.is_finite())
            .then(|| Self::new(translation, Rot2::from_direction(matrix2.x_axis)))
    }
}

impl From<Vec2> for Pose {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::new(position, Rot2::IDENTITY)
    }
}

/// `parent * child` is the world pose of a child whose pose is given relative to its parent.
impl Mul for Pose {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        Self::new(self.transform_point(child.position), self.rotation * child.rotation)
    }
}

impl From<Pose> for Affine2 {
    fn from(pose: Pose) -> Self {
        pose.with_scale(Vec2::ONE)
    }
}

/// The relative error allowed in a uniform scale. It covers the rounding of many matrix products.
const SCALE_TOLERANCE: f32 = 1e-4;

/// The scale factor of `matrix`, if it is uniform: its columns are perpendicular and equally long.
pub(crate) fn uniform_scale(matrix: Mat2) -> Option<f32> {
    let (x_perp, y_axis) = (matrix.x_axis.as_dvec2().perp(), matrix.y_axis.as_dvec2());
    let error = (y_axis - x_perp).length().min((y_axis + x_perp).length());
    (error <= f64::from(SCALE_TOLERANCE) * y_axis.length()).then(|| y_axis.length() as f32)
}
