//! Scores every edge of the ring, eight at a time: the separating axis test and its swept form.

use math101_core::raw::LANES;
use wide::f32x8;

use super::Pair;
use super::lanes::{Vec2x8, lanes_with};
use super::outline::{Lanes, Listed, Outline, Packed};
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

    /// The highest score, and the first edge that has it. Scores must not be NaN.
    fn best(&self, score: impl Fn(&Faces) -> f32x8) -> (f32, Self::Pick);

    /// `None` if there are no edges, or all scored [`NEVER`].
    fn edge(&self, pick: Self::Pick) -> Option<Edge>;

    /// The widest gap between the cores along any edge's normal, and that edge.
    #[inline(always)]
    fn widest(&self) -> (f32, Self::Pick) {
        self.best(|faces| faces.gaps)
    }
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
            of_b: of_b.map(|faces| Faces { normals: faces.normals.negated(), ..faces }),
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
        let highest = of_a.fast_max(of_b).fast_reduce_max();
        (highest, (highest, of_a, of_b))
    }

    #[inline(always)]
    fn edge(&self, (highest, of_a, of_b): Self::Pick) -> Option<Edge> {
        let pair = self.pair;
        let found = lanes_with(of_a, highest) | lanes_with(of_b, highest) << LANES;
        let lane = found.trailing_zeros() as usize;
        let on_b = !pair.a.has_edges() || pair.b.has_edges() && lane >= LANES;
        if highest > f32::NEG_INFINITY { Some(pair.edge(on_b, lane % LANES)) } else { None }
    }
}

/// One lap of the ring for each search, in time proportional to the number of edges.
struct Lap<'a, 'b>(&'a Pair<'a, Listed<'b>, Listed<'b>>);

impl Against<Self> for Listed<'_> {
    fn axes<'a>(pair: &'a Pair<'a, Self, Self>) -> impl Axes + 'a {
        Lap(pair)
    }
}

impl Axes for Lap<'_, '_> {
    type Pick = Option<Edge>;

    fn best(&self, score: impl Fn(&Faces) -> f32x8) -> (f32, Self::Pick) {
        let pair = self.0;
        let mut edge = pair.edge(!pair.a.has_edges(), 0);
        let (mut highest, mut best) = (f32::NEG_INFINITY, None);
        // The last batch runs into a second lap, which does no harm.
        for _ in 0..pair.edge_count().div_ceil(LANES) {
            let batch: [Edge; LANES] = core::array::from_fn(|_| {
                edge = pair.neighbor(&edge, true);
                edge
            });
            let scores = score(&Faces {
                normals: Vec2x8::new(batch.map(|e| e.normal.x), batch.map(|e| e.normal.y)),
                gaps: f32x8::from_array(batch.map(|e| pair.offset(e.start).dot(e.normal))),
            });
            let high = scores.fast_reduce_max();
            if high > highest {
                let lane = lanes_with(scores, high).trailing_zeros() as usize;
                (highest, best) = (high, Some(batch[lane % LANES]));
            }
        }
        (highest, best)
    }

    fn edge(&self, pick: Self::Pick) -> Option<Edge> {
        pick
    }
}
