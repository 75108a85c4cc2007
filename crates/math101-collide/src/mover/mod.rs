//! A kinematic character controller. A slide takes these steps:
//!
//! 1. [`platforms`]: ride the ground, and be pushed by colliders that moved.
//! 2. [`depenetrate`]: get out of whatever it overlaps.
//! 3. [`slide`] and [`walk`]: collide and slide, with steps and ground snapping for a platformer.
//! 4. [`classify`]: restore the skin width, and tell ground from walls and ceilings.

mod classify;
mod contacts;
mod depenetrate;
mod ground_settings;
mod neighborhood;
mod platforms;
mod slide;
mod step;
mod tuning;
mod walk;

use ground_settings::GroundSettings;
use math101_core::raw::{View, direction_and_length};
use math101_core::{Convex, Pose, Rot2, Vec2};
use neighborhood::{MAX_EDGES, Neighborhood};
use platforms::displacement;
use slide::SlideState;
use step::Surfaces;
pub use step::{Ground, Step, Surface};
use tuning::{
    CACHE_MARGIN, CACHE_STRAY, DEFAULT_SLOPE, DROP_BY_SIZE, DROP_BY_SKIN, MAX_SLOPE,
    MAX_STEP_HEIGHT, SIZE_PER_FIT, SLOPE_MARGIN, SQUEEZE,
};

use crate::math::scalar::max;
use crate::world::{Filter, Filtered, Ignoring, Source, World};

/// Moves a character through a [`World`]: along walls, up slopes and steps, and on platforms.
///
/// It holds settings, and what it stood on last. The position, the shape and the velocity stay
/// yours. Give each character its own.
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
    last: Option<LastSlide>,
    wants_to_drop: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct LastSlide {
    position: Vec2,
    clock: u64,
    /// With the pose that its collider had.
    ground: Option<(Surface, Pose)>,
    was_crushed: bool,
}

impl Mover {
    /// A mover that is seen from above: it has no ground, and slides along everything alike.
    #[must_use]
    pub const fn top_down() -> Self {
        Self { settings: None, last: None, wants_to_drop: false }
    }

    /// A mover that stands, walks and falls. With y down, `up` is [`Vec2::NEG_Y`].
    ///
    /// It walks on slopes of up to just over 45°, and climbs no steps. An `up` that is zero or not
    /// finite counts as [`Vec2::Y`].
    #[must_use]
    pub fn platformer(up: Vec2) -> Self {
        let settings = GroundSettings { up: Vec2::Y, min_ground_cos: 1.0, step_height: 0.0 };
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
        let step_height = max(height, 0.0).min(MAX_STEP_HEIGHT);
        self.settings = self.settings.map(|settings| GroundSettings { step_height, ..settings });
        self
    }

    /// Turns a platformer's `up`, for flipped gravity or a round planet.
    #[doc(alias("up_direction"))]
    pub fn set_up(&mut self, up: Vec2) {
        let up = direction_and_length(if up.is_finite() { up } else { Vec2::Y }, Vec2::Y).0;
        self.settings = self.settings.map(|settings| GroundSettings { up, ..settings });
    }

    /// Makes the next slide drop through the one-way platform that it stands on, if any.
    pub const fn drop_through(&mut self) {
        self.wants_to_drop = true;
    }

