//! Flight under gravity, with bounces and friction.
//!
//! Each leg of a flight is a cast along the chord of its parabola. A rebound that gravity would undo
//! within the time step is dropped: the projectile then slides, which is what lets it come to rest.

use math101_core::raw::{View, direction_and_length, sqrt};
use math101_core::{Aabb, Convex, Vec2};

use super::Mover;
use super::neighborhood::{MAX_EDGES, Neighborhood};
use super::slide::SlideState;
use super::stages::{Request, Start, stray};
use super::step::{Surfaces, presses};
use super::tuning::MAX_SLOPE;
use crate::math::aabb::Bounds;
use crate::math::scalar::max;
use crate::world::{Filter, Filtered, Ignoring, LastSlide, Source, Surface, World, WorldError};

/// After this many bounces in one flight, the rest of its time is dropped.
const MAX_BOUNCES: usize = 32;

/// Flies a grenade or a ball through a [`World`]: it bounces, rolls down slopes and comes to rest.
///
/// It never tunnels, however fast it is, and it rides what it lies on. The position, the shape and
/// the velocity stay yours. Give each projectile its own.
///
/// ```
/// # use math101_collide::prelude::*;
/// use math101_collide::Projectile;
///
/// let mut world = World::new();
/// world.insert(Collider::new(Aabb::from_corners(vec2(-99.0, -1.0), vec2(99.0, 0.0))), ())?;
/// let (ball, mut position, mut velocity) = (Circle::new(Vec2::ZERO, 0.2), Vec2::Y, vec2(5.0, 8.0));
///
/// let mut grenade = Projectile::new(vec2(0.0, -30.0)).restitution(0.4);
/// loop {
///     let flight = grenade.fly(&world, &ball, position, velocity, 1.0 / 60.0, Filter::SOLID)?;
///     (position, velocity) = (flight.position, flight.velocity);
///     if flight.is_resting {
///         break;
///     }
/// }
/// assert!((position.y - 0.2).abs() < 0.001 && velocity == Vec2::ZERO);
/// # Ok::<(), math101_collide::WorldError>(())
/// ```
#[doc(alias("bounce", "grenade", "ball", "ricochet"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projectile {
    gravity: Vec2,
    restitution: f32,
    friction: f32,
    last: Option<LastSlide>,
}

/// Where a projectile ended, and what it met: the result of [`Projectile::fly`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flight {
    /// Where it is now.
    pub position: Vec2,
    /// Its velocity there, for the next flight.
    pub velocity: Vec2,
    /// The speed into the surface that it hit hardest, as for a sound. It is 0 while it only rolls.
    pub impact_speed: f32,
    /// Whether it has lain still for the whole time, and stays so until something moves it.
    pub is_resting: bool,
    /// Whether it is inside something and has no room to get out. It has not flown.
    pub crushed: bool,
    hits: Surfaces,
}

impl Flight {
    /// What it bounced off, rolled along or lies on, in order: up to 8 different surfaces.
    #[must_use]
    pub fn hits(&self) -> &[Surface] {
        self.hits.all()
    }
}

impl Projectile {
    /// A projectile with this acceleration, which is zero for a game seen from above. Its
    /// restitution is 0.5, and its friction 0.2.
    #[must_use]
    pub const fn new(gravity: Vec2) -> Self {
        Self { gravity, restitution: 0.5, friction: 0.2, last: None }
    }

    /// Sets the share of its speed into a surface that it bounces back with, from 0 to 1.
    #[doc(alias("bounciness", "elasticity"))]
    #[must_use]
    pub fn restitution(self, restitution: f32) -> Self {
        Self { restitution: max(restitution, 0.0).min(1.0), ..self }
    }

    /// Sets its coefficient of friction, from 0 up. That slows it along surfaces, and holds it on
    /// slopes that rise by less than this for each unit across.
    #[must_use]
    pub fn friction(self, friction: f32) -> Self {
        Self { friction: super::as_length(friction), ..self }
    }

