//! The nearest features of two shapes, apart or overlapping.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::axes::{Against, Axes};
use super::outline::Outline;
use super::ring::{Cone, Corner, Edge, Place};
use super::{Pair, max, min};

pub(crate) struct Nearest {
    /// Between the surfaces; negative where they overlap.
    pub(crate) gap: f32,
    pub(crate) edge: Edge,
}

impl<A: Against<B>, B: Outline> Pair<'_, A, B> {
    /// Whether the axes alone show a gap of more than `margin`.
    ///
    /// Near a corner, or where rounding could tip it, neither this nor
    /// [`Self::surely_overlaps`] holds, and the nearest features decide.
    #[inline(always)]
    pub(crate) fn surely_apart(&self, axes: &impl Axes, margin: f32) -> bool {
        axes.any_gap_over(self.frame.radius + margin + self.frame.doubt)
    }

    #[inline(always)]
    pub(crate) fn surely_overlaps(&self, axes: &impl Axes) -> bool {
        self.has_edges() & !axes.any_gap_over(-self.frame.noise())
    }

    #[inline(always)]
    pub(crate) fn nearest(&self, axes: &impl Axes) -> Nearest {
        let Some(start) = axes.trailhead() else {
            return self.across_corner(Corner { a: 0, b: 0 });
        };
        let edge = match self.walk(start, |offset, normal| normal.perp_dot(offset), |_| true) {
            Place::Edge(edge) => edge,
            Place::Corner(corner, Cone { from, to, turn }) => {
                let outwards = from + to + (from - to).perp() * turn;
                if self.offset(corner).dot(outwards) > 0.0 {
                    return self.across_corner(corner);
                }
                // Rounding has made the corner between two edges in line point inwards.
                Edge::at_corner(corner, from)
            }
        };
        let gap = |corner: Corner| self.offset(corner).dot(edge.normal) - self.frame.radius;
        let (gap, other) = (gap(edge.start), gap(edge.end));
        // Rounding must not part shapes that touch. It can make the edge's two ends disagree, and
        // it tilts every normal but an upright one.
        let doubt = self.frame.doubt * (edge.normal.x * edge.normal.y).abs();
        let is_touching = (min(gap, other) <= doubt) & (max(gap, other) >= -doubt);
        Nearest { gap: if is_touching { 0.0 } else { gap }, edge }
    }

    #[inline(always)]
    fn across_corner(&self, corner: Corner) -> Nearest {
        let (normal, distance) = direction_and_length(self.offset(corner), Vec2::Y);
        Nearest { gap: distance - self.frame.radius, edge: Edge::at_corner(corner, normal) }
    }
}

impl<A, B> Pair<'_, A, B> {
    /// Points of the cores, carried out to the surfaces along `normal`.
    #[inline(always)]
    pub(crate) fn on_surfaces(&self, (a, b): (Vec2, Vec2), normal: Vec2) -> (Vec2, Vec2) {
        (a + normal * self.frame.radius_a, b - normal * self.frame.radius_b)
    }
}
