use math101_core::raw::{CoreKind, View};

use super::dispatch::{Contact, dispatch};
use super::fast::boxes::BoxPair;
use super::fast::circles::CirclePair;
use super::fast::{bounding_circle, boxes};
use super::manifold::Manifold;

/// The manifold of two shapes that are at most `margin` apart. `A` and `B` are their cores' kinds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn contact<A: CoreKind, B: CoreKind>(
    a: &View<'_>,
    b: &View<'_>,
    margin: f32,
) -> Option<Manifold> {
    debug_assert!(margin >= 0.0);
    if let Some(circles) = CirclePair::new(a, b) {
        if let Some(answer) = circles.contact(margin) {
            return answer;
        }
    } else if bounding_circle::are_apart(a, b, margin)
        || margin == 0.0 && boxes::overlap(a, b) == Some(false)
    {
        return None;
    } else if let Some(boxes) = BoxPair::new(a, b)
        && let Some(answer) = boxes.contact(margin)
    {
        return answer;
    }
    dispatch::<_, A, B>(Contact { margin }, a, b)
}