    /// Forgets the last slide. Call it after a teleport, so that the old ground does not carry it.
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
        let source = Filtered(world, filter);
        let nearby = Neighborhood::new(&source, shape.view(), position);
        // The skin must not count against a ceiling that is just high enough.
        let skin = (SQUEEZE * nearby.skin_width(position)).max(nearby.size() / SIZE_PER_FIT);
        nearby.is_finite_at(position) && nearby.depth(position) <= skin
    }

    /// Moves `shape`, which stands at `position`, by as much of `motion` as the world allows.
    ///
    /// The world does not change. If the character has a collider of its own, leave that out with
    /// [`Filter::without`], and set its pose afterwards. A motion that is not finite counts as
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
        self.slide_in(&Filtered(world, filter), &shape.view(), world.clock(), position, motion)
    }

    fn slide_in(
        &mut self,
        source: &dyn Source,
        shape: &View<'_>,
        clock: u64,
        position: Vec2,
        motion: Vec2,
    ) -> Step {
        let mut nearby = Neighborhood::new(source, *shape, position);
        let (settings, last) = (self.settings, self.last.as_ref());
        let wants_to_drop = core::mem::take(&mut self.wants_to_drop);
        let motion = if nearby.is_finite_at(position + motion) { motion } else { Vec2::ZERO };
        let untouched = |position: Vec2| Step {
            position,
            ground: None,
            wall: None,
            ceiling: None,
            crushed: false,
            hits: Surfaces::NONE,
            settings,
        };
        if !nearby.is_finite_at(position) {
            self.last = None;
            return untouched(position);
        }
        let stray = match settings {
            None => Vec2::splat(CACHE_STRAY * motion.abs().max_element()),
            Some(settings) => settings.up.abs() * settings.snap_reach(motion),
        };
        let mut edges = [None; MAX_EDGES];
        nearby.prepare(motion, stray + CACHE_MARGIN * nearby.skin_width(position), &mut edges);
        let nearby = &nearby;
        if last.is_none_or(|last| last.ground.is_none()) && nearby.is_open() {
            let position = position + motion;
            self.last = Some(LastSlide { position, clock, ground: None, was_crushed: false });
            return untouched(position);
        }
        let mut body =
            SlideState { nearby, settings, position, ground: None, hits: Surfaces::NONE };

        let (lifted, is_forced) =
            last.map_or((0.0, false), |last| body.ride_moving_platforms(last, clock));
        let may_search = !is_forced && !last.is_some_and(|last| last.was_crushed);
        let find_free_position = || {
            nearby
                .find_free_position(body.position, settings.map_or(Vec2::Y, |settings| settings.up))
        };
        let free = nearby
            .pushed_out(body.position, !may_search)
            .or_else(|| may_search.then(find_free_position)?);
        let crushed = free.is_none();
        body.position = free.unwrap_or(body.position);

        let (start, mut ground_gap) = (body.position, None);
        match settings {
            _ if crushed => {}
            None => body.slide(motion, Ignoring::Nothing),
            Some(settings) => {
                body.ground = last.and_then(|last| last.ground).map(|ground| ground.0);
                if body.ground.is_none()
                    || last.is_none_or(|last| last.position != body.position)
                    || is_forced
                {
                    body.snap_to_ground(settings, Vec2::ZERO, lifted);
                }
                if wants_to_drop && body.ground.is_some() {
                    let sink = settings.up
                        * -(DROP_BY_SIZE * nearby.size())
                            .max(DROP_BY_SKIN * nearby.skin_width(position));
                    body.position = nearby.end(body.position, sink, Ignoring::OneWay);
                    body.snap_to_ground(settings, Vec2::ZERO, 0.0);
                }
                ground_gap = body.walk(settings, motion);
            }
        }
        let (wall, ceiling) = body.classify_contacts(start, ground_gap, crushed);

        let (position, footing) = (body.position, body.ground);
        let footing = footing.and_then(|own| Some((own, nearby.colliders.pose(own.collider)?)));
        let ground = footing.map(|(Surface { collider, part, point, normal }, pose)| {
            let before = last.and_then(|last| last.pose_of(collider, nearby));
            let before = before.filter(|&before| before != pose);
            let motion =
                before.map_or(Vec2::ZERO, |before| -displacement(point, pose, before) + 0.0);
            Ground { collider, part, point, normal, motion }
        });
        self.last = Some(LastSlide { position, clock, ground: footing, was_crushed: crushed });
        Step { position, ground, wall, ceiling, crushed, hits: body.hits, settings }
    }
}
