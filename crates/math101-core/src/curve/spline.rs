//! The methods that all curves share. A curve is a chain of cubics, each with an equal share of
//! `t`.

use alloc::vec::Vec;

use glam::Vec2;

use super::cubic::Cubic;
use crate::Aabb;

/// The cubic that holds `t`, and the local `t` within it.
pub(super) fn locate(cubics: &[Cubic], t: f64) -> (&Cubic, f64) {
    debug_assert!(!cubics.is_empty(), "every curve has at least one cubic");
    let scaled = t.clamp(0.0, 1.0) * cubics.len() as f64;
    let index = (scaled as usize).min(cubics.len() - 1);
    (&cubics[index], scaled - index as f64)
}

pub(super) fn bounds(cubics: &[Cubic]) -> Aabb {
    let start = cubics[0].at(0.0).as_vec2();
    let points = cubics.iter().flat_map(Cubic::extremes).map(|point| point.as_vec2());
    let (min, max) = points.fold((start, start), |(min, max), p| (min.min(p), max.max(p)));
    Aabb::from_corners(min, max)
}

pub(super) fn nearest(cubics: &[Cubic], point: Vec2) -> f32 {
    let each = cubics.iter().map(|cubic| cubic.nearest(point.as_dvec2())).enumerate();
    let best = each.min_by(|(_, a), (_, b)| a.1.total_cmp(&b.1));
    best.map_or(0.0, |(index, (t, _))| ((index as f64 + t) / cubics.len() as f64) as f32)
}

pub(super) fn flatten(cubics: &[Cubic], tolerance: f32) -> Vec<Vec2> {
    let mut points = alloc::vec![cubics[0].0[0].as_vec2()];
    cubics.iter().for_each(|cubic| cubic.flatten(tolerance.into(), &mut points));
    points
}

/// The methods that all curves share, for a type with `fn cubics`. For the doc tests, `$example`
/// makes a curve that runs at constant speed along the x axis from 0 to 6.
macro_rules! curve_methods {
    ($example:literal) => {
        /// The point at `t`, which runs from 0 at the start to 1 at the end and is clamped to that.
        ///
        /// Equal steps of `t` are not equal distances: for those, use [`track`](Self::track).
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.at(0.5), vec2(3.0, 0.0));
        /// ```
        #[doc(alias("sample", "evaluate"))]
        #[must_use]
        pub fn at(&self, t: f32) -> Vec2 {
            let cubics = self.cubics();
            let (cubic, t) = spline::locate(&cubics, t.into());
            cubic.at(t).as_vec2()
        }

        /// The derivative of [`at`](Self::at) with respect to `t`, which is clamped to 0 to 1.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.velocity(0.5), vec2(6.0, 0.0));
        /// ```
        #[doc(alias = "derivative")]
        #[must_use]
        pub fn velocity(&self, t: f32) -> Vec2 {
            let cubics = self.cubics();
            let (cubic, t) = spline::locate(&cubics, t.into());
            (cubic.velocity(t) * cubics.len() as f64).as_vec2()
        }

        /// The unit vector along the curve at `t`, which is clamped to 0 to 1. At a cusp it is the
        /// direction in which the curve leaves. It is zero only if the whole curve is one point.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.tangent(0.5), Vec2::X);
        /// ```
        #[must_use]
        pub fn tangent(&self, t: f32) -> Vec2 {
            let cubics = self.cubics();
            let (cubic, t) = spline::locate(&cubics, t.into());
            cubic.tangent(t).as_vec2()
        }

        /// The smallest axis-aligned box that holds the curve itself.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.bounds().size(), vec2(6.0, 0.0));
        /// ```
        #[must_use]
        pub fn bounds(&self) -> crate::Aabb {
            spline::bounds(&self.cubics())
        }

        /// The arc length, within 0.1%, cusps included.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.length(), 6.0);
        /// ```
        #[doc(alias = "arc_length")]
        #[must_use]
        pub fn length(&self) -> f32 {
            self.cubics().iter().map(Cubic::length).sum::<f64>() as f32
        }

        /// The `t` at which the curve is nearest to `point`. The distance there exceeds the true
        /// minimum by at most 0.01% of the curve's size.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.nearest(vec2(1.5, 4.0)), 0.25);
        /// ```
        #[doc(alias = "closest_point")]
        #[must_use]
        pub fn nearest(&self, point: Vec2) -> f32 {
            spline::nearest(&self.cubics(), point)
        }

        /// A polyline from the start to the end that strays no more than `tolerance` from the
        /// curve. A tolerance finer than `f32` can hold, or negative, is raised to that limit.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.flatten(0.1), [Vec2::ZERO, vec2(6.0, 0.0)]);
        /// ```
        #[doc(alias = "tessellate")]
        #[must_use]
        pub fn flatten(&self, tolerance: f32) -> alloc::vec::Vec<Vec2> {
            spline::flatten(&self.cubics(), tolerance)
        }

        /// The curve parameterized by arc length, for travel at constant speed. Make it once, and
        /// keep it.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.track().at(4.5), vec2(4.5, 0.0));
        /// ```
        #[must_use]
        pub fn track(&self) -> crate::Track {
            crate::Track::new(&self.cubics())
        }
    };
}

pub(super) use curve_methods;
