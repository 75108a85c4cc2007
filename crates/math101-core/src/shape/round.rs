//! Polygons that follow round shapes.

use alloc::vec;
use alloc::vec::Vec;
use core::f32::consts::{FRAC_1_SQRT_2, PI, TAU};

use glam::{Affine2, Vec2};

use super::hull::hull_polygon;
use super::{Polygon, PolygonError};
use crate::raw::{View, direction_and_length, unit_at_angle};

/// How many chords make a circle. Each is within 0.5% of the radius from its arc.
const CHORDS: usize = 32;

/// The cosines of the first quarter's directions. A table keeps the axes and the symmetry exact.
const COSINES: [f32; CHORDS / 4 + 1] = [
    1.0,
    0.980_785_25,
    0.923_879_5,
    0.831_469_6,
    FRAC_1_SQRT_2,
    0.555_570_24,
    0.382_683_43,
    0.195_090_32,
    0.0,
];

/// The sine of 1°. A direction that is nearer to an arc's end would only add a tiny edge.
const MIN_STEP: f32 = 0.017_452;

fn direction(index: usize) -> Vec2 {
    let (quarter, step) = (index / (CHORDS / 4) % 4, index % (CHORDS / 4));
    let first = Vec2::new(COSINES[step], COSINES[CHORDS / 4 - step]);
    [first, first.perp(), -first, -first.perp()][quarter] + 0.0
}

/// Unit vectors that turn counter-clockwise from `from` to `to`, by at most half a turn. Chords
/// between them, and tangents at them, are within 1% of the radius from the arc.
pub fn arc(from: Vec2, to: Vec2) -> impl Iterator<Item = Vec2> + Clone {
    let is_between = move |way: &Vec2| from.perp_dot(*way).min(way.perp_dot(to)) > MIN_STEP;
    let all = (0..2 * CHORDS).map(direction);
    let between = all.skip_while(is_between).skip_while(move |way| !is_between(way));
    [from].into_iter().chain(between.take_while(is_between)).chain([to])
}

/// Points on the surface of a round shape, without its pose, once `by` has moved them.
pub(super) fn inscribed(view: &View<'_>, by: Affine2) -> Vec<Vec2> {
    let corners = view.core.with_edges().edges().flat_map(|(last, own)| {
        let center = by.transform_point2(own.point);
        arc(last.normal, own.normal).map(move |way| center + by.matrix2 * (way * view.radius))
    });
    corners.collect()
}

impl Polygon {
    /// An ellipse with these half axes along x and y. Its 32 vertices lie on the curve, and its
    /// edges are within 1% of the longer radius from that.
    ///
    /// # Errors
    ///
    /// If a radius is zero, or anything is not finite.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let puddle = Polygon::ellipse(Vec2::ZERO, vec2(3.0, 1.0))?;
    /// assert_eq!(puddle.bounds().size(), vec2(6.0, 2.0));
    /// # Ok::<(), math101_core::PolygonError>(())
    /// ```
    #[doc(alias = "oval")]
    pub fn ellipse(center: Vec2, radii: Vec2) -> Result<Self, PolygonError> {
        hull_polygon(&core::array::from_fn::<_, CHORDS, _>(|index| {
            center + direction(index) * radii
        }))
    }

    /// A sector of a circle, such as a sword's swing: `angle` radians wide in all, with `direction`
    /// in its middle. Its arc is followed within 1% of the radius.
    ///
    /// # Errors
    ///
    /// If it has no area, or anything is not finite. Also if it is wider than half a turn, and not
    /// a whole one: put two halves of such a slice in a `Compound`.
    ///
    /// ```
    /// # use math101_core::prelude::*;
    /// let swing = Polygon::pie_slice(Vec2::ZERO, 2.0, Vec2::X, 90_f32.to_radians())?;
    /// assert_eq!(swing.bounds().max().x, 2.0);
    /// # Ok::<(), math101_core::PolygonError>(())
    /// ```
    #[doc(alias("sector", "CircularSector", "wedge", "cone"))]
    pub fn pie_slice(
        center: Vec2,
        radius: f32,
        direction: Vec2,
        angle: f32,
    ) -> Result<Self, PolygonError> {
        if !(center.is_finite() && radius.is_finite() && direction.is_finite() && angle.is_finite())
        {
            return Err(PolygonError::NotFinite { index: 0 });
        }
        if radius <= 0.0 || angle <= 0.0 || direction == Vec2::ZERO {
            return Err(PolygonError::Flat);
        }
        if angle == TAU {
            return Self::ellipse(center, Vec2::splat(radius));
        }
        if angle > PI {
            return Err(PolygonError::TooWide);
        }
        // Laid out round the x axis and then turned, so that it is symmetric about `direction`.
        let side = unit_at_angle(f64::from(angle) / 2.0).as_vec2();
        let middle = direction_and_length(direction, Vec2::X).0 * radius;
        let mut points = vec![center];
        points
            .extend(arc(side * Vec2::new(1.0, -1.0), side).map(|way| center + middle.rotate(way)));
        hull_polygon(&points)
    }
}