    /// Flies `shape` from `position` with `velocity`, for a time step of `seconds`.
    ///
    /// The world does not change. What moves into the projectile shoves it, but gives it no speed.
    ///
    /// # Errors
    ///
    /// If any number is a NaN or an infinity, gravity included. A negative time counts as none.
    pub fn fly<T>(
        &mut self,
        world: &World<T>,
        shape: &impl Convex,
        position: Vec2,
        velocity: Vec2,
        seconds: f32,
        filter: Filter<'_, T>,
    ) -> Result<Flight, WorldError> {
        let request = Request::new(shape.view(), position, Vec2::ZERO, world.clock());
        self.fly_in(&Filtered::new(world, filter), &request, velocity, seconds)
    }

    fn fly_in(
        &mut self,
        source: &dyn Source,
        request: &Request<'_>,
        velocity: Vec2,
        seconds: f32,
    ) -> Result<Flight, WorldError> {
        let is_finite = |point: Vec2| Aabb::from_ordered(point, point).is_in_range();
        let time = if seconds < 0.0 { 0.0 } else { seconds };
        let farthest = (velocity.abs() + self.gravity.abs() * time) * time;
        if !is_finite(request.position) {
            return Err(WorldError::PoseNotFinite);
        } else if !is_finite(request.position.abs() + farthest + velocity.abs()) {
            return Err(WorldError::MotionNotFinite);
        }
        let nearby = Neighborhood::new(source, request.shape, request.position, None);
        if !nearby.is_finite_at(request.position) {
            return Err(WorldError::ShapeNotFinite);
        }

        // A slide by nothing rides platforms, gives way, and gets out of what it is in.
        let mover = match self.gravity == Vec2::ZERO {
            true => Mover::top_down(),
            false => Mover::platformer(-self.gravity).max_slope(MAX_SLOPE),
        };
        let step = mover.slide_in(source, request, Start::Unsettled, &mut self.last);
        let mut flight = Flight {
            position: step.position,
            velocity: if step.crushed { Vec2::ZERO } else { velocity },
            impact_speed: 0.0,
            is_resting: false,
            crushed: step.crushed,
            hits: Surfaces::NONE,
        };
        if !step.crushed && time > 0.0 {
            let support = self.travel(source, request.shape, &mut flight, time);
            // Rounding must not keep it stirring.
            let is_carried = step.ground.is_some_and(|ground| ground.motion != Vec2::ZERO);
            let (moved, skin) =
                (flight.position - request.position, nearby.skin_width(flight.position));
            flight.is_resting &= velocity == Vec2::ZERO && moved.abs().max_element() < skin;
            if flight.is_resting && !is_carried {
                flight.position = request.position;
            }
            let ground = support.and_then(|own| Some((own, source.whole().pose(own.collider)?)));
            self.last =
                Some(LastSlide { ground, ..LastSlide::free(flight.position, request.clock) });
        }
        Ok(flight)
    }

