use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use fixed::types::{I16F16, I32F32};
use glam::{IVec2, Vec2};

use crate::ByteAngle;

/// A vector in fixed point: up to ±32,768, in steps of 1/65,536. Needs the `fixed` feature.
///
/// Arithmetic saturates at the ends of that range, in debug and release builds alike.
///
/// ```
/// use math101_core::{FixedVec2, fixed::types::I16F16};
///
/// let mut position = FixedVec2::from_whole(10, 0);
/// position += FixedVec2::from_whole(3, 4) * I16F16::from_num(0.5);
/// assert_eq!(position.to_vec2(), math101_core::vec2(11.5, 2.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FixedVec2 {
    /// To the right.
    pub x: I16F16,
    /// Up.
    pub y: I16F16,
}

impl FixedVec2 {
    /// The zero vector.
    pub const ZERO: Self = Self::from_whole(0, 0);

    /// From its two components.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::new(I16F16::ONE, I16F16::ZERO), FixedVec2::from_whole(1, 0));
    /// ```
    #[must_use]
    pub const fn new(x: I16F16, y: I16F16) -> Self {
        Self { x, y }
    }

    /// From integers.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::from_whole(-3, 4).x, -3);
    /// ```
    #[must_use]
    pub const fn from_whole(x: i16, y: i16) -> Self {
        Self::new(I16F16::from_bits((x as i32) << 16), I16F16::from_bits((y as i32) << 16))
    }

    /// Rounds a float vector to fixed point. `None` if it is out of range or NaN.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::from_vec2(vec2(2.0, 3.0)), Some(FixedVec2::from_whole(2, 3)));
    /// assert_eq!(FixedVec2::from_vec2(vec2(1e6, 0.0)), None);
    /// ```
    #[must_use]
    pub fn from_vec2(vector: Vec2) -> Option<Self> {
        Some(Self::new(I16F16::checked_from_num(vector.x)?, I16F16::checked_from_num(vector.y)?))
    }

    /// The nearest float vector, for drawing.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::from_whole(2, 3).to_vec2(), vec2(2.0, 3.0));
    /// ```
    #[must_use]
    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x.to_num(), self.y.to_num())
    }

    /// The dot product, in a type wide enough to hold it.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::from_whole(3000, 1).dot(FixedVec2::from_whole(3000, 2)), 9_000_002);
    /// ```
    #[must_use]
    pub fn dot(self, other: Self) -> I32F32 {
        self.x.wide_mul(other.x).saturating_add(self.y.wide_mul(other.y))
    }

    /// The cross product, positive where `other` points to the left.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::from_whole(2, 0).perp_dot(FixedVec2::from_whole(0, 3)), 6);
    /// ```
    #[must_use]
    pub fn perp_dot(self, other: Self) -> I32F32 {
        self.x.wide_mul(other.y).saturating_sub(self.y.wide_mul(other.x))
    }

    /// The length, rounded down.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::from_whole(3000, 4000).length(), 5000);
    /// ```
    #[must_use]
    pub fn length(self) -> I16F16 {
        saturate(self.raw_length_squared().isqrt() as i64)
    }

    /// The same direction at length 1, or zero for zero.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::from_whole(0, -9).normalize_or_zero(), FixedVec2::from_whole(0, -1));
    /// ```
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        // Shift left first, or the integer square root of a tiny vector would have no precision.
        let Some(headroom) = self.raw_length_squared().checked_ilog2().map(|log| (63 - log) / 2)
        else {
            return Self::ZERO;
        };
        let length = (self.raw_length_squared() << (2 * headroom)).isqrt() as i64;
        let [x, y] = self.bits().map(|component| saturate((component << (headroom + 16)) / length));
        Self::new(x, y)
    }

    /// The vector rotated counter-clockwise, using [`ByteAngle`]'s sine table.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// let turned = FixedVec2::from_whole(5, 0).rotate(ByteAngle::QUARTER_TURN);
    /// assert_eq!(turned, FixedVec2::from_whole(0, 5));
    /// ```
    #[must_use]
    pub fn rotate(self, angle: ByteAngle) -> Self {
        let ([x, y], [cos, sin]) = (self.bits(), angle.direction().to_array().map(i64::from));
        let one = i64::from(ByteAngle::ONE);
        Self::new(saturate((x * cos - y * sin) / one), saturate((x * sin + y * cos) / one))
    }

    /// The [`ByteAngle`] nearest to its direction. Zero gives 0.
    ///
    /// ```
    /// # use math101_core::{fixed::types::I16F16, prelude::*};
    /// assert_eq!(FixedVec2::from_whole(-5, 0).angle(), ByteAngle::HALF_TURN);
    /// ```
    #[must_use]
    pub fn angle(self) -> ByteAngle {
        ByteAngle::from_direction(IVec2::new(self.x.to_bits(), self.y.to_bits()))
    }

    fn bits(self) -> [i64; 2] {
        [self.x.to_bits().into(), self.y.to_bits().into()]
    }

    fn raw_length_squared(self) -> u64 {
        self.bits().into_iter().map(|component| (component * component) as u64).sum()
    }
}

fn saturate(bits: i64) -> I16F16 {
    I16F16::from_bits(bits.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
}

impl Add for FixedVec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl Sub for FixedVec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.saturating_sub(other.x), self.y.saturating_sub(other.y))
    }
}

impl Neg for FixedVec2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// Rounds towards zero, so that damping treats both signs alike, and reaches zero.
impl Mul<I16F16> for FixedVec2 {
    type Output = Self;

    fn mul(self, factor: I16F16) -> Self {
        let [x, y] = self
            .bits()
            .map(|component| saturate(component * i64::from(factor.to_bits()) / (1 << 16)));
        Self::new(x, y)
    }
}

impl AddAssign for FixedVec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for FixedVec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
