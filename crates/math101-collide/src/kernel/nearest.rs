//! The nearest features of two shapes, apart or overlapping.

use math101_core::Vec2;
use math101_core::raw::direction_and_length;

use super::Pair;
use super::axes::{Against, Axes};
use super::outline::Outline;
use super::ring::{Corner, Edge, Place};

pub(crate) struct Nearest {
    /// Between the surfaces; negative where they overlap.
    pub(crate) gap: f32,
    pub(crate) edge: Edge,
}

/// What the axes alone say about two shapes coming within a margin of each other.
#[derive(PartialEq)]
pub(crate) enum Verdict {
    No,
    Yes,
    /// Near a corner, or where rounding could tip it.
    AskNearest,
}

impl<A: Against<B>, B: Outline> Pair<'_, A, B> {
    #[inline(always)]
    pub(crate) fn verdict(&self, widest_gap: f32, margin: f32) -> Verdict {
        let noise = self.frame.noise();
        if widest_gap > self.frame.radius + margin + noise {
            Verdict::No
        } else if self.has_edges() && widest_gap < -noise {
            Verdict::Yes
        } else {
            Verdict::AskNearest
        }
    }

    #[inline(always)]
    pub(crate) fn nearest(&self) -> Nearest {
        let axes = A::axes(self);
        let (_, edge) = axes.widest();
        self.nearest_from(axes.edge(edge))
    }

    /// `widest` is the edge with the widest gap, where there are edges.
    #[inline(always)]
    pub(crate) fn nearest_from(&self, widest: Option<Edge>) -> Nearest {
        let Some(widest) = widest else {
            return self.across_corner(Corner { a: 0, b: 0 });
        };
        let edge = match self.walk(widest, |offset, normal| normal.perp_dot(offset), |_| true) {
            Place::Edge(edge) => edge,
            Place::Corner(corner, [before, after]) => {
                let outwards = before + after + (before - after).perp();
                if self.offset(corner).dot(outwards) > 0.0 {
                    return self.across_corner(corner);
                }
                // Rounding has made the corner between two edges in line point inwards.
                Edge::at_corner(corner, before)
            }
        };
        let gap = self.offset(edge.start).dot(edge.normal) - self.frame.radius;
        // A slanted normal is rounded, which must not part shapes that touch. An upright one isn't.
        let doubt = self.frame.noise() * (edge.normal.x * edge.normal.y).abs();
        Nearest { gap: if gap.abs() <= doubt { 0.0 } else { gap }, edge }
    }

    #[inline(always)]
    fn across_corner(&self, corner: Corner) -> Nearest {
        let (normal, distance) = direction_and_length(self.offset(corner), Vec2::Y);
        Nearest { gap: distance - self.frame.radius, edge: Edge::at_corner(corner, normal) }
    }

    /// Points of the cores, carried out to the surfaces along `normal`.
    #[inline(always)]
    pub(crate) fn on_surfaces(&self, (a, b): (Vec2, Vec2), normal: Vec2) -> (Vec2, Vec2) {
        (a + normal * self.frame.radius_a, b - normal * self.frame.radius_b)
    }
}
