//! A kinematic character controller. A slide takes these steps:
//!
//! 1. [`platforms`]: ride the ground, and be pushed by colliders that moved.
//! 2. [`depenetrate`] and [`crush`]: get out of whatever it overlaps.
//! 3. [`slide`] and [`walk`]: collide and slide, with steps and ground snapping for a platformer.
//! 4. [`classify`]: restore the skin width, and tell ground from walls and ceilings.
//!
//! [`stages`] runs them. For an actor, [`actors`] replaces the first, and repeats the others until
//! those that it pushes have made room. [`horde`] slides a whole crowd out of each other.

mod actors;
mod classify;
mod contacts;
mod crush;
mod depenetrate;
mod ground_settings;
mod horde;
mod neighborhood;
mod nudge;
mod one_way;
mod platforms;
mod projectile;
mod slide;
mod stages;
mod step;
mod tuning;
mod walk;

use math101_core::raw::direction_and_length;
use math101_core::{Convex, Rot2, Vec2};
use neighborhood::Neighborhood;
pub use projectile::{Flight, Projectile};
use stages::{Request, Start};
pub use step::{Ground, Step};
use tuning::{DEFAULT_SLOPE, MAX_REACH, MAX_SLOPE, SIZE_PER_FIT, SLOPE_MARGIN, SQUEEZE};

use crate::math::scalar::max;
use crate::world::{Filter, Filtered, GroundSettings, LastSlide, World};

/// Moves a character through a [`World`]: along walls, up slopes and steps, and on platforms.
///
/// With [`slide`](Self::slide), the position and the shape stay yours. With
/// [`slide_collider`](Self::slide_collider) they are a collider's, and characters push, carry and
/// stand on each other. The velocity is always yours. Give each character its own mover.
///
/// ```
/// # use math101_collide::prelude::*;
/// let mut world = World::new();
/// world.insert(Collider::new(Aabb::from_corners(vec2(-9.0, -1.0), vec2(9.0, 0.0))), ())?;
/// let body = Capsule::new(vec2(0.0, 0.5), vec2(0.0, 1.5), 0.5);
///
/// let mut hero = Mover::platformer(Vec2::Y);
/// let step = hero.slide(&world, &body, vec2(0.0, 1.0), vec2(3.0, -5.0), Filter::SOLID);
/// assert!(step.position.abs_diff_eq(vec2(3.0, 0.0), 0.001) && step.ground.is_some());
/// assert_eq!(step.clip_velocity(vec2(3.0, -5.0)), vec2(3.0, 0.0));
/// # Ok::<(), math101_collide::WorldError>(())
/// ```
#[doc(alias(
    "character_controller",
    "move_and_slide",
    "KinematicCharacterController",
    "CharacterBody2D",
    "CharacterController"
))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mover {
    settings: Option<GroundSettings>,
    push_bits: u32,
    raft_bits: u32,
    corner_nudge: f32,
    wall_reach: f32,
    last: Option<LastSlide>,
    wants_to_drop: bool,
}

/// A length that was given as a setting, from 0 to [`MAX_REACH`].
fn as_length(length: f32) -> f32 {
    max(length, 0.0).min(MAX_REACH)
}

impl Mover {
    /// A mover that is seen from above: it has no ground, and slides along everything alike.
    #[must_use]
    pub const fn top_down() -> Self {
        Self {
            settings: None,
            push_bits: 0,
            raft_bits: 0,
            corner_nudge: 0.0,
            wall_reach: 0.0,
            last: None,
            wants_to_drop: false,
        }
    }

    /// A mover that stands, walks and falls. With y down, `up` is [`Vec2::NEG_Y`].
    ///
    /// It walks on slopes of up to just over 45°, and climbs no steps. An `up` that is zero or not
    /// finite counts as [`Vec2::Y`].
    #[must_use]
    pub fn platformer(up: Vec2) -> Self {
        let settings = GroundSettings {
            up: Vec2::Y,
            min_ground_cos: 1.0,
            step_height: 0.0,
            slides_on_ceiling: true,
        };
        let mut mover = Self { settings: Some(settings), ..Self::top_down() };
        mover.set_up(up);
        mover.max_slope(DEFAULT_SLOPE)
    }

    /// Sets the steepest slope that it stands and walks on, up to 89°. It slides down steeper ones.
    #[doc(alias("floor_max_angle", "max_slope_climb_angle", "slopeLimit"))]
    #[must_use]
    pub fn max_slope(mut self, radians: f32) -> Self {
        let min_ground_cos =
            Rot2::from_angle(max(radians, 0.0).min(MAX_SLOPE) + SLOPE_MARGIN).direction().x;
        self.settings = self.settings.map(|settings| GroundSettings { min_ground_cos, ..settings });
        self
    }

