use glam::{DVec2, Vec2};

use crate::scalar::{at_least_zero, sqrt};

/// Inverse-square gravity towards a point, as from a sun.
///
/// Outside its radius it follows that law exactly. Inside, it falls linearly to zero at the centre,
/// as in a ball of uniform density, so that a close pass does not fling things away.
///
/// ```
/// # use math101_core::prelude::*;
/// let sun = Attractor::new(Vec2::ZERO, 400.0, 1.0);
/// let (mut position, mut velocity) = (vec2(4.0, 0.0), vec2(0.0, sun.orbit_speed(4.0)));
/// for _ in 0..10_000 {
///     (position, velocity) = sun.step(position, velocity, 1.0 / 60.0);
/// }
/// assert!(approx_eq(position.length(), 4.0, 0.01));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attractor {
    /// What it pulls towards.
    pub center: Vec2,
    /// The acceleration times the square of the distance. A negative one pushes away.
    pub strength: f32,
    /// Where the pull is strongest. A negative radius counts as 0, which sets no limit.
    pub radius: f32,
}

impl Attractor {
    /// An attractor with this [`center`](Self::center), [`strength`](Self::strength) and
    /// [`radius`](Self::radius).
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let planet = Attractor::new(Vec2::ZERO, 10.0 * 4.0, 2.0);
    /// assert_eq!(planet.acceleration(vec2(0.0, 2.0)), vec2(0.0, -10.0));
    /// ```
    #[must_use]
    pub const fn new(center: Vec2, strength: f32, radius: f32) -> Self {
        Self { center, strength, radius }
    }

    /// The pull at `position`: zero at the centre. For several attractors, add theirs up.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let sun = Attractor::new(Vec2::ZERO, 100.0, 1.0);
    /// assert_eq!(sun.acceleration(vec2(5.0, 0.0)), vec2(-4.0, 0.0));
    /// assert_eq!(sun.acceleration(Vec2::ZERO), Vec2::ZERO);
    /// ```
    #[must_use]
    pub fn acceleration(&self, position: Vec2) -> Vec2 {
        self.pull(position.as_dvec2()).as_vec2()
    }

    /// The speed of a circular orbit at `distance`. Zero where nothing pulls.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Attractor::new(Vec2::ZERO, 100.0, 1.0).orbit_speed(4.0), 5.0);
    /// ```
    #[must_use]
    pub fn orbit_speed(&self, distance: f32) -> f32 {
        let distance = at_least_zero(distance);
        (distance * sqrt(self.pull_per_distance(distance).max(0.0))) as f32
    }

    /// The position and velocity after `seconds`. Negative time runs backwards.
    ///
    /// This is leapfrog integration (drift, kick, drift). It is not exact, but it is symplectic: at
    /// a fixed time step the error in an orbit's energy stays bounded, so the orbit neither decays
    /// nor escapes.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let sun = Attractor::new(Vec2::ZERO, 100.0, 1.0);
    /// let (_, velocity) = sun.step(vec2(5.0, 0.0), Vec2::ZERO, 0.25);
    /// assert_eq!(velocity, vec2(-1.0, 0.0));
    /// ```
    #[must_use]
    pub fn step(&self, position: Vec2, velocity: Vec2, seconds: f32) -> (Vec2, Vec2) {
        let half = f64::from(seconds) / 2.0;
        let halfway = position.as_dvec2() + velocity.as_dvec2() * half;
        let velocity = velocity.as_dvec2() + self.pull(halfway) * (2.0 * half);
        ((halfway + velocity * half).as_vec2(), velocity.as_vec2())
    }

    fn pull(&self, position: DVec2) -> DVec2 {
        let offset = self.center.as_dvec2() - position;
        offset * self.pull_per_distance(offset.length())
    }

    fn pull_per_distance(&self, distance: f64) -> f64 {
        let distance = distance.max(self.radius.into()).max(f32::MIN_POSITIVE.into());
        f64::from(self.strength) / (distance * distance * distance)
    }
}
