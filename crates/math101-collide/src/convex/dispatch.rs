//! Picks the code for an overlap or a contact: the fast path for the two cores' layouts, and the
//! general path where that gives up.
//!
//! Where both shape types are known when compiling, the fast path is inlined into the caller.
//! Otherwise the layouts are chosen at run time, among copies that are compiled in this crate.

use math101_core::raw::{Core, CoreKind, View};

use super::fast::cores::{FastCore, SegmentCore};
use super::fast::local_pair::LocalPair;
use super::general;
use super::general::cores::{PointCore, SimdPolygon};
use super::general::large_polygon::is_large;
use super::manifold::Manifold;

/// A query about two shapes at rest.
pub(super) trait PairQuery: Copy {
    type Answer;

    /// Whether two parallel edges are a tie that [`Self::try_fast`] would give up on.
    const FAILS_ON_PARALLEL_EDGES: bool;

    /// `None` near a tie.
    fn try_fast<A: FastCore, B: FastCore>(self, pair: &LocalPair<A, B>) -> Option<Self::Answer>;

    fn general(self, a: &View<'_>, b: &View<'_>) -> Self::Answer;

    /// Calls [`dispatch_dynamic`] without being inlined, so that it is compiled once, in this
    /// crate.
    fn out_of_line(self, a: &View<'_>, b: &View<'_>) -> Self::Answer;
}

#[derive(Clone, Copy)]
pub(super) struct Overlap;

impl PairQuery for Overlap {
    type Answer = bool;

    const FAILS_ON_PARALLEL_EDGES: bool = false;

    #[inline(always)]
    fn try_fast<A: FastCore, B: FastCore>(self, pair: &LocalPair<A, B>) -> Option<bool> {
        pair.overlaps()
    }

    #[inline(never)]
    fn general(self, a: &View<'_>, b: &View<'_>) -> bool {
        general::overlaps(a, b)
    }

    #[inline(never)]
    fn out_of_line(self, a: &View<'_>, b: &View<'_>) -> bool {
        dispatch_dynamic(self, a, b)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) margin: f32,
}

impl PairQuery for Contact {
    type Answer = Option<Manifold>;

    const FAILS_ON_PARALLEL_EDGES: bool = true;

    #[inline(always)]
    fn try_fast<A: FastCore, B: FastCore>(self, pair: &LocalPair<A, B>) -> Option<Self::Answer> {
        pair.contact(&pair.separations(), self.margin)
    }

    #[inline(never)]
    fn general(self, a: &View<'_>, b: &View<'_>) -> Option<Manifold> {
        general::contact(a, b, self.margin)
    }

    #[inline(never)]
    fn out_of_line(self, a: &View<'_>, b: &View<'_>) -> Option<Manifold> {
        dispatch_dynamic(self, a, b)
    }
}

/// Whether to compile a query for the caller's own types. Unoptimized, that would be far slower
/// than calling this crate's copy, which a profile override can optimize. `tests/typed.rs` holds
/// the two to the same bits.
pub(super) const fn is_inlined<K: CoreKind>() -> bool {
    K::EDGES.is_some() && !cfg!(debug_assertions)
}

/// Calls `$then!(A, B)` for each pairing of layouts but two circles.
macro_rules! each_pairing {
    ($then:ident) => {
        $then!(PointCore, SegmentCore);
        $then!(PointCore, SimdPolygon);
        $then!(SegmentCore, PointCore);
        $then!(SegmentCore, SegmentCore);
        $then!(SegmentCore, SimdPolygon);
        $then!(SimdPolygon, PointCore);
        $then!(SimdPolygon, SegmentCore);
        $then!(SimdPolygon, SimdPolygon);
    };
}

/// Answers `query` for two views whose cores are of the kinds `A` and `B`.
#[inline(always)]
pub(super) fn dispatch<Q: PairQuery, A: CoreKind, B: CoreKind>(
    query: Q,
    a: &View<'_>,
    b: &View<'_>,
) -> Q::Answer {
    const fn has_layout<K: CoreKind, L: FastCore>() -> bool {
        is_inlined::<K>() && matches!(K::EDGES, Some(edges) if edges == L::MAX_EDGES)
    }
    debug_assert!(is_of_kind(a, A::EDGES) && is_of_kind(b, B::EDGES), "a type names a wrong kind");
    macro_rules! inlined {
        ($a:ty, $b:ty) => {
            if const { has_layout::<A, $a>() && has_layout::<B, $b>() } {
                return fast_or_general::<Q, $a, $b>(query, a, b);
            }
        };
    }
    each_pairing!(inlined);
    // Passing copies lets the caller's early exits keep the views in registers.
    query.out_of_line(&{ *a }, &{ *b })
}

#[inline(always)]
fn dispatch_dynamic<Q: PairQuery>(query: Q, a: &View<'_>, b: &View<'_>) -> Q::Answer {
    #[inline(never)]
    fn call<Q: PairQuery, A: FastCore, B: FastCore>(
        query: Q,
        a: &View<'_>,
        b: &View<'_>,
    ) -> Q::Answer {
        fast_or_general::<Q, A, B>(query, a, b)
    }
    macro_rules! called {
        ($a:ty, $b:ty) => {
            if max_edges(a) == <$a>::MAX_EDGES && max_edges(b) == <$b>::MAX_EDGES {
                return call::<Q, $a, $b>(query, a, b);
            }
        };
    }
    each_pairing!(called);
    query.general(a, b)
}

/// The `MAX_EDGES` of the layout for this view's core.
#[inline(always)]
const fn max_edges(view: &View<'_>) -> usize {
    match view.core {
        Core::Point(_) => PointCore::MAX_EDGES,
        Core::Segment(..) => SegmentCore::MAX_EDGES,
        _ => SimdPolygon::MAX_EDGES,
    }
}

#[inline]
fn is_of_kind(view: &View<'_>, edges: Option<usize>) -> bool {
    edges.is_none_or(|edges| edges == max_edges(view))
}

#[inline(always)]
fn fast_or_general<Q: PairQuery, A: FastCore, B: FastCore>(
    query: Q,
    a: &View<'_>,
    b: &View<'_>,
) -> Q::Answer {
    // Shapes that are not rotated are mostly boxes and floors, whose edges are parallel.
    let is_rotated = |view: &View<'_>| view.pose.is_some_and(|p| p.rotation.direction().y != 0.0);
    let may_tie = Q::FAILS_ON_PARALLEL_EDGES && A::MAX_EDGES > 0 && B::MAX_EDGES > 0;
    if !(is_large(&a.core) || is_large(&b.core))
        && (!may_tie || is_rotated(a) || is_rotated(b))
        && let pair = &LocalPair::<A, B>::new(a, b)
        && pair.is_in_range()
        && let Some(answer) = query.try_fast(pair)
    {
        return answer;
    }
    query.general(&{ *a }, &{ *b })
}
