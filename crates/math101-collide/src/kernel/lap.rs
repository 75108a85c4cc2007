//! The axes of large polygons: one lap round both outlines, eight edges at a time.

use core::cell::OnceCell;

use math101_core::Vec2;
use math101_core::raw::{LANES, direction_and_length};
use wide::f32x8;

use super::axes::{Against, Axes, Faces};
use super::lanes::{Vec2x8, lanes_with};
use super::listed::Listed;
use super::outline::Outline;
use super::ring::Edge;
use super::{Pair, sign};

struct Lap<'a, 'b> {
    pair: &'a Pair<'a, Listed<'b>, Listed<'b>>,
    /// Roughly from `a` to `b`.
    towards_b: Vec2,
    /// The edge that faces that way, and its gap. For shapes that are apart, it often saves the
    /// lap.
    likely: (f32, Edge),
    /// Kept, because most queries ask more than once.
    widest: OnceCell<(f32, Option<Edge>)>,
}

impl Against<Self> for Listed<'_> {
    fn axes<'a>(pair: &'a Pair<'a, Self, Self>) -> impl Axes + 'a {
        let middle = |core: &Self| (core.point(0) + core.point(core.edge_count() / 2)) / 2.0;
        let (towards_b, _) = direction_and_length(middle(pair.b) - middle(pair.a), Vec2::X);
        let edge = if pair.a.edge_count() >= pair.b.edge_count() {
            pair.edge(false, pair.a.facing(towards_b))
        } else {
            pair.edge(true, pair.b.facing(-towards_b))
        };
        let likely = (pair.offset(edge.start).dot(edge.normal), edge);
        Lap { pair, towards_b, likely, widest: OnceCell::new() }
    }
}

impl Lap<'_, '_> {
    fn widest(&self) -> &(f32, Option<Edge>) {
        self.widest.get_or_init(|| self.best(|faces| faces.gaps))
    }
}

impl Axes for Lap<'_, '_> {
    type Pick = Option<Edge>;

    fn best(&self, score: impl Fn(&Faces) -> f32x8) -> (f32, Self::Pick) {
        let Pair { a, b, .. } = *self.pair;
        let mut search = Search { score, highest: f32::NEG_INFINITY, best: None };
        for (own, other, on_b) in [(a, b, false), (b, a, true)] {
            if own.has_edges() {
                search.lap(&Side { own, other, on_b }, own.facing(self.towards_b * sign(!on_b)));
            }
        }
        (search.highest, search.best.map(|(on_b, index)| self.pair.edge(on_b, index)))
    }

    fn edge(&self, pick: Self::Pick) -> Option<Edge> {
        pick
    }

    fn any_gap_over(&self, gap: f32) -> bool {
        self.likely.0 > gap || self.widest().0 > gap
    }

    fn trailhead(&self) -> Option<Edge> {
        let (gap, edge) = self.likely;
        if gap > self.pair.frame.noise() { Some(edge) } else { self.widest().1 }
    }
}

/// The edges of one core, against the points of the other.
struct Side<'a, 'b> {
    own: &'a Listed<'b>,
    other: &'a Listed<'b>,
    on_b: bool,
}

struct Search<S> {
    score: S,
    highest: f32,
    best: Option<(bool, usize)>,
}

impl<S: Fn(&Faces) -> f32x8> Search<S> {
    /// Starts round edge `likely`: a good score to beat lets the rest of the lap skip most edges.
    fn lap(&mut self, side: &Side<'_, '_>, likely: usize) {
        let batches = side.own.edge_count().div_ceil(LANES);
        let (mut support, mut resumes_at, mut bound) = (Support::new(side.other), 0, None);
        // Outwards from there, first one way and then the other, so that scores tend to fall.
        let start = likely / LANES;
        for step in 0..batches {
            let batch = if step <= batches / 2 {
                start + step
            } else {
                start + batches + batches / 2 - step
            };
            let first = LANES * if batch < batches { batch } else { batch - batches };
            let (points, normals) = side.own.batch(first);
            // No point is nearer than the nearest, so any of them bounds the scores.
            let may_win =
                |bound| self.scores(side, points, normals, bound).simd_gt(self.highest).any();
            if bound.is_none_or(may_win) {
                if first != resumes_at {
                    support = Support::new(side.other);
                }
                resumes_at = first + LANES;
                let mut nearest = [0; LANES];
                for (lane, index) in nearest.iter_mut().enumerate() {
                    *index = support.turn_to(-normals.lane(lane));
                }
                let nearest = side.other.points(nearest);
                self.record(side, first, self.scores(side, points, normals, nearest));
                bound = Some(Vec2x8::splat(nearest.lane(LANES / 2)));
            }
        }
    }

    #[inline(always)]
    fn scores(
        &self,
        side: &Side<'_, '_>,
        points: Vec2x8,
        normals: Vec2x8,
        others: Vec2x8,
    ) -> f32x8 {
        let gaps = others.dot(normals) - points.dot(normals);
        (self.score)(&Faces { normals: normals.scaled(sign(!side.on_b)), gaps })
    }

    fn record(&mut self, side: &Side<'_, '_>, first: usize, scores: f32x8) {
        let highest = scores.fast_reduce_max();
        if highest > self.highest {
            let lane = lanes_with(scores, highest).trailing_zeros() as usize;
            let edge = (first + lane).min(side.own.edge_count() - 1);
            (self.highest, self.best) = (highest, Some((side.on_b, edge)));
        }
    }
}

/// Follows an outline's farthest point as a direction turns counter-clockwise.
struct Support<'a, 'b> {
    outline: &'a Listed<'b>,
    direction: Vec2,
    index: usize,
    /// Of the edge that starts at `index`.
    normal: Vec2,
}

impl<'a, 'b> Support<'a, 'b> {
    fn new(outline: &'a Listed<'b>) -> Self {
        Self { outline, direction: Vec2::ZERO, index: 0, normal: Vec2::ZERO }
    }

    #[inline(always)]
    fn turn_to(&mut self, direction: Vec2) -> usize {
        // Over a wide turn, which a lap has few of, forwards and backwards are hard to tell apart.
        if self.direction.dot(direction) <= 0.0 {
            self.move_to(self.outline.support(direction));
        } else {
            for _ in 0..self.outline.edge_count() {
                if self.normal.perp_dot(direction) <= 0.0 {
                    break;
                }
                self.move_to(self.outline.next(self.index));
            }
        }
        self.direction = direction;
        self.index
    }

    #[inline(always)]
    fn move_to(&mut self, index: usize) {
        (self.index, self.normal) = (index, self.outline.normal(index));
    }
}
