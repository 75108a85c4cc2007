/// A jump, designed by its height and its time to the peak.
///
/// Heights and velocities are positive upwards: with y down, negate them. A height or time of zero
/// or less counts as next to nothing.
///
/// ```
/// # use math101_core::prelude::*;
/// let jump = Jump::new(2.0, 0.5).tap_height(0.5);
/// assert_eq!(jump.step(0.0, jump.speed(), true, 0.5), (2.0, 0.0));
/// assert_eq!(jump.step(0.0, jump.speed(), false, 0.125), (0.5, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    speed: f64,
    falling: f64,
    rising_held: f64,
    rising_released: f64,
}

fn positive(value: f32) -> f64 {
    value.max(f32::MIN_POSITIVE).into()
}

impl Jump {
    /// A jump that peaks at `height` after `seconds_to_peak`, held or not.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let jump = Jump::new(2.0, 0.5);
    /// assert_eq!((jump.speed(), jump.gravity()), (8.0, 16.0));
    /// ```
    #[must_use]
    pub fn new(height: f32, seconds_to_peak: f32) -> Self {
        let speed = 2.0 * positive(height) / positive(seconds_to_peak);
        let gravity = speed / positive(seconds_to_peak);
        Self { speed, falling: gravity, rising_held: gravity, rising_released: gravity }
    }

    /// Makes an early release cut the jump short, down to `height` for the briefest tap.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let jump = Jump::new(2.0, 0.5).tap_height(1.0);
    /// assert_eq!(jump.step(0.0, jump.speed(), false, 0.25), (1.0, 0.0));
    /// ```
    #[must_use]
    pub fn tap_height(self, height: f32) -> Self {
        Self { rising_released: self.gravity_to_peak_at(height), ..self }
    }

    /// Makes gravity weaker while the button is held on the way up, so that the jump can reach
    /// `height`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let jump = Jump::new(2.0, 0.5).held_height(4.0);
    /// assert_eq!(jump.step(0.0, jump.speed(), true, 1.0), (4.0, 0.0));
    /// ```
    #[must_use]
    pub fn held_height(self, height: f32) -> Self {
        Self { rising_held: self.gravity_to_peak_at(height), ..self }
    }

    /// The upward velocity to take off with.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Jump::new(3.0, 0.5).speed(), 12.0);
    /// ```
    #[must_use]
    pub fn speed(&self) -> f32 {
        self.speed as f32
    }

    /// How strong gravity is on the way down, as a positive number.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(Jump::new(3.0, 0.5).gravity(), 24.0);
    /// ```
    #[must_use]
    pub fn gravity(&self) -> f32 {
        self.falling as f32
    }

    /// The height and upward velocity after `seconds` in the air. It is exact, also across the
    /// peak, so the frame rate makes no difference. Negative time counts as 0.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let jump = Jump::new(2.0, 0.5);
    /// assert_eq!(jump.step(0.0, jump.speed(), true, 1.0), (0.0, -8.0));
    /// ```
    #[must_use]
    pub fn step(&self, height: f32, velocity: f32, is_held: bool, seconds: f32) -> (f32, f32) {
        let (mut height, mut velocity) = (f64::from(height), f64::from(velocity));
        let seconds = crate::scalar::at_least_zero(seconds);
        let rising = if is_held { self.rising_held } else { self.rising_released };
        let ascent = (velocity / rising).max(0.0).min(seconds);
        for (gravity, time) in [(rising, ascent), (self.falling, seconds - ascent)] {
            height += (velocity - gravity * time / 2.0) * time;
            velocity -= gravity * time;
        }
        (height as f32, velocity as f32)
    }

    fn gravity_to_peak_at(&self, height: f32) -> f64 {
        self.speed * self.speed / (2.0 * positive(height))
    }
}
