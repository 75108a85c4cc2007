/// A jump, designed by its height and its time to the peak.
///
/// Heights and velocities are positive upwards: with y down, negate them. A height or time of zero
/// or less counts as the smallest positive normal `f32`.
///
/// ```
/// # use math101_core::prelude::*;
/// let jump = Jump::new(2.0, 0.5).tap_height(0.5);
/// assert_eq!(jump.step(0.0, jump.speed(), true, 0.5), (2.0, 0.0));
/// assert_eq!(jump.step(0.0, jump.speed(), false, 0.125), (0.5, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// The take-off speed.
    speed: f64,
    fall_gravity: f64,
    held_gravity: f64,
    released_gravity: f64,
}

fn positive(value: f32) -> f64 {
    value.max(f32::MIN_POSITIVE).into()
}

impl Jump {
    /// A jump that peaks at `height` after `seconds_to_peak`, whether or not the button is held.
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
        Self { speed, fall_gravity: gravity, held_gravity: gravity, released_gravity: gravity }
    }

    /// Variable jump height: makes an early release cut the jump short, down to `height` for the
    /// briefest tap.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let jump = Jump::new(2.0, 0.5).tap_height(1.0);
    /// assert_eq!(jump.step(0.0, jump.speed(), false, 0.25), (1.0, 0.0));
    /// ```
    #[must_use]
    pub fn tap_height(self, height: f32) -> Self {
        Self { released_gravity: self.gravity_to_peak_at(height), ..self }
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
        Self { held_gravity: self.gravity_to_peak_at(height), ..self }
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
        self.fall_gravity as f32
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
        let rise_gravity = if is_held { self.held_gravity } else { self.released_gravity };
        let ascent = (velocity / rise_gravity).max(0.0).min(seconds);
        for (gravity, time) in [(rise_gravity, ascent), (self.fall_gravity, seconds - ascent)] {
            height += (velocity - gravity * time / 2.0) * time;
            velocity -= gravity * time;
        }
        (height as f32, velocity as f32)
    }

    fn gravity_to_peak_at(&self, height: f32) -> f64 {
        self.speed * self.speed / (2.0 * positive(height))
    }
}
