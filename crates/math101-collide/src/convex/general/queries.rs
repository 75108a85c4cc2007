//! The queries on two shapes at rest. Each looks for the nearest features only if the separating
//! axis test leaves the answer open.

use math101_core::Vec2;

use super::cores::ConvexCore;
use super::pair::Pair;
use super::sat::SatAgainst;
use crate::convex::manifold::Manifold;
use crate::convex::separation::Separation;

impl<A: SatAgainst<B>, B: ConvexCore> Pair<'_, A, B> {
    #[inline(always)]
    pub(super) fn overlaps(&self) -> bool {
        let sat = A::sat(self);
        let (apart, overlapping) =
            (self.is_surely_apart(&sat, 0.0), self.is_surely_overlapping(&sat));
        // One branch that is easy to predict, not two that aren't.
        if apart == overlapping { self.nearest(&sat).gap <= 0.0 } else { overlapping }
    }

    #[inline(always)]
    pub(super) fn contact(&self, margin: f32) -> Option<Manifold> {
        let sat = A::sat(self);
        if self.is_surely_apart(&sat, margin) {
            return None;
        }
        let nearest = self.nearest(&sat);
        if nearest.gap > margin && !self.is_surely_overlapping(&sat) {
            return None;
        }
        Some(self.manifold(&nearest, margin))
    }

    #[inline(always)]
    pub(super) fn separation(&self) -> Separation {
        let nearest = self.nearest(&A::sat(self));
        let normal = nearest.edge.normal;
        let (on_a, on_b) = self.on_surfaces(self.witness_points(&nearest.edge, Vec2::ZERO), normal);
        Separation {
            distance: nearest.gap,
            // Adding zero turns -0 into 0, which prints better.
            normal: normal + 0.0,
            point_a: self.frame.to_world(on_a),
            point_b: self.frame.to_world(on_b),
            part: 0,
        }
    }
}
