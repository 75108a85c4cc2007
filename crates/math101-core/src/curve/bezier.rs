use glam::{DVec2, Vec2};

use super::cubic::Cubic;
use super::spline::{self, curve_methods};

/// A curve from `a` to `c` that bends towards `b`.
///
/// ```
/// # use math101_core::prelude::*;
/// let arch = QuadraticBezier::new(Vec2::ZERO, vec2(2.0, 4.0), vec2(4.0, 0.0));
/// assert_eq!(arch.at(0.5), vec2(2.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QuadraticBezier {
    /// The start.
    pub a: Vec2,
    /// The control point.
    pub b: Vec2,
    /// The end.
    pub c: Vec2,
}

impl QuadraticBezier {
    /// Any of the points may be the same.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(QuadraticBezier::new(Vec2::X, Vec2::X, Vec2::X).length(), 0.0);
    /// ```
    #[must_use]
    pub const fn new(a: Vec2, b: Vec2, c: Vec2) -> Self {
        Self { a, b, c }
    }

    curve_methods!("let curve = QuadraticBezier::new(Vec2::ZERO, vec2(3.0, 0.0), vec2(6.0, 0.0));");

    /// The parts before and after `t`, which is clamped to 0 to 1.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let arch = QuadraticBezier::new(Vec2::ZERO, vec2(2.0, 4.0), vec2(4.0, 0.0));
    /// assert_eq!(arch.split(0.5).0, QuadraticBezier::new(Vec2::ZERO, vec2(1.0, 2.0), vec2(2.0, 2.0)));
    /// ```
    #[must_use]
    pub fn split(&self, t: f32) -> (Self, Self) {
        let blend = |from: Vec2, to: Vec2| {
            from.as_dvec2().lerp(to.as_dvec2(), t.clamp(0.0, 1.0).into()).as_vec2()
        };
        let point = self.at(t);
        (
            Self::new(self.a, blend(self.a, self.b), point),
            Self::new(point, blend(self.b, self.c), self.c),
        )
    }

    /// The `count + 1` points at even steps of `t`, by forward differencing. A count of 0 counts as
    /// 1.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let arch = QuadraticBezier::new(Vec2::ZERO, vec2(2.0, 4.0), vec2(4.0, 0.0));
    /// assert!(arch.steps(2).eq([Vec2::ZERO, vec2(2.0, 2.0), vec2(4.0, 0.0)]));
    /// ```
    pub fn steps(&self, count: u32) -> impl Iterator<Item = Vec2> + use<> {
        self.cubics()[0].steps(count)
    }

    fn cubics(&self) -> [Cubic; 1] {
        let [a, b, c] = [self.a, self.b, self.c].map(DVec2::from);
        [Cubic([a, (a + b * 2.0) / 3.0, (c + b * 2.0) / 3.0, c])]
    }
}

/// A curve that leaves `a` towards `b`, and arrives at `d` from the direction of `c`.
///
/// ```
/// # use math101_core::prelude::*;
/// let arch = CubicBezier::new(Vec2::ZERO, vec2(0.0, 4.0), vec2(4.0, 4.0), vec2(4.0, 0.0));
/// assert_eq!(arch.bounds().max(), vec2(4.0, 3.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubicBezier {
    /// The start.
    pub a: Vec2,
    /// The start's control point.
    pub b: Vec2,
    /// The end's control point.
    pub c: Vec2,
    /// The end.
    pub d: Vec2,
}

impl CubicBezier {
    /// Any of the points may be the same.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// assert_eq!(CubicBezier::new(Vec2::ZERO, Vec2::ZERO, Vec2::X, Vec2::X).tangent(0.0), Vec2::X);
    /// ```
    #[must_use]
    pub const fn new(a: Vec2, b: Vec2, c: Vec2, d: Vec2) -> Self {
        Self { a, b, c, d }
    }

    curve_methods!(
        "let curve = CubicBezier::new(Vec2::ZERO, vec2(2.0, 0.0), vec2(4.0, 0.0), vec2(6.0, 0.0));"
    );

    /// The parts before and after `t`, which is clamped to 0 to 1.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let arch = CubicBezier::new(Vec2::ZERO, vec2(0.0, 4.0), vec2(4.0, 4.0), vec2(4.0, 0.0));
    /// let (rise, fall) = arch.split(0.5);
    /// assert_eq!((rise.d, fall.a), (vec2(2.0, 3.0), vec2(2.0, 3.0)));
    /// ```
    #[must_use]
    pub fn split(&self, t: f32) -> (Self, Self) {
        let (before, after) = self.cubics()[0].split(t.clamp(0.0, 1.0).into());
        (Self::from_cubic(&before), Self::from_cubic(&after))
    }

    /// The `count + 1` points at even steps of `t`, by forward differencing. A count of 0 counts as
    /// 1.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let arch = CubicBezier::new(Vec2::ZERO, vec2(0.0, 4.0), vec2(4.0, 4.0), vec2(4.0, 0.0));
    /// assert!(arch.steps(2).eq([Vec2::ZERO, vec2(2.0, 3.0), vec2(4.0, 0.0)]));
    /// ```
    pub fn steps(&self, count: u32) -> impl Iterator<Item = Vec2> + use<> {
        self.cubics()[0].steps(count)
    }

    pub(super) fn from_cubic(cubic: &Cubic) -> Self {
        let [a, b, c, d] = cubic.0.map(|vector| vector.as_vec2());
        Self { a, b, c, d }
    }

    fn cubics(&self) -> [Cubic; 1] {
        [Cubic([self.a, self.b, self.c, self.d].map(DVec2::from))]
    }
}
