use core::time::Duration;

const NANOS_PER_SECOND: u64 = 1_000_000_000;

/// Runs a game at a fixed rate, whatever the frame rate: tell it how much time has passed, and it
/// says how many steps are due.
///
/// Its accumulator is an integer, so no time is lost to rounding however long it runs.
///
/// ```
/// # use math101_core::prelude::*;
/// # use std::time::Duration;
/// let mut clock = FixedTimestep::from_hz(50);
/// assert_eq!(clock.advance(Duration::from_millis(45)), 2);
/// assert_eq!((clock.step_seconds(), clock.blend()), (0.02, 0.25));
/// ```
#[doc(alias("FixedUpdate", "accumulator"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FixedTimestep {
    hz: u32,
    max_steps: u32,
    /// Time not yet stepped, in billionths of a step.
    accumulator: u64,
}

impl FixedTimestep {
    /// `hz` steps a second. Zero counts as 1.
    #[must_use]
    pub const fn from_hz(hz: u32) -> Self {
        let hz = if hz == 0 { 1 } else { hz };
        Self { hz, max_steps: hz, accumulator: 0 }
    }

    /// Limits how many steps one [`advance`](Self::advance) gives, from its default of a second's
    /// worth. Zero counts as 1.
    ///
    /// Time past the limit is dropped, so that a slow frame doesn't make the next one slower (the
    /// "spiral of death").
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # use std::time::Duration;
    /// let mut clock = FixedTimestep::from_hz(60).max_steps(5);
    /// assert_eq!(clock.advance(Duration::from_secs(9)), 5);
    /// assert_eq!(clock.advance(Duration::ZERO), 0);
    /// ```
    #[must_use]
    pub const fn max_steps(self, steps: u32) -> Self {
        Self { max_steps: if steps == 0 { 1 } else { steps }, ..self }
    }

    /// Adds the time since the last call, and returns how many steps to run now.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # use std::time::Duration;
    /// let mut clock = FixedTimestep::from_hz(60);
    /// let steps: u32 = (0..100).map(|_| clock.advance(Duration::from_millis(10))).sum();
    /// assert_eq!(steps, 60);
    /// ```
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let total = elapsed.as_nanos() * u128::from(self.hz) + u128::from(self.accumulator);
        self.accumulator = (total % u128::from(NANOS_PER_SECOND)) as u64;
        (total / u128::from(NANOS_PER_SECOND)).min(self.max_steps.into()) as u32
    }

    /// The length of one step.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(FixedTimestep::from_hz(8).step_seconds(), 0.125);
    /// ```
    #[doc(alias = "fixedDeltaTime")]
    #[must_use]
    pub fn step_seconds(&self) -> f32 {
        1.0 / self.hz as f32
    }

    /// How much of the next step has passed, from 0 up to but not including 1. For smooth motion,
    /// draw things at `previous.lerp(current, clock.blend())`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # use std::time::Duration;
    /// let mut clock = FixedTimestep::from_hz(10);
    /// clock.advance(Duration::from_millis(150));
    /// assert_eq!(Vec2::ZERO.lerp(vec2(8.0, 0.0), clock.blend()), vec2(4.0, 0.0));
    /// ```
    #[doc(alias("overstep_fraction", "get_physics_interpolation_fraction"))]
    #[must_use]
    pub fn blend(&self) -> f32 {
        debug_assert!(self.accumulator < NANOS_PER_SECOND, "`advance` takes out all whole steps");
        ((self.accumulator as f64 / NANOS_PER_SECOND as f64) as f32).min(1.0_f32.next_down())
    }
}
