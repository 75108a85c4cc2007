//! The axes of large polygons: one lap round both outlines, eight edges at a time.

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
    /// The edge that faces that way, and its gap. For shapes that are apart, it often saves the
    /// lap.
    guess: (f32, MinkowskiEdge),
    /// Kept, because most queries ask more than once.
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

/// The edges of one core, against the points of the other.
struct EdgesAgainst<'a, 'b> {
    own: &'a LargePolygon<'b>,
    other: &'a LargePolygon<'b>,
    on_b: bool,
}

struct Search<S> {
    score: S,
    highest: f32,
    best: Option<(bool, usize)>,
}

impl<S: Fn(&EdgeBatch) -> f32x8> Search<S> {
    /// Starts round edge `guess`: a good score to beat lets the rest of the lap skip most edges.
    fn scan(&mut self, edges: &EdgesAgainst<'_, '_>, guess: usize) {
        let batches = edges.own.edge_count().div_ceil(LANES);
        let (mut support, mut resumes_at, mut bound) = (SupportCursor::new(edges.other), 0, None);
        // Outwards from there, first one way and then the other, so that scores tend to fall.
        let start = guess / LANES;
        for step in 0..batches {
            let batch = if step <= batches / 2 {
                start + step
            } else {
                start + batches + batches / 2 - step
            };
            let first = LANES * if batch < batches { batch } else { batch - batches };
            let (points, normals) = edges.own.batch(first);
            // No point is nearer than the nearest, so any of them bounds the scores.
            let may_win =
                |bound| self.scores(edges, points, normals, bound).simd_gt(self.highest).any();
            if bound.is_none_or(may_win) {
                if first != resumes_at {
                    support = SupportCursor::new(edges.other);
                }
                resumes_at = first + LANES;
                let mut nearest = [0; LANES];
                for (lane, index) in nearest.iter_mut().enumerate() {
                    *index = support.rotate_to(-normals.lane(lane));
                }
                let nearest = edges.other.points(nearest);
                self.record(edges, first, self.scores(edges, points, normals, nearest));
                bound = Some(Vec2x8::splat(nearest.lane(LANES / 2)));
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

/// Follows an outline's farthest point as a direction turns counter-clockwise.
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
        // Over a wide turn, which a lap has few of, forwards and backwards are hard to tell apart.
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
