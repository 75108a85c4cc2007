//! What is remembered of a mover between its slides. For an actor, the world holds it.

use math101_core::{Pose, Vec2};

use super::ColliderId;

/// A place where a mover met a collider.
#[doc(alias("CharacterCollision", "KinematicCollision2D", "ControllerColliderHit"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Which collider.
    pub collider: ColliderId,
    /// Its piece or tile, if it has parts. Otherwise 0.
    pub part: u32,
    /// On the collider.
    pub point: Vec2,
    /// The unit vector out of the collider.
    pub normal: Vec2,
}

/// Which way is up, and what can be walked on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GroundSettings {
    pub(crate) up: Vec2,
    /// The cosine of the steepest slope.
    pub(crate) min_ground_cos: f32,
    pub(crate) step_height: f32,
    pub(crate) slides_on_ceiling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LastSlide {
    pub(crate) position: Vec2,
    pub(crate) clock: u64,
    /// With the pose that its collider had.
    pub(crate) ground: Option<(Surface, Pose)>,
    /// What it was crushed by, and the way that this pressed it.
    pub(crate) crusher: Option<(ColliderId, Vec2)>,
    /// The platform that it is dropping through, in that collider's own coordinates.
    pub(crate) dropping: Option<Surface>,
}

impl LastSlide {
    /// Of a slide that ended clear of everything.
    pub(crate) const fn free(position: Vec2, clock: u64) -> Self {
        Self { position, clock, ground: None, crusher: None, dropping: None }
    }
}
