//! Decides whether a list of points is a convex outline.

use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};
use core::fmt;

use glam::Vec2;

use super::hull::hull_indices;
use crate::predicates::distance_to_edge;
use crate::raw::{edges, signed_area};
use crate::vector_f64::{cross, dot};

/// Why a list of points makes no [`Polygon`](crate::Polygon).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PolygonError {
    /// A point holds a NaN or an infinity.
    NotFinite {
        /// The point's place in the list.
        index: usize,
    },
    /// There are fewer than three different points, or they all lie on one line.
    Flat,
    /// The outline has a dent.
    Concave {
        /// The place in the list of the point where it turns inwards most sharply.
        index: usize,
    },
    /// The outline loops, like a bow tie or a pentagram.
    SelfCrossing,
}

impl fmt::Display for PolygonError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { index } => {
                write!(formatter, "point {index} is not finite: it holds a NaN or an infinity")
            }
            Self::Flat => formatter.write_str(
                "the points are flat: a polygon needs three that are not on one line; \
                 for a shape with no area use `Segment`",
            ),
            Self::Concave { index } => write!(
                formatter,
                "the outline is concave at point {index}: call `convex_hull` to fill the dent, \
                 or `Compound::from_outline` to keep it"
            ),
            Self::SelfCrossing => formatter.write_str(
                "the outline crosses itself: list the points in order round the shape, \
                 or call `convex_hull`, which takes them in any order",
            ),
        }
    }
}

impl core::error::Error for PolygonError {}

/// The corners of a convex outline, counter-clockwise.
///
/// They come from the hull, so they are strictly convex whatever dents were forgiven.
pub(super) fn convex_ring(points: &[Vec2]) -> Result<Vec<Vec2>, PolygonError> {
    let corners = hull_indices(points)?;
    let hull: Vec<Vec2> = corners.iter().map(|&index| points[index]).collect();
    let largest = hull.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
    let rounding = 4.0 * f64::from(f32::EPSILON) * f64::from(largest);

    let (before, after) = points.split_at(corners[0]);
    let forwards = after.iter().chain(before).copied();
    let backwards = forwards.clone().rev();
    let in_order = follows(&hull, forwards, rounding) || follows(&hull, backwards, rounding);
    // An outline can keep to the hull and still cut a corner, by doubling back along an edge.
    let perimeter: f64 = edges(&hull).map(|(a, b)| (b - a).as_dvec2().length()).sum();
    let fills_hull = signed_area(&hull) - signed_area(points).abs() <= rounding * perimeter;
    if in_order && fills_hull { Ok(hull) } else { Err(diagnose(points)) }
}

/// Whether all of `outline` lies along the hull's edges, within one lap.
fn follows(hull: &[Vec2], mut outline: impl Iterator<Item = Vec2>, tolerance: f64) -> bool {
    let mut ahead = edges(hull).peekable();
    outline.all(|point| {
        while ahead.next_if(|&(a, b)| distance_to_edge(point, a, b) > tolerance).is_some() {}
        ahead.peek().is_some()
    })
}

/// Names the fault of an outline that is not convex: one that does not loop makes one full turn.
fn diagnose(points: &[Vec2]) -> PolygonError {
    let steps: Vec<(usize, Vec2)> =
        edges(points).map(|(a, b)| b - a).enumerate().filter(|step| step.1 != Vec2::ZERO).collect();
    let winding = if signed_area(points) < 0.0 { -1.0 } else { 1.0 };
    let turns = edges(&steps).map(|((_, arriving), (index, leaving))| {
        (index, libm::atan2(winding * cross(arriving, leaving) + 0.0, dot(arriving, leaving)))
    });
    let total: f64 = turns.clone().map(|(_, turn)| turn).sum();
    match turns.min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, _)) if (total - TAU).abs() < PI => PolygonError::Concave { index },
        _ => PolygonError::SelfCrossing,
    }
}
