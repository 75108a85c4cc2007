//! The separating axis test for large polygons, in linear time.
//!
//! As the edge normals of one polygon rotate, the other's support point only moves forwards, as in
//! rotating calipers. So one pass over each polygon scores all edges, eight at a time. A cheap
//! upper bound skips most batches.

use core::cell::OnceCell;

use math101_core::Vec2;
use math101_core::raw::{LANES, direction_and_length};
use wide::f32x8;

use super::cores::ConvexCore;
use super::large_polygon::LargePolygon;
use super::minkowski::MinkowskiEdge;
use super::pair::Pair;
use super::sat::{EdgeBatch, Sat, SatAgainst};
use crate::math::scalar::sign;
use crate::math::simd::{Vec2x8, lanes_with};

struct LargeSat<'a, 'b> {
    pair: &'a Pair<'a, LargePolygon<'b>, LargePolygon<'b>>,
    /// Roughly from `a` to `b`.
    towards_b: Vec2,
    /// The gap of the edge that faces `towards_b`, and that edge. For shapes that are apart, it is
    /// often a separating axis, which saves the scan.
    guess: (f32, MinkowskiEdge),
    /// The widest gap and its edge. Cached, because most queries need it more than once.
    widest: OnceCell<(f32, Option<MinkowskiEdge>)>,
}

impl SatAgainst<Self> for LargePolygon<'_> {
    fn sat<'a>(pair: &'a Pair<'a, Self, Self>) -> impl Sat + 'a {
        let middle = |core: &Self| (core.point(0) + core.point(core.edge_count() / 2)) / 2.0;
        let (towards_b, _) = direction_and_length(middle(pair.b) - middle(pair.a), Vec2::X);
        let edge = if pair.a.edge_count() >= pair.b.edge_count() {
            pair.edge(false, pair.a.facing_edge(towards_b))
        } else {
            pair.edge(true, pair.b.facing_edge(-towards_b))
        };
        let guess = (pair.offset(edge.start).dot(edge.normal), edge);
        LargeSat { pair, towards_b, guess, widest: OnceCell::new() }
    }
}

impl LargeSat<'_, '_> {
    fn widest(&self) -> &(f32, Option<MinkowskiEdge>) {
        self.widest.get_or_init(|| self.best(|batch| batch.gaps))
    }
}

impl Sat for LargeSat<'_, '_> {
    type Pick = Option<MinkowskiEdge>;

    fn best(&self, score: impl Fn(&EdgeBatch) -> f32x8) -> (f32, Self::Pick) {
        let Pair { a, b, .. } = *self.pair;
        let mut search = Search { score, highest: f32::NEG_INFINITY, best: None };
        for (own, other, on_b) in [(a, b, false), (b, a, true)] {
            if own.has_edges() {
                search.scan(
                    &EdgesAgainst { own, other, on_b },
                    own.facing_edge(self.towards_b * sign(!on_b)),
                );
            }
        }
        (search.highest, search.best.map(|(on_b, index)| self.pair.edge(on_b, index)))
    }

    fn edge(&self, pick: Self::Pick) -> Option<MinkowskiEdge> {
        pick
    }

    fn any_gap_over(&self, gap: f32) -> bool {
        self.guess.0 > gap || self.widest().0 > gap
    }

    fn start_edge(&self) -> Option<MinkowskiEdge> {
        let (gap, edge) = self.guess;
        if gap > self.pair.frame.rounding_error() { Some(edge) } else { self.widest().1 }
    }
}

/// The edges of one core, tested against the vertices of the other.
struct EdgesAgainst<'a, 'b> {
    own: &'a LargePolygon<'b>,
    other: &'a LargePolygon<'b>,
    on_b: bool,
}

/// The best edge so far.
struct Search<S> {
    score: S,
    highest: f32,
    best: Option<(bool, usize)>,
}

impl<S: Fn(&EdgeBatch) -> f32x8> Search<S> {
    /// Starts at edge `guess`: an early high score lets the scan skip most edges.
    fn scan(&mut self, edges: &EdgesAgainst<'_, '_>, guess: usize) {
        let batches = edges.own.edge_count().div_ceil(LANES);
        let (mut support, mut resumes_at, mut bound) = (SupportCursor::new(edges.other), 0, None);
        // Go outwards from the guess, first one way and then the other, so that scores tend to
        // fall.
        let start = guess / LANES;
        for step in 0..batches {
            let batch = if step <= batches / 2 {
                start + step
            } else {
                start + batches + batches / 2 - step
            };
            let first = LANES * if batch < batches { batch } else { batch - batches };
            let (points, normals) = edges.own.batch(first);
            // Any vertex gives an upper bound on the gap, so skip a batch that cannot beat the
            // best.
            let may_win =
                |bound| self.scores(edges, points, normals, bound).simd_gt(self.highest).any();
            if bound.is_none_or(may_win) {
                if first != resumes_at {
                    support = SupportCursor::new(edges.other);
                }
                resumes_at = first + LANES;
                let mut supports = [0; LANES];
                for (lane, index) in supports.iter_mut().enumerate() {
                    *index = support.rotate_to(-normals.lane(lane));
                }
                let supports = edges.other.points(supports);
                self.record(edges, first, self.scores(edges, points, normals, supports));
                bound = Some(Vec2x8::splat(supports.lane(LANES / 2)));
            }
        }
    }

    #[inline(always)]
    fn scores(
        &self,
        edges: &EdgesAgainst<'_, '_>,
        points: Vec2x8,
        normals: Vec2x8,
        others: Vec2x8,
    ) -> f32x8 {
        let gaps = others.dot(normals) - points.dot(normals);
        (self.score)(&EdgeBatch { normals: normals.scaled(sign(!edges.on_b)), gaps })
    }

    fn record(&mut self, edges: &EdgesAgainst<'_, '_>, first: usize, scores: f32x8) {
        let highest = scores.fast_reduce_max();
        if highest > self.highest {
            let lane = lanes_with(scores, highest).trailing_zeros() as usize;
            let edge = (first + lane).min(edges.own.edge_count() - 1);
            (self.highest, self.best) = (highest, Some((edges.on_b, edge)));
        }
    }
}

/// Tracks a core's support point as a direction rotates counter-clockwise.
struct SupportCursor<'a, 'b> {
    core: &'a LargePolygon<'b>,
    direction: Vec2,
    index: usize,
    /// Of the edge that starts at `index`.
    normal: Vec2,
}

impl<'a, 'b> SupportCursor<'a, 'b> {
    fn new(core: &'a LargePolygon<'b>) -> Self {
        Self { core, direction: Vec2::ZERO, index: 0, normal: Vec2::ZERO }
    }

    #[inline(always)]
    fn rotate_to(&mut self, direction: Vec2) -> usize {
        // After 90° or more, the cross product cannot tell forwards from backwards, so search
        // afresh. That happens only a few times in a scan.
        if self.direction.dot(direction) <= 0.0 {
            self.move_to(self.core.support(direction));
        } else {
            for _ in 0..self.core.edge_count() {
                if self.normal.perp_dot(direction) <= 0.0 {
                    break;
                }
                self.move_to(self.core.next(self.index));
            }
        }
        self.direction = direction;
        self.index
    }

    #[inline(always)]
    fn move_to(&mut self, index: usize) {
        (self.index, self.normal) = (index, self.core.normal(index));
    }
}
