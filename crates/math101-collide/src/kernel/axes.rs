//! Scores every edge of the ring, eight at a time: the separating axis test and its swept form.

use core::hint::select_unpredictable;

use math101_core::raw::LANES;
use wide::f32x8;

use super::Pair;
use super::lanes::{Vec2x8, lanes_with};
use super::outline::{Lanes, Outline, Packed};
use super::ring::Edge;

/// The score of an edge that is not to be picked.
pub(crate) const NEVER: f32x8 = f32x8::splat(f32::NEG_INFINITY);

/// Eight edges of the ring.
#[derive(Clone, Copy)]
pub(crate) struct Faces {
    pub(crate) normals: Vec2x8,
    /// The gap between the cores along each normal.
    pub(crate) gaps: f32x8,
}

/// All edges of a ring.
pub(crate) trait Axes {
    /// Enough to find an edge by, for the queries that turn out to need it.
    type Pick;

    /// The highest score, and an edge that has it. Scores must not be NaN, nor fall as a gap grows.
    fn best(&self, score: impl Fn(&Faces) -> f32x8) -> (f32, Self::Pick);

    /// `None` if there are no edges, or all scored [`NEVER`].
    fn edge(&self, pick: Self::Pick) -> Option<Edge>;

    /// Whether the gap between the cores is more than `gap` along any edge's normal.
    fn any_gap_over(&self, gap: f32) -> bool;

    /// An edge from which a walk finds the nearest features: the one with the widest gap, or any
    /// with a gap that is plainly positive. `None` if there are no edges.
    fn trailhead(&self) -> Option<Edge>;
}

/// A layout that can be tested against another.
pub(crate) trait Against<B>: Outline + Sized {
    fn axes<'a>(pair: &'a Pair<'a, Self, B>) -> impl Axes + 'a;
}

/// Every point against every edge, which is faster than finding the right point for each.
struct AllAtOnce<'a, A, B> {
    pair: &'a Pair<'a, A, B>,
    of_a: Option<Faces>,
    of_b: Option<Faces>,
}

impl<A: Packed, B: Packed> Against<B> for A {
    #[inline(always)]
    fn axes<'a>(pair: &'a Pair<'a, A, B>) -> impl Axes + 'a {
        let of_b = faces(pair.b.lanes(), pair.a);
        AllAtOnce {
            pair,
            of_a: faces(pair.a.lanes(), pair.b),
            of_b: of_b.map(|faces| Faces { normals: faces.normals.scaled(-1.0), ..faces }),
        }
    }
}

#[inline(always)]
fn faces(own: Option<&Lanes>, other: &impl Packed) -> Option<Faces> {
    let &Lanes { points, normals, .. } = own?;
    Some(Faces { normals, gaps: other.lowest(normals) - points.dot(normals) })
}

impl<A: Packed, B: Packed> Axes for AllAtOnce<'_, A, B> {
    type Pick = (f32, f32x8, f32x8);

    #[inline(always)]
    fn best(&self, score: impl Fn(&Faces) -> f32x8) -> (f32, Self::Pick) {
        let of_a = self.of_a.as_ref().map_or(NEVER, &score);
        let of_b = self.of_b.as_ref().map_or(NEVER, &score);
        let highest = match (self.of_a, self.of_b) {
            (Some(_), Some(_)) => of_a.fast_max(of_b),
            (Some(_), None) => of_a,
            (None, _) => of_b,
        };
        let highest = highest.fast_reduce_max();
        (highest, (highest, of_a, of_b))
    }

    #[inline(always)]
    fn edge(&self, (highest, of_a, of_b): Self::Pick) -> Option<Edge> {
        let pair = self.pair;
        let first = |lanes: u32| lanes.trailing_zeros() as usize;
        match (pair.a.lanes(), pair.b.lanes()) {
            _ if highest == f32::NEG_INFINITY => None,
            (Some(a), Some(b)) => {
                let lane = first(lanes_with(of_a, highest) | lanes_with(of_b, highest) << LANES);
                let on_b = lane >= LANES;
                let (own, other) = select_unpredictable(on_b, (b, a), (a, b));
                Some(Edge::of(own, other, lane % LANES, on_b))
            }
            (Some(_), None) => Some(pair.edge(false, first(lanes_with(of_a, highest)) % LANES)),
            (None, _) => Some(pair.edge(true, first(lanes_with(of_b, highest)) % LANES)),
        }
    }

    #[inline(always)]
    fn any_gap_over(&self, gap: f32) -> bool {
        let gaps = |faces: Option<Faces>| faces.map_or(NEVER, |faces| faces.gaps);
        let widest = match (self.of_a, self.of_b) {
            (Some(of_a), Some(of_b)) => of_a.gaps.fast_max(of_b.gaps),
            (of_a, of_b) => gaps(of_a.or(of_b)),
        };
        widest.simd_gt(gap).any()
    }

    #[inline(always)]
    fn trailhead(&self) -> Option<Edge> {
        self.edge(self.best(|faces| faces.gaps).1)
    }
}
