//! The nearest features of two shapes: the edge or vertex of the Minkowski difference that is
//! closest to the origin.
//!
//! From inside, that is the edge with the widest gap, which gives the minimum translation vector.
//! From outside, the walk goes on from that edge until the origin lies in the feature's Voronoi
//! region.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::cores::ConvexCore;
use super::minkowski::{Feature, MinkowskiEdge, MinkowskiVertex, NormalCone};
use super::pair::Pair;
use super::sat::{Sat, SatAgainst};
use crate::math::scalar::{max, min};

pub(crate) struct Nearest {
    /// Between the surfaces; negative where they overlap.
    pub(crate) gap: f32,
    pub(crate) edge: MinkowskiEdge,
}

impl<A: SatAgainst<B>, B: ConvexCore> Pair<'_, A, B> {
    /// Whether the separating axis test alone shows a gap of more than `margin`.
    ///
    /// Near a vertex, or within rounding error of a touch, neither this nor
    /// [`Self::is_surely_overlapping`] holds, and the nearest features decide.
    #[inline(always)]
    pub(crate) fn is_surely_apart(&self, sat: &impl Sat, margin: f32) -> bool {
        sat.any_gap_over(self.frame.radius + margin + self.frame.gap_error)
    }

    #[inline(always)]
    pub(crate) fn is_surely_overlapping(&self, sat: &impl Sat) -> bool {
        self.has_edges() & !sat.any_gap_over(-self.frame.rounding_error())
    }

    #[inline(always)]
    pub(crate) fn nearest(&self, sat: &impl Sat) -> Nearest {
        let Some(start) = sat.start_edge() else {
            return self.at_vertex(MinkowskiVertex { a: 0, b: 0 });
        };
        let edge = match self.walk(start, |offset, normal| normal.perp_dot(offset), |_| true) {
            Feature::Edge(edge) => edge,
            Feature::Vertex(vertex, NormalCone { from, to, winding }) => {
                let outwards = from + to + (from - to).perp() * winding;
                if self.offset(vertex).dot(outwards) > 0.0 {
                    return self.at_vertex(vertex);
                }
                // The origin is inside: rounding has made the vertex between two collinear edges
                // reflex.
                MinkowskiEdge::at_vertex(vertex, from)
            }
        };
        let gap =
            |vertex: MinkowskiVertex| self.offset(vertex).dot(edge.normal) - self.frame.radius;
        let (gap, other) = (gap(edge.start), gap(edge.end));
        // Snap a gap within rounding error to zero, so that shapes that touch stay in contact. The
        // edge's two ends can disagree, and only an axis-aligned normal is exact.
        let gap_error = self.frame.gap_error * (edge.normal.x * edge.normal.y).abs();
        let is_touching = (min(gap, other) <= gap_error) & (max(gap, other) >= -gap_error);
        Nearest { gap: if is_touching { 0.0 } else { gap }, edge }
    }

    #[inline(always)]
    fn at_vertex(&self, vertex: MinkowskiVertex) -> Nearest {
        let (normal, distance) = direction_and_length(self.offset(vertex), Vec2::Y);
        Nearest {
            gap: distance - self.frame.radius,
            edge: MinkowskiEdge::at_vertex(vertex, normal),
        }
    }
}