    /// Returns the surface that it ends up lying on. It `is_resting` if that holds it.
    fn travel(
        &self,
        source: &dyn Source,
        shape: View<'_>,
        flight: &mut Flight,
        seconds: f32,
    ) -> Option<Surface> {
        let (start, mut edges) = (flight.position, [None; MAX_EDGES]);
        let mut nearby = Neighborhood::new(source, shape, start, None);
        let chord = (flight.velocity + self.gravity * (seconds / 2.0)) * seconds;
        nearby.prepare(chord, stray(None, chord, nearby.skin_width(start)), &mut edges);

        let (mut left, mut support, mut is_held) = (seconds, None::<Surface>, false);
        for _ in 0..MAX_BOUNCES {
            let (Flight { position, velocity, .. }, normal) =
                (*flight, support.map(|own| own.normal));
            let (acceleration, time, stops) = self.forces(velocity, normal, left);
            is_held = velocity == Vec2::ZERO && acceleration == Vec2::ZERO;
            if is_held || left <= 0.0 {
                break;
            }
            let motion = |time: f32| (velocity + acceleration * (time / 2.0)) * time;
            let Some(stop) = nearby.stop(position, motion(time), Ignoring::Nothing) else {
                flight.position += motion(time);
                flight.velocity = if stops { Vec2::ZERO } else { velocity + acceleration * time };
                left -= time;
                continue;
            };
            // The chord gives the surface, and the parabola gives the time and the place.
            let hit = stop.surface;
            let height = (position - stop.position).dot(hit.normal);
            let time = time_to_fall(height, velocity.dot(hit.normal), acceleration.dot(hit.normal))
                .min(time);
            flight.position = nearby.end(position, motion(time), Ignoring::Nothing);
            (flight.velocity, left) = (velocity + acceleration * time, left - time);
            flight.hits.add(hit);

            let is_sliding = self.bounce(flight, hit.normal, seconds);
            let before = core::mem::replace(&mut support, is_sliding.then_some(hit));
            if let Some(floor) =
                before.filter(|floor| is_sliding && self.is_cornered(flight, floor, &hit))
            {
                (flight.velocity, support, is_held) = (Vec2::ZERO, Some(floor), true);
                break;
            }
            // Off a wall, it goes on along the floor.
            support = support.filter(|own| presses(self.gravity, own.normal));
        }
        flight.is_resting = is_held;
        let mut body = SlideState::new(&nearby, None, flight.position);
        body.keep_skin(start, None, false);
        flight.position = body.position;
        support
    }

    /// The acceleration in the air, or along a surface with this `normal`. Also how long that holds
    /// within `time`, and whether friction has stopped it by then.
    fn forces(&self, velocity: Vec2, normal: Option<Vec2>, time: f32) -> (Vec2, f32, bool) {
        let Some(normal) = normal else { return (self.gravity, time, false) };
        let (tangent, grip) = (normal.perp(), self.friction * max(-self.gravity.dot(normal), 0.0));
        let (speed, pull) = (velocity.dot(tangent), self.gravity.dot(tangent));
        let acceleration =
            pull - if speed == 0.0 { pull.clamp(-grip, grip) } else { grip * speed.signum() };
        let stops = speed * acceleration < 0.0 && speed.abs() <= acceleration.abs() * time;
        (tangent * acceleration + 0.0, if stops { -speed / acceleration } else { time }, stops)
    }

    /// Turns the velocity at a surface. Returns whether it was too slow to bounce off.
    fn bounce(&self, flight: &mut Flight, normal: Vec2, seconds: f32) -> bool {
        let (closing, speed) = (-flight.velocity.dot(normal), flight.velocity.dot(normal.perp()));
        if closing < 0.0 {
            return false;
        }
        let least = direction_and_length(self.gravity, Vec2::ZERO).1 * seconds;
        let rebound = Some(self.restitution * closing).filter(|&rebound| rebound > least);
        let braking = self.friction * (closing + rebound.unwrap_or_default());
        flight.velocity = normal * rebound.unwrap_or_default()
            + normal.perp() * (speed - speed.clamp(-braking, braking))
            + 0.0;
        if closing > least {
            flight.impact_speed = max(flight.impact_speed, closing);
        }
        rebound.is_none()
    }

    /// Whether it has come down `floor` to a `wall` that holds it there.
    fn is_cornered(&self, flight: &Flight, floor: &Surface, wall: &Surface) -> bool {
        let next = match flight.velocity == Vec2::ZERO {
            true => wall.along(self.gravity),
            false => flight.velocity,
        };
        presses(next, floor.normal) && presses(floor.along(self.gravity), wall.normal)
    }
}

/// When something at `height` over a plane gets there. Speed and acceleration lead away from it.
fn time_to_fall(height: f32, speed: f32, acceleration: f32) -> f32 {
    let [height, speed, acceleration] = [max(height, 0.0), speed, acceleration].map(f64::from);
    let impact = sqrt((speed * speed - 2.0 * acceleration * height).max(0.0));
    // Each form avoids the other's cancellation.
    let time = if speed < 0.0 {
        2.0 * height / (impact - speed)
    } else {
        (impact + speed) / -acceleration
    };
    max(time as f32, 0.0)
}
