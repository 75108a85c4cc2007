//! The manifold, by the reference and incident edge method.
//!
//! The edge with the widest gap is the *reference* edge, and the other core is the *incident* one.
//! If the incident core's support point lies beside the reference edge, its flatter edge is clipped
//! against that. If it lies past one end, the nearest features are two vertices.

use core::hint::select_unpredictable;

use math101_core::Vec2;
use math101_core::raw::sqrt_f32;

use super::cores::FastCore;
use super::local_pair::LocalPair;
use super::sat::{ReferenceEdge, Separations, only_bit};
use crate::convex::general::feature_id::{ContactEdge, clipped_ids, feature_id};
use crate::convex::general::minkowski::{MinkowskiEdge, MinkowskiVertex};
use crate::convex::general::nearest::Nearest;
use crate::convex::manifold::{ContactPoint, Manifold};
use crate::math::scalar::{max, min, sign};

/// The incident core's support point, projected onto the reference edge.
struct Projection {
    point: usize,
    /// The distances from the start of the edge, and to its end. Negative past that end.
    behind: f32,
    ahead: f32,
}

impl<A: FastCore, B: FastCore> LocalPair<A, B> {
    /// `None` near a tie, and `Some(None)` where the shapes are more than `margin` apart.
    #[inline(always)]
    pub(crate) fn contact(
        &self,
        separations: &Separations,
        margin: f32,
    ) -> Option<Option<Manifold>> {
        if separations.any_over(self.radius() + margin + self.tie_tolerance) {
            return Some(None);
        }
        let (a, b, axis) = (&self.a, &self.b, &self.reference_edge(separations)?);
        let vertex = if axis.on_b {
            let projection = self.project_support(b, a, axis)?;
            let Some(end) = projection.passed_vertex(b, axis) else {
                return self.clip_incident_edge(b, a, true, axis, &projection, margin);
            };
            MinkowskiVertex { a: projection.point, b: end }
        } else {
            let projection = self.project_support(a, b, axis)?;
            let Some(end) = projection.passed_vertex(a, axis) else {
                return self.clip_incident_edge(a, b, false, axis, &projection, margin);
            };
            MinkowskiVertex { a: end, b: projection.point }
        };

        let offset = self.pair().offset(vertex);
        let distance = sqrt_f32(offset.length_squared());
        let gap = distance - self.radius();
        if !self.is_within(gap, margin)? {
            return Some(None);
        }
        let nearest = Nearest { gap, edge: MinkowskiEdge::at_vertex(vertex, offset / distance) };
        Some(Some(self.pair().manifold(&nearest, margin).posed(self.pose)))
    }

    /// `None` where the surfaces just touch.
    #[inline(always)]
    fn is_within(&self, gap: f32, margin: f32) -> Option<bool> {
        (gap.abs() > self.tie_tolerance).then_some(gap <= margin)
    }

    /// `None` if two vertices tie for the support point.
    #[inline(always)]
    fn project_support(
        &self,
        reference: &impl FastCore,
        incident: &impl FastCore,
        axis: &ReferenceEdge,
    ) -> Option<Projection> {
        let (start, normal) = (reference.point(axis.edge), reference.normal(axis.edge));
        let height = start.dot(normal) + (axis.gap + self.tie_tolerance);
        let point = only_bit(incident.points_below(normal, height))?;
        let (end, support) = (reference.point(reference.next(axis.edge)), incident.point(point));
        Some(Projection {
            point,
            behind: normal.perp_dot(support - start),
            ahead: normal.perp_dot(end - support),
        })
    }

    /// Clips the incident edge against the reference edge. It must give the points and ids of
    /// `general/manifold.rs`, with less arithmetic.
    #[inline(always)]
    fn clip_incident_edge(
        &self,
        reference: &impl FastCore,
        incident: &impl FastCore,
        on_b: bool,
        axis: &ReferenceEdge,
        projection: &Projection,
        margin: f32,
    ) -> Option<Option<Manifold>> {
        let (edge, frame) = (axis.edge, self.pair().frame);
        let gap = axis.gap - frame.radius;
        if !self.is_within(gap, margin)? {
            return Some(None);
        }
        let (outwards, support) = (reference.normal(edge), incident.point(projection.point));
        let radius = if on_b { frame.radius_a } else { frame.radius_b };
        let point = |support: Vec2, gap: f32, id: u32| ContactPoint {
            position: self.pose.transform_point(support - outwards * (radius + gap / 2.0)),
            depth: 0.0 - min(gap, margin),
            id,
        };
        let normal = self.pose.rotation * if on_b { -outwards } else { outwards };
        let vertex = |reference: usize| {
            if on_b {
                MinkowskiVertex { a: projection.point, b: reference }
            } else {
                MinkowskiVertex { a: reference, b: projection.point }
            }
        };
        let next = reference.next(edge);
        let mut deepest = point(support, gap, feature_id(vertex(edge), vertex(next)));
        if !incident.has_edges() {
            return Some(Some(Manifold::new(normal, deepest, None)));
        }

        // The incident edge is the one at the support point that is closer to parallel.
        let previous = incident.previous(projection.point);
        let misalignment =
            |incident_edge: usize| (outwards + incident.normal(incident_edge)).length_squared();
        let (forward, backward) = (misalignment(previous), misalignment(projection.point));
        let (before, after) = (
            ContactEdge::before(projection.point, previous),
            ContactEdge::after(projection.point, incident.next(projection.point)),
        );
        let is_forward = select_unpredictable(
            forward == backward,
            outwards.perp_dot(incident.point(previous) - support) > 0.0,
            forward < backward,
        );
        let incident_edge = select_unpredictable(is_forward, before, after);
        let run = incident.point(incident_edge.far) - support;
        let reach_incident = outwards.perp_dot(run) * sign(is_forward);
        let [reach_reference, overhang] =
            [[projection.behind, projection.ahead], [projection.ahead, projection.behind]]
                [usize::from(is_forward)];
        let (reach, rise) = (min(reach_reference, reach_incident), max(run.dot(outwards), 0.0));
        let error = frame.rounding_error();
        // No second point if it coincides with the first, or lies beyond the margin.
        if min(reach - error, (margin + error - gap) * reach_incident - rise * reach) <= 0.0 {
            return Some(Some(Manifold::new(normal, deepest, None)));
        }

        let reference_edge = select_unpredictable(
            is_forward,
            ContactEdge::after(edge, next),
            ContactEdge::before(next, edge),
        );
        let (near_id, far_id) = if on_b {
            clipped_ids(
                (incident_edge, reach_incident),
                (reference_edge, reach_reference),
                overhang,
            )
        } else {
            clipped_ids((reference_edge, reach_reference), (incident_edge, reach_incident), 0.0)
        };
        deepest.id = near_id;
        let fraction = reach / reach_incident;
        let far = point(support + run * fraction, gap + rise * fraction, far_id);
        Some(Some(Manifold::new(normal, deepest, Some(far))))
    }
}

impl Projection {
    /// The end of the reference edge that the point lies past, if any.
    #[inline(always)]
    fn passed_vertex(&self, reference: &impl FastCore, axis: &ReferenceEdge) -> Option<usize> {
        let end = select_unpredictable(self.ahead < 0.0, reference.next(axis.edge), axis.edge);
        (min(self.behind, self.ahead) < 0.0).then_some(end)
    }
}
