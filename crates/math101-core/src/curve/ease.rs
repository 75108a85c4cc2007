use core::f64::consts::{FRAC_PI_2, TAU};

use crate::scalar::sqrt;

macro_rules! eases {
    ($($shape:ident $about:literal: $in:ident $out:ident $in_out:ident,)*) => {
        /// An easing function: maps a time from 0 to 1 to a progress from 0 to 1. Most follow
        /// Robert Penner's.
        ///
        /// `In` applies the effect at the start, `Out` at the end, and `InOut` at both.
        #[doc(alias("EaseFunction", "TransitionType", "easing", "tween"))]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Ease {
            /// Constant speed.
            #[default]
            Linear,
            /// 3t² - 2t³, which starts and ends at rest.
            Smoothstep,
            /// 6t⁵ - 15t⁴ + 10t³, which also starts and ends without acceleration.
            Smootherstep,
            $(
                #[doc = concat!($about, ", at the start.")]
                $in,
                #[doc = concat!($about, ", at the end.")]
                $out,
                #[doc = concat!($about, ", at both ends.")]
                $in_out,
            )*
        }

        impl Ease {
            /// Every easing, for a menu.
            pub const ALL: &[Self] = &[
                Self::Linear, Self::Smoothstep, Self::Smootherstep,
                $(Self::$in, Self::$out, Self::$in_out,)*
            ];

            fn evaluate(self, t: f64) -> f64 {
                match self {
                    Self::Linear => t,
                    Self::Smoothstep => t * t * (3.0 - 2.0 * t),
                    Self::Smootherstep => t * t * t * (10.0 + t * (6.0 * t - 15.0)),
                    $(
                        Self::$in => $shape(t),
                        Self::$out => 1.0 - $shape(1.0 - t),
                        Self::$in_out if t < 0.5 => $shape(2.0 * t) / 2.0,
                        Self::$in_out => 1.0 - $shape(2.0 - 2.0 * t) / 2.0,
                    )*
                }
            }
        }
    };
}

eases! {
    quad "t²": QuadIn QuadOut QuadInOut,
    cubic "t³": CubicIn CubicOut CubicInOut,
    quart "t⁴": QuartIn QuartOut QuartInOut,
    quint "t⁵": QuintIn QuintOut QuintInOut,
    sine "A quarter of a cosine": SineIn SineOut SineInOut,
    expo "Exponential, doubling ten times": ExpoIn ExpoOut ExpoInOut,
    circ "A quarter of a circle": CircIn CircOut CircInOut,
    back "Overshoots by a tenth": BackIn BackOut BackInOut,
    elastic "Oscillates like a spring": ElasticIn ElasticOut ElasticInOut,
    bounce "Bounces like a ball": BounceIn BounceOut BounceInOut,
}

impl Ease {
    /// The progress at time `t`: exactly 0 up to a `t` of 0, and exactly 1 from 1 on. In between,
    /// `Back` and `Elastic` leave that range.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let door = Vec2::ZERO.lerp(vec2(0.0, 8.0), Ease::QuadOut.at(0.5));
    /// assert_eq!(door, vec2(0.0, 6.0));
    /// ```
    #[must_use]
    pub fn at(self, t: f32) -> f32 {
        if t > 0.0 && t < 1.0 { self.evaluate(t.into()) as f32 } else { t.clamp(0.0, 1.0) }
    }
}

fn quad(t: f64) -> f64 {
    t * t
}

fn cubic(t: f64) -> f64 {
    t * t * t
}

fn quart(t: f64) -> f64 {
    (t * t) * (t * t)
}

fn quint(t: f64) -> f64 {
    (t * t) * (t * t) * t
}

fn sine(t: f64) -> f64 {
    1.0 - libm::cos(t * FRAC_PI_2)
}

/// Shifted and rescaled to start at exactly 0. The usual formula starts at 1/1024.
fn expo(t: f64) -> f64 {
    (libm::exp2(10.0 * t) - 1.0) / 1023.0
}

fn circ(t: f64) -> f64 {
    1.0 - sqrt(1.0 - t * t)
}

fn back(t: f64) -> f64 {
    // Penner's constant, which gives an overshoot of 10%.
    const OVERSHOOT: f64 = 1.70158;
    t * t * (t + OVERSHOOT * (t - 1.0))
}

fn elastic(t: f64) -> f64 {
    expo(t) * libm::cos((1.0 - t) * TAU / 0.3)
}

/// Backwards in time, a ball that falls for one unit of time and then bounces three times, each
/// half as long as the one before.
fn bounce(t: f64) -> f64 {
    let time = 2.75 * (1.0 - t);
    let arcs = [(0.0, 1.0), (1.5, 0.5), (2.25, 0.25), (2.625, 0.125)];
    arcs.map(|(peak, half)| quad(half) - quad(time - peak)).into_iter().fold(0.0, f64::max)
}
