use core::fmt;

use math101_core::{Pose, Vec2};

use super::tuning::PRESSING_SIN;
use crate::world::{ColliderId, GroundSettings, Surface};

impl Surface {
    /// The part of `motion` that runs along it.
    pub(super) fn along(&self, motion: Vec2) -> Vec2 {
        along(self.normal, motion)
    }

    pub(super) fn posed(self, pose: Pose) -> Self {
        Self {
            point: pose.transform_point(self.point),
            normal: pose.rotation * self.normal,
            ..self
        }
    }
}

/// What a mover stands on.
#[doc(alias("floor", "is_on_floor", "isGrounded"))]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ground {
    /// Which collider.
    pub collider: ColliderId,
    /// Its piece or tile, if it has parts. Otherwise 0.
    pub part: u32,
    /// On the collider.
    pub point: Vec2,
    /// The unit vector out of the ground. For a raft it is zero.
    pub normal: Vec2,
    /// How far the ground there has moved since the last slide. Divide it by the time step for the
    /// velocity that a jump should inherit.
    pub motion: Vec2,
}

impl Ground {
    pub(super) fn new(Surface { collider, part, point, normal }: Surface, motion: Vec2) -> Self {
        // Adding zero turns -0 into 0, which prints better.
        Self { collider, part, point, normal, motion: motion + 0.0 }
    }
}

const MAX_HITS: usize = 8;
const MAX_PUSHED: usize = 8;

/// The first few different surfaces that were met.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surfaces {
    list: [Surface; MAX_HITS],
    count: usize,
}

impl Surfaces {
    pub(super) const NONE: Self = {
        let blank =
            Surface { collider: ColliderId::NONE, part: 0, point: Vec2::ZERO, normal: Vec2::Y };
        Self { list: [blank; MAX_HITS], count: 0 }
    };

    pub(super) fn add(&mut self, surface: Surface) {
        let is_same =
            |other: &Surface| (other.collider, other.normal) == (surface.collider, surface.normal);
        if !self.all().iter().any(is_same) {
            // The last one is where the mover stopped, so it must not be the one that is lost.
            self.count = MAX_HITS.min(self.count + 1);
            self.list[self.count - 1] = surface;
        }
    }

    pub(super) fn forget(&mut self, surface: &Surface) {
        if let Some(index) = self.all().iter().position(|other| other == surface) {
            self.list[index..self.count].rotate_left(1);
            self.count -= 1;
        }
    }

    pub(super) fn all(&self) -> &[Surface] {
        &self.list[..self.count]
    }
}

/// Where a mover ended, and what it met: the result of [`Mover::slide`](crate::Mover::slide).
#[doc(alias("EffectiveCharacterMovement", "CollisionFlags"))]
#[derive(Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where it is now.
    pub position: Vec2,
    /// What it stands on. From above, that is only a raft that it [`rides`](crate::Mover::rides).
    pub ground: Option<Ground>,
    /// A wall or a steep slope that it ends beside, even if it does not press against it.
    pub wall: Option<Surface>,
    /// A ceiling that it bumped into or ends under.
    pub ceiling: Option<Surface>,
    /// Whether it is inside something and has no room to get out. It has not made its own move.
    pub crushed: bool,
    pub(super) hits: Surfaces,
    pub(super) pushed: [ColliderId; MAX_PUSHED],
    pub(super) settings: Option<GroundSettings>,
}

impl Step {
    /// A step that met nothing.
    #[inline(always)]
    pub(super) const fn free(position: Vec2, settings: Option<GroundSettings>) -> Self {
        Self {
            position,
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
            hits: Surfaces::NONE,
            pushed: [ColliderId::NONE; MAX_PUSHED],
            settings,
        }
    }

    /// The actors that its own motion has pushed, from the one that it touches onwards: up to 8.
    /// Those that it only carried are not among them.
    #[must_use]
    pub fn pushed(&self) -> &[ColliderId] {
        &self.pushed[..self.pushed.iter().take_while(|&&id| id != ColliderId::NONE).count()]
    }

    /// What blocked or turned the motion, in order: up to 8 different surfaces.
    #[doc(alias("get_slide_collision"))]
    #[must_use]
    pub fn hits(&self) -> &[Surface] {
        self.hits.all()
    }

    /// `velocity` without what presses into the ground, or into anything else that was hit.
    ///
    /// On the ground, only the fall is taken away, so that slopes do not slow or launch a walker.
    #[doc(alias("b2ClipVector"))]
    #[must_use]
    pub fn clip_velocity(&self, velocity: Vec2) -> Vec2 {
        let is_wall =
            |hit: &&Surface| self.settings.is_none_or(|settings| !settings.is_walkable(hit.normal));
        let walls = self.hits().iter().filter(is_wall).map(|hit| hit.normal);
        let land = |velocity: Vec2| match self.settings.zip(self.ground) {
            Some((GroundSettings { up, .. }, _)) if velocity.dot(up) < 0.0 => along(up, velocity),
            _ => velocity,
        };
        let turn = |velocity: Vec2, normal: Vec2| match self.settings {
            _ if velocity.dot(normal) >= 0.0 => velocity,
            Some(settings) => settings.deflect(velocity, normal),
            None => along(normal, velocity),
        };
        let clipped = land(walls.clone().fold(land(velocity), turn));
        if walls.clone().any(|normal| presses(clipped, normal)) { Vec2::ZERO } else { clipped }
    }
}

/// The part of `motion` that runs along a surface. By its tangent: taking away the normal's share
/// would leave rounding that points into it.
pub(super) fn along(normal: Vec2, motion: Vec2) -> Vec2 {
    normal.perp() * normal.perp().dot(motion) + 0.0
}

/// Whether `motion` heads into a surface by more than rounding.
pub(super) fn presses(motion: Vec2, normal: Vec2) -> bool {
    motion.dot(normal) < -PRESSING_SIN * motion.abs().max_element()
}

impl fmt::Debug for Surfaces {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.all().fmt(formatter)
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Step")
            .field("position", &self.position)
            .field("ground", &self.ground)
            .field("wall", &self.wall)
            .field("ceiling", &self.ceiling)
            .field("crushed", &self.crushed)
            .field("hits", &self.hits())
            .field("pushed", &self.pushed())
            .finish()
    }
}
