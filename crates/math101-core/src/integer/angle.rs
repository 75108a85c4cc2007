use core::f64::consts::TAU;
use core::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use glam::IVec2;

/// A binary angle: 256 steps to a full turn, counter-clockwise from the x axis. Arithmetic wraps
/// around.
///
/// ```
/// # use math101_core::prelude::*;
/// assert_eq!(ByteAngle(200) + ByteAngle(120), ByteAngle::QUARTER_TURN);
/// assert_eq!(-ByteAngle::QUARTER_TURN, ByteAngle(192));
/// ```
#[doc(alias("binary_angle", "brad"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByteAngle(pub u8);

/// A sine table for the first quadrant, computed from the Taylor series at compile time.
const SINES: [i16; 65] = {
    let (mut table, mut step) = ([0; 65], 0);
    while step < table.len() {
        let angle = step as f64 * TAU / 256.0;
        let (mut sine, mut term, mut power) = (0.0, angle, 1.0);
        while power < 20.0 {
            sine += term;
            term *= -angle * angle / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        table[step] = (sine * ByteAngle::ONE as f64 + 0.5) as i16;
        step += 1;
    }
    table
};

impl ByteAngle {
    /// The fixed-point scale of sines and cosines: this value represents 1.
    pub const ONE: i32 = 1 << 14;
    /// 90°.
    pub const QUARTER_TURN: Self = Self(64);
    /// 180°.
    pub const HALF_TURN: Self = Self(128);

    /// The sine times [`ONE`](Self::ONE), rounded to the nearest integer.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(mul_div(1000, ByteAngle(32).sin(), ByteAngle::ONE), Some(707));
    /// ```
    #[must_use]
    pub const fn sin(self) -> i32 {
        let step = (self.0 % 128) as usize;
        let magnitude = SINES[if step <= 64 { step } else { 128 - step }] as i32;
        if self.0 < 128 { magnitude } else { -magnitude }
    }

    /// The cosine times [`ONE`](Self::ONE), rounded to the nearest integer.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(ByteAngle::HALF_TURN.cos(), -ByteAngle::ONE);
    /// ```
    #[must_use]
    pub const fn cos(self) -> i32 {
        Self(self.0.wrapping_add(64)).sin()
    }

    /// The cosine and the sine, as a vector of length [`ONE`](Self::ONE).
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(ByteAngle::QUARTER_TURN.direction(), ivec2(0, ByteAngle::ONE));
    /// ```
    #[must_use]
    pub const fn direction(self) -> IVec2 {
        IVec2::new(self.cos(), self.sin())
    }

    /// The angle nearest to the direction of a vector of any length, to the precision of the sine
    /// table. Zero gives 0.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(ByteAngle::from_direction(ivec2(-5, 5)), ByteAngle(96));
    /// ```
    #[must_use]
    pub fn from_direction(direction: IVec2) -> Self {
        let (x, y) = (i64::from(direction.x).abs(), i64::from(direction.y).abs());
        // The sum of two neighbouring directions points halfway between them.
        let angle = Self::search_quadrant(|here, next| {
            let halfway = here.direction() + next.direction();
            y * i64::from(halfway.x) > x * i64::from(halfway.y)
        });
        let upper = if direction.x < 0 { Self::HALF_TURN - angle } else { angle };
        if direction.y < 0 { -upper } else { upper }
    }

    /// The angle within a quarter turn of 0 whose [`sin`](Self::sin) is nearest to `sine`, which
    /// is clamped to ±[`ONE`](Self::ONE).
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(ByteAngle::asin(ByteAngle(20).sin()), ByteAngle(20));
    /// ```
    #[must_use]
    pub fn asin(sine: i32) -> Self {
        let twice = 2 * i64::from(sine).abs();
        let angle = Self::search_quadrant(|here, next| twice > i64::from(here.sin() + next.sin()));
        if sine < 0 { -angle } else { angle }
    }

    /// The angle from 0 to half a turn whose [`cos`](Self::cos) is nearest to `cosine`, which is
    /// clamped to ±[`ONE`](Self::ONE).
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(ByteAngle::acos(0), ByteAngle::QUARTER_TURN);
    /// ```
    #[must_use]
    pub fn acos(cosine: i32) -> Self {
        Self::QUARTER_TURN - Self::asin(cosine)
    }

    /// The shortest signed difference to `to`, in steps, positive counter-clockwise. Half a turn is
    /// -128.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(ByteAngle(250).shortest_turn(ByteAngle(4)), 10);
    /// ```
    #[must_use]
    pub const fn shortest_turn(self, to: Self) -> i8 {
        to.0.wrapping_sub(self.0) as i8
    }

    /// The step nearest to any angle in radians. One that is not finite gives 0.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # use std::f32::consts::*;
    /// assert_eq!(ByteAngle::from_radians(-FRAC_PI_2), ByteAngle(192));
    /// ```
    #[must_use]
    pub fn from_radians(radians: f32) -> Self {
        Self(libm::round(f64::from(crate::wrap_angle(radians)) * 256.0 / TAU) as i32 as u8)
    }

    /// The angle in radians, in [0, 2π).
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// # use std::f32::consts::*;
    /// assert_eq!(ByteAngle::HALF_TURN.to_radians(), PI);
    /// ```
    #[must_use]
    pub const fn to_radians(self) -> f32 {
        (self.0 as f64 * TAU / 256.0) as f32
    }

    /// Binary search of the first quadrant, for the first step at which
    /// `is_nearer_next(step, step + 1)` is false.
    fn search_quadrant(is_nearer_next: impl Fn(Self, Self) -> bool) -> Self {
        let (mut low, mut high) = (0, 64);
        while low < high {
            let middle = (low + high) / 2;
            if is_nearer_next(Self(middle), Self(middle + 1)) {
                low = middle + 1
            } else {
                high = middle
            }
        }
        Self(low)
    }
}

impl Add for ByteAngle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for ByteAngle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for ByteAngle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl AddAssign for ByteAngle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for ByteAngle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
