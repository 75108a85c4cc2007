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
        /// The point's index in the list.
        index: usize,
    },
    /// There are fewer than three different points, or they all lie on one line.
    Flat,
    /// The outline is not convex.
    Concave {
        /// The index of the point where it turns inwards most sharply.
        index: usize,
    },
    /// The outline crosses itself, like a bow tie or a pentagram.
    SelfCrossing,
    /// A pie slice is wider than half a turn, and is not a whole one.
    TooWide,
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
            Self::TooWide => formatter.write_str(
                "a pie slice of over half a turn is concave: give its angle in radians, \
                 or put two halves of it in a `Compound`",
            ),
        }
    }
}

impl core::error::Error for PolygonError {}

/// The vertices of a convex outline, counter-clockwise.
///
/// An outline counts as convex if, within rounding error, it runs once along its own convex hull
/// and encloses the same area. The hull's vertices are returned, so the result is strictly convex
/// even if the outline was slightly concave.
pub(super) fn convex_ring(points: &[Vec2]) -> Result<Vec<Vec2>, PolygonError> {
    let corners = hull_indices(points)?;
    let hull: Vec<Vec2> = corners.iter().map(|&index| points[index]).collect();
    let largest = hull.iter().map(|point| point.abs().max_element()).fold(0.0, f32::max);
    let tolerance = 4.0 * f64::from(f32::EPSILON) * f64::from(largest);

    let (before, after) = points.split_at(corners[0]);
    let forwards = after.iter().chain(before).copied();
    let backwards = forwards.clone().rev();
    let in_order =
        follows_hull(&hull, forwards, tolerance) || follows_hull(&hull, backwards, tolerance);
    // Points can all lie on the hull and still cut off a corner, by doubling back along an edge.
    // Comparing the areas catches that.
    let perimeter: f64 = edges(&hull).map(|(a, b)| (b - a).as_dvec2().length()).sum();
    let fills_hull = signed_area(&hull) - signed_area(points).abs() <= tolerance * perimeter;
    if in_order && fills_hull { Ok(hull) } else { Err(diagnose(points)) }
}

/// Whether the points of `outline` lie on the hull's edges, in order, going around at most once.
fn follows_hull(hull: &[Vec2], mut outline: impl Iterator<Item = Vec2>, tolerance: f64) -> bool {
    let mut ahead = edges(hull).peekable();
    outline.all(|point| {
        while ahead.next_if(|&(a, b)| distance_to_edge(point, a, b) > tolerance).is_some() {}
        ahead.peek().is_some()
    })
}

/// Picks the error for an outline that is not convex, by its turning number. The exterior angles of
/// a simple polygon add up to 2π, so any other total means that it crosses itself.
fn diagnose(points: &[Vec2]) -> PolygonError {
    let edge_vectors: Vec<(usize, Vec2)> =
        edges(points).map(|(a, b)| b - a).enumerate().filter(|step| step.1 != Vec2::ZERO).collect();
    let winding = if signed_area(points) < 0.0 { -1.0 } else { 1.0 };
    let turns = edges(&edge_vectors).map(|((_, arriving), (index, leaving))| {
        (index, libm::atan2(winding * cross(arriving, leaving) + 0.0, dot(arriving, leaving)))
    });
    let total: f64 = turns.clone().map(|(_, turn)| turn).sum();
    match turns.min_by(|a, b| a.1.total_cmp(&b.1)) {
        Some((index, _)) if (total - TAU).abs() < PI => PolygonError::Concave { index },
        _ => PolygonError::SelfCrossing,
    }
}
