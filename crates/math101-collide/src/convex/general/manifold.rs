//! From the nearest features to the points of a manifold.
//!
//! The first point lies between the witness points. For the second, take the edge of each core that
//! lies flattest against the other, and clip them to each other along the tangent. It counts if it
//! is within the margin.

use core::hint::select_unpredictable;

use math101_core::Vec2;

use super::cores::ConvexCore;
use super::feature_id::{ContactEdge, clipped_ids, feature_id};
use super::minkowski::MinkowskiEdge;
use super::nearest::Nearest;
use super::pair::Pair;
use crate::convex::manifold::{ContactPoint, Manifold};
use crate::math::scalar::{max, min, sign};

impl<A: ConvexCore, B: ConvexCore> Pair<'_, A, B> {
    #[inline(always)]
    pub(crate) fn manifold(&self, nearest: &Nearest, margin: f32) -> Manifold {
        let MinkowskiEdge { start, end, normal } = nearest.edge;
        let (on_a, on_b) = self.witness_points(&nearest.edge, Vec2::ZERO);
        let point = |cores: (Vec2, Vec2), gap: f32, id: u32| {
            let (a, b) = self.on_surfaces(cores, normal);
            let position = self.frame.to_world((a + b) / 2.0);
            ContactPoint { position, depth: 0.0 - min(gap, margin), id }
        };
        let mut deepest = point((on_a, on_b), nearest.gap, feature_id(start, end));
        if !(self.a.has_edges() && self.b.has_edges()) {
            return Manifold::new(normal, deepest, None);
        }

        // Follow both edges from the deepest point, until the shorter one ends.
        let (edge_a, edge_b, tangent) = self.contact_edges(&nearest.edge);
        let (run_a, run_b) = (self.a.point(edge_a.far) - on_a, self.b.point(edge_b.far) - on_b);
        let (reach_a, reach_b) = (run_a.dot(tangent), run_b.dot(tangent));
        let reach = min(reach_a, reach_b);
        let (end_a, end_b) = (on_a + run_a * (reach / reach_a), on_b + run_b * (reach / reach_b));
        let gap = max((end_b - end_a).dot(normal) - self.frame.radius, nearest.gap);
        let rounding_error = self.frame.rounding_error();
        if !((reach > rounding_error) & (gap <= margin + rounding_error)) {
            return Manifold::new(normal, deepest, None);
        }

        debug_assert!(gap >= nearest.gap, "the deepest point comes first");
        let overhang = (on_b - self.b.point(edge_b.near)).dot(tangent);
        let (near_id, far_id) = clipped_ids((edge_a, reach_a), (edge_b, reach_b), overhang);
        deepest.id = near_id;
        Manifold::new(normal, deepest, Some(point((end_a, end_b), gap, far_id)))
    }

    /// Of the edges on either side of `nearest`, the two that are closer to parallel, and the
    /// tangent that points along them.
    #[inline(always)]
    fn contact_edges(&self, nearest: &MinkowskiEdge) -> (ContactEdge, ContactEdge, Vec2) {
        let MinkowskiEdge { start, end, normal } = *nearest;
        let (after, before) = (ContactEdge::after, ContactEdge::before);
        // Edges that face each other run in opposite directions.
        let ahead = (after(start.a, self.a.next(start.a)), before(end.b, self.b.previous(end.b)));
        let behind = (before(end.a, self.a.previous(end.a)), after(start.b, self.b.next(start.b)));
        let misalignment = |(a, b): (ContactEdge, ContactEdge)| {
            (self.a.normal(a.edge) + self.b.normal(b.edge)).length_squared()
        };
        let is_ahead = misalignment(ahead) <= misalignment(behind);
        let (edge_a, edge_b) = select_unpredictable(is_ahead, ahead, behind);
        (edge_a, edge_b, normal.perp() * sign(is_ahead))
    }
}