    /// Sets the highest step that it walks up, and down, without leaving the ground.
    #[doc(alias("autostep", "stepOffset"))]
    #[must_use]
    pub fn step_height(mut self, height: f32) -> Self {
        let step_height = as_length(height);
        self.settings = self.settings.map(|settings| GroundSettings { step_height, ..settings });
        self
    }

    /// Sets whether a jump slides along a sloped ceiling, as it does by default, or ends there.
    #[doc(alias("slide_on_ceiling"))]
    #[must_use]
    pub fn slides_on_ceiling(mut self, slides_on_ceiling: bool) -> Self {
        self.settings =
            self.settings.map(|settings| GroundSettings { slides_on_ceiling, ..settings });
        self
    }

    /// Sets the layers of the actors that its own motion pushes, in
    /// [`slide_collider`](Self::slide_collider). Other actors block it. By default it pushes none.
    #[doc(alias("crate", "pushable"))]
    #[must_use]
    pub const fn pushes(self, mask_bits: u32) -> Self {
        Self { push_bits: mask_bits, ..self }
    }

    /// Sets the layers of the sensors that carry a top-down mover, as rafts do. The smallest one
    /// that holds its centre is its [`ground`](Step::ground). By default it rides none.
    #[doc(alias("raft", "platform_floor_layers"))]
    #[must_use]
    pub const fn rides(self, mask_bits: u32) -> Self {
        Self { raft_bits: mask_bits, ..self }
    }

    /// Sets how far it may be shifted sideways, past a corner that would stop it. It is 0 by default.
    ///
    /// That slips a head past a ceiling's corner, a dash over a lip, a top-down mover round any
    /// corner, and a fall into an opening of up to twice its width. A fall onto a ledge still lands.
    #[doc(alias("corner_correction", "edge_nudge"))]
    #[must_use]
    pub fn corner_nudge(self, distance: f32) -> Self {
        Self { corner_nudge: as_length(distance), ..self }
    }

    /// Sets how far away a wall still counts as [`Step::wall`], so that a wall jump is easier. By
    /// default it must touch.
    #[doc(alias("wall_jump"))]
    #[must_use]
    pub fn wall_reach(self, distance: f32) -> Self {
        Self { wall_reach: as_length(distance), ..self }
    }

    /// Turns a platformer's `up`, for flipped gravity or a round planet.
    #[doc(alias("up_direction"))]
    pub fn set_up(&mut self, up: Vec2) {
        let up = direction_and_length(if up.is_finite() { up } else { Vec2::Y }, Vec2::Y).0;
        self.settings = self.settings.map(|settings| GroundSettings { up, ..settings });
    }

    /// Makes the next slide drop through the one-way platform that it stands on, if any. It passes
    /// that platform until it is through, lands elsewhere or moves upwards.
    pub const fn drop_through(&mut self) {
        self.wants_to_drop = true;
    }

    /// Forgets the last [`slide`](Self::slide). Call it after you put the mover elsewhere, so that
    /// the old ground does not carry it. For an actor, [`World::teleport`] does that.
    pub const fn reset(&mut self) {
        (self.last, self.wants_to_drop) = (None, false);
    }

    /// Whether `shape` has room at `position`, as for standing up. Touching counts as room, and so
    /// does whatever is one-way.
    #[must_use]
    pub fn fits<T>(
        &self,
        world: &World<T>,
        shape: &impl Convex,
        position: Vec2,
        filter: Filter<'_, T>,
    ) -> bool {
        let source = Filtered::new(world, filter);
        let nearby = Neighborhood::new(&source, shape.view(), position, None);
        // The skin must not count against a ceiling that is just high enough.
        let skin = (SQUEEZE * nearby.skin_width(position)).max(nearby.size() / SIZE_PER_FIT);
        nearby.is_finite_at(position) && nearby.depth(position) <= skin
    }

    /// Moves `shape`, which stands at `position`, by as much of `motion` as the world allows.
    ///
    /// The world does not change. For a character that has a collider of its own, there is
    /// [`slide_collider`](Self::slide_collider). A motion that is not finite counts as
    /// none, and a shape or position that is not finite stays where it is.
    #[doc(alias("move_and_slide", "move_shape", "collide_and_slide", "b2World_CastMover"))]
    pub fn slide<T>(
        &mut self,
        world: &World<T>,
        shape: &impl Convex,
        position: Vec2,
        motion: Vec2,
        filter: Filter<'_, T>,
    ) -> Step {
        let request = Request::new(shape.view(), position, motion, world.clock());
        let mover = Self { last: None, ..*self };
        self.wants_to_drop = false;
        mover.slide_in(&Filtered::new(world, filter), &request, Start::Unsettled, &mut self.last)
    }
}
