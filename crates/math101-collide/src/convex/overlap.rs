use math101_core::Vec2;
use math101_core::raw::{Core, CoreKind, Edges, LANES, View};

use super::dispatch::{Overlap, dispatch};
use super::fast::circles::CirclePair;
use super::fast::{bounding_circle, boxes};

/// Whether two shapes share a point. `A` and `B` are their cores' kinds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn overlaps<A: CoreKind, B: CoreKind>(a: &View<'_>, b: &View<'_>) -> bool {
    // No closures here: the compiler may not inline them.
    let early = match CirclePair::new(a, b) {
        Some(circles) => circles.overlaps(),
        None => boxes::overlap(a, b),
    };
    if let Some(answer) = early {
        return answer;
    }
    match bounding_circle::overlap(a, b) {
        Some(answer) => answer,
        None => dispatch::<_, A, B>(Overlap, a, b),
    }
}

/// Whether `point` is in `shape`, whose core is of the kind `K`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn contains<K: CoreKind>(shape: &View<'_>, point: Vec2) -> bool {
    // A point is both a box and a circle, and two of one kind are the quickest to test.
    if matches!(shape, View { core: Core::Box { .. }, pose: None, .. }) {
        overlaps::<Edges<LANES>, K>(&View::new(Core::Box { min: &point, max: &point }, 0.0), shape)
    } else {
        overlaps::<Edges<0>, K>(&View::new(Core::Point(&point), 0.0), shape)
    }
}
