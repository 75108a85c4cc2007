//! From the nearest features to the points of a manifold.

use core::hint::select_unpredictable;

use math101_core::Vec2;

use super::ids::{Face, corner_id, face_ids};
use super::{ContactPoint, Manifold};
use crate::kernel::nearest::Nearest;
use crate::kernel::outline::Outline;
use crate::kernel::ring::Edge;
use crate::kernel::{Pair, max, min, sign};

impl<A: Outline, B: Outline> Pair<'_, A, B> {
    #[inline(always)]
    pub(crate) fn manifold(&self, nearest: &Nearest, margin: f32) -> Manifold {
        let Edge { start, end, normal } = nearest.edge;
        let (on_a, on_b) = self.facing_points(&nearest.edge, Vec2::ZERO);
        let point = |cores: (Vec2, Vec2), gap: f32, id: u32| {
            let (a, b) = self.on_surfaces(cores, normal);
            let position = self.frame.to_world((a + b) / 2.0);
            ContactPoint { position, depth: 0.0 - min(gap, margin), id }
        };
        let mut deepest = point((on_a, on_b), nearest.gap, corner_id(start, end));
        if !(self.a.has_edges() && self.b.has_edges()) {
            return Manifold::new(normal, deepest, None);
        }

        // Follow both faces from the deepest point, until the shorter one ends.
        let (face_a, face_b, tangent) = self.flattest_faces(&nearest.edge);
        let (run_a, run_b) = (self.a.point(face_a.far) - on_a, self.b.point(face_b.far) - on_b);
        let (reach_a, reach_b) = (run_a.dot(tangent), run_b.dot(tangent));
        let reach = min(reach_a, reach_b);
        let (end_a, end_b) = (on_a + run_a * (reach / reach_a), on_b + run_b * (reach / reach_b));
        let gap = max((end_b - end_a).dot(normal) - self.frame.radius, nearest.gap);
        let noise = self.frame.noise();
        if !((reach > noise) & (gap <= margin + noise)) {
            return Manifold::new(normal, deepest, None);
        }

        let overhang = (on_b - self.b.point(face_b.near)).dot(tangent);
        let (near_id, far_id) = face_ids((face_a, reach_a), (face_b, reach_b), overhang);
        deepest.id = near_id;
        Manifold::new(normal, deepest, Some(point((end_a, end_b), gap, far_id)))
    }

    /// The edge of each core on that side of `nearest` where they lie flatter against each other,
    /// and the direction of that side.
    #[inline(always)]
    fn flattest_faces(&self, nearest: &Edge) -> (Face, Face, Vec2) {
        let Edge { start, end, normal } = *nearest;
        let (after, before) = (Face::after, Face::before);
        // Facing outlines run in opposite directions.
        let ahead = (after(start.a, self.a.next(start.a)), before(end.b, self.b.previous(end.b)));
        let behind = (before(end.a, self.a.previous(end.a)), after(start.b, self.b.next(start.b)));
        let opening =
            |(a, b): (Face, Face)| (self.a.normal(a.edge) + self.b.normal(b.edge)).length_squared();
        let is_ahead = opening(ahead) <= opening(behind);
        let (face_a, face_b) = select_unpredictable(is_ahead, ahead, behind);
        (face_a, face_b, normal.perp() * sign(is_ahead))
    }
}
