use crate::Pose;
use crate::raw::{AsView, View};

/// A borrowed shape at a pose, as `shape.at(pose)` returns it. Making one costs nothing.
///
/// ```
/// # use math101_core::prelude::*;
/// let plank = Aabb::from_center_size(Vec2::ZERO, vec2(4.0, 1.0));
/// let upright = plank.at(Pose::new(vec2(10.0, 0.0), Rot2::from_direction(Vec2::Y)));
/// assert_eq!(upright.bounds(), Aabb::from_center_size(vec2(10.0, 0.0), vec2(1.0, 4.0)));
/// ```
#[derive(Debug, PartialEq)]
pub struct Posed<'a, S> {
    shape: &'a S,
    pose: Pose,
}

impl<'a, S> Posed<'a, S> {
    #[inline]
    pub(super) const fn new(shape: &'a S, pose: Pose) -> Self {
        Self { shape, pose }
    }

    /// The shape, in its local coordinates.
    #[must_use]
    pub const fn shape(&self) -> &'a S {
        self.shape
    }

    /// Its position and rotation.
    #[must_use]
    pub const fn pose(&self) -> Pose {
        self.pose
    }
}

// Not derived: that would require `S: Copy`.
impl<S> Clone for Posed<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Posed<'_, S> {}

impl<S: AsView> AsView for Posed<'_, S> {
    type Kind = S::Kind;

    #[inline]
    fn view(&self) -> View<'_> {
        View { pose: Some(self.pose), ..self.shape.view() }
    }
}
