//! The nearest features of two shapes, apart or overlapping.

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
    /// Whether the axes alone show a gap of more than `margin`.
    ///
    /// Near a corner, or where rounding could tip it, neither this nor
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
                // Rounding has made the corner between two edges in line point inwards.
                MinkowskiEdge::at_vertex(vertex, from)
            }
        };
        let gap =
            |vertex: MinkowskiVertex| self.offset(vertex).dot(edge.normal) - self.frame.radius;
        let (gap, other) = (gap(edge.start), gap(edge.end));
        // Rounding must not part shapes that touch. It can make the edge's two ends disagree, and
        // it tilts every normal but an upright one.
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
