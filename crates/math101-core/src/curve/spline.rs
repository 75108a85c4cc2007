//! What every curve can do, as a chain of spans that share `t` evenly.

use alloc::vec::Vec;

use glam::Vec2;

use super::cubic::Span;
use crate::Aabb;

/// The span that holds `t`, and the `t` within it. There is always at least one.
pub(super) fn locate(spans: &[Span], t: f64) -> (&Span, f64) {
    let scaled = t.clamp(0.0, 1.0) * spans.len() as f64;
    let index = (scaled as usize).min(spans.len() - 1);
    (&spans[index], scaled - index as f64)
}

pub(super) fn bounds(spans: &[Span]) -> Aabb {
    let start = spans[0].at(0.0).as_vec2();
    let points = spans.iter().flat_map(Span::extremes).map(|point| point.as_vec2());
    let (min, max) = points.fold((start, start), |(min, max), p| (min.min(p), max.max(p)));
    Aabb::from_corners(min, max)
}

pub(super) fn nearest(spans: &[Span], point: Vec2) -> f32 {
    let each = spans.iter().map(|span| span.nearest(point.as_dvec2())).enumerate();
    let best = each.min_by(|(_, a), (_, b)| a.1.total_cmp(&b.1));
    best.map_or(0.0, |(index, (t, _))| ((index as f64 + t) / spans.len() as f64) as f32)
}

pub(super) fn flatten(spans: &[Span], tolerance: f32) -> Vec<Vec2> {
    let mut points = alloc::vec![spans[0].0[0].as_vec2()];
    spans.iter().for_each(|span| span.flatten(tolerance.into(), &mut points));
    points
}

/// The methods that all curves share, for a type with `fn spans`. `$example` makes a curve that
/// runs evenly along the x axis from 0 to 6.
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
        #[must_use]
        pub fn at(&self, t: f32) -> Vec2 {
            let spans = self.spans();
            let (span, t) = spline::locate(&spans, t.into());
            span.at(t).as_vec2()
        }

        /// How fast [`at`](Self::at) changes with `t`, which is clamped likewise.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.velocity(0.5), vec2(6.0, 0.0));
        /// ```
        #[must_use]
        pub fn velocity(&self, t: f32) -> Vec2 {
            let spans = self.spans();
            let (span, t) = spline::locate(&spans, t.into());
            (span.velocity(t) * spans.len() as f64).as_vec2()
        }

        /// The unit vector along the curve at `t`, which is clamped to 0 to 1. At a cusp it is the
        /// way out. It is zero only if the whole curve is one point.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.tangent(0.5), Vec2::X);
        /// ```
        #[must_use]
        pub fn tangent(&self, t: f32) -> Vec2 {
            let spans = self.spans();
            let (span, t) = spline::locate(&spans, t.into());
            span.tangent(t).as_vec2()
        }

        /// The smallest upright box that holds the curve itself.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.bounds().size(), vec2(6.0, 0.0));
        /// ```
        #[must_use]
        pub fn bounds(&self) -> crate::Aabb {
            spline::bounds(&self.spans())
        }

        /// The length along the curve, within 0.1%, cusps included.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.length(), 6.0);
        /// ```
        #[must_use]
        pub fn length(&self) -> f32 {
            self.spans().iter().map(Span::length).sum::<f64>() as f32
        }

        /// The `t` at which the curve is nearest to `point`. Its distance is the least within 0.01%
        /// of the curve's size.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.nearest(vec2(1.5, 4.0)), 0.25);
        /// ```
        #[must_use]
        pub fn nearest(&self, point: Vec2) -> f32 {
            spline::nearest(&self.spans(), point)
        }

        /// A polyline from the start to the end that strays no more than `tolerance` from the
        /// curve. A tolerance finer than `f32` can hold, or negative, counts as the finest it can.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.flatten(0.1), [Vec2::ZERO, vec2(6.0, 0.0)]);
        /// ```
        #[must_use]
        pub fn flatten(&self, tolerance: f32) -> alloc::vec::Vec<Vec2> {
            spline::flatten(&self.spans(), tolerance)
        }

        /// The curve measured out by distance, for travel at constant speed. Make it once, and keep
        /// it.
        ///
        /// ```
        /// # use math101_core::prelude::*;
        #[doc = $example]
        /// assert_eq!(curve.track().at(4.5), vec2(4.5, 0.0));
        /// ```
        #[must_use]
        pub fn track(&self) -> crate::Track {
            crate::Track::new(&self.spans())
        }
    };
}

pub(super) use curve_methods;
