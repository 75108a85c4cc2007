//! The separating axis test (SAT), eight edges at a time.
//!
//! The candidate axes are the normals of both cores, which are also the normals of their Minkowski
//! difference. The gap along each is from the edge to the other core's support point. A query
//! passes in its own score: the gap itself for a contact, or the time of entry for a cast.

use core::hint::select_unpredictable;

use math101_core::raw::LANES;
use wide::f32x8;

use super::cores::{ConvexCore, PackedCore, SimdPolygon};
use super::minkowski::MinkowskiEdge;
use super::pair::Pair;
use crate::math::simd::{Vec2x8, lanes_with};

/// The score of an edge that is not to be picked.
pub(crate) const EXCLUDED: f32x8 = f32x8::splat(f32::NEG_INFINITY);

/// Eight edges of the Minkowski difference.
#[derive(Clone, Copy)]
pub(crate) struct EdgeBatch {
    pub(crate) normals: Vec2x8,
    /// The gap between the cores along each normal.
    pub(crate) gaps: f32x8,
}

/// The test for one pair of cores.
pub(crate) trait Sat {
    /// Identifies the best edge. Most queries never need the edge itself, which costs more.
    type Pick;

    /// The highest score, and an edge that has it. Scores must not be NaN, nor fall as a gap grows.
    fn best(&self, score: impl Fn(&EdgeBatch) -> f32x8) -> (f32, Self::Pick);

    /// `None` if there are no edges, or all scored [`EXCLUDED`].
    fn edge(&self, pick: Self::Pick) -> Option<MinkowskiEdge>;

    /// Whether the gap between the cores is more than `gap` along any edge's normal.
    fn any_gap_over(&self, gap: f32) -> bool;

    /// An edge from which a walk finds the nearest features: the one with the widest gap, or any
    /// whose gap is clearly positive. `None` if there are no edges.
    fn start_edge(&self) -> Option<MinkowskiEdge>;
}

/// A layout that can be tested against another.
pub(crate) trait SatAgainst<B>: ConvexCore + Sized {
    fn sat<'a>(pair: &'a Pair<'a, Self, B>) -> impl Sat + 'a;
}

/// The test for small cores. It projects every vertex onto every normal, which in SIMD is faster
/// than searching for each support point.
struct PackedSat<'a, A, B> {
    pair: &'a Pair<'a, A, B>,
    of_a: Option<EdgeBatch>,
    of_b: Option<EdgeBatch>,
}

impl<A: PackedCore, B: PackedCore> SatAgainst<B> for A {
    #[inline(always)]
    fn sat<'a>(pair: &'a Pair<'a, A, B>) -> impl Sat + 'a {
        let of_b = edge_batch(pair.b.as_polygon(), pair.a);
        PackedSat {
            pair,
            of_a: edge_batch(pair.a.as_polygon(), pair.b),
            of_b: of_b.map(|edges| EdgeBatch { normals: edges.normals.scaled(-1.0), ..edges }),
        }
    }
}

#[inline(always)]
fn edge_batch(own: Option<&SimdPolygon>, other: &impl PackedCore) -> Option<EdgeBatch> {
    let &SimdPolygon { points, normals, .. } = own?;
    Some(EdgeBatch { normals, gaps: other.min_along(normals) - points.dot(normals) })
}

impl<A: PackedCore, B: PackedCore> Sat for PackedSat<'_, A, B> {
    type Pick = (f32, f32x8, f32x8);

    #[inline(always)]
    fn best(&self, score: impl Fn(&EdgeBatch) -> f32x8) -> (f32, Self::Pick) {
        let of_a = self.of_a.as_ref().map_or(EXCLUDED, &score);
        let of_b = self.of_b.as_ref().map_or(EXCLUDED, &score);
        let highest = match (self.of_a, self.of_b) {
            (Some(_), Some(_)) => of_a.fast_max(of_b),
            (Some(_), None) => of_a,
            (None, _) => of_b,
        };
        let highest = highest.fast_reduce_max();
        (highest, (highest, of_a, of_b))
    }

    #[inline(always)]
    fn edge(&self, (highest, of_a, of_b): Self::Pick) -> Option<MinkowskiEdge> {
        let pair = self.pair;
        let first = |lanes: u32| lanes.trailing_zeros() as usize;
        match (pair.a.as_polygon(), pair.b.as_polygon()) {
            _ if highest == f32::NEG_INFINITY => None,
            (Some(a), Some(b)) => {
                let lane = first(lanes_with(of_a, highest) | lanes_with(of_b, highest) << LANES);
                let on_b = lane >= LANES;
                let (own, other) = select_unpredictable(on_b, (b, a), (a, b));
                Some(MinkowskiEdge::of(own, other, lane % LANES, on_b))
            }
            (Some(_), None) => Some(pair.edge(false, first(lanes_with(of_a, highest)) % LANES)),
            (None, _) => Some(pair.edge(true, first(lanes_with(of_b, highest)) % LANES)),
        }
    }

    #[inline(always)]
    fn any_gap_over(&self, gap: f32) -> bool {
        let gaps = |edges: Option<EdgeBatch>| edges.map_or(EXCLUDED, |edges| edges.gaps);
        let widest = match (self.of_a, self.of_b) {
            (Some(of_a), Some(of_b)) => of_a.gaps.fast_max(of_b.gaps),
            (of_a, of_b) => gaps(of_a.or(of_b)),
        };
        widest.simd_gt(gap).any()
    }

    #[inline(always)]
    fn start_edge(&self) -> Option<MinkowskiEdge> {
        self.edge(self.best(|edges| edges.gaps).1)
    }
}
