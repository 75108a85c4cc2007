//! Counts crossings before an overlay stores them: n edges can cross n² / 2 times.

use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};

use math101_core::raw::{edges, sort_key};
use math101_core::{Segment, Vec2};

use super::{BooleanError, Ring};
use crate::broad::obb_tree::{Obb, ObbTree};
use crate::polygon::MAX_CROSSINGS;

/// Fails if more than [`MAX_CROSSINGS`] pairs of edges cross or touch, their joints aside.
pub(super) fn check<'a>(
    rings: impl Iterator<Item = &'a Ring> + Clone,
    lines: &[Segment],
) -> Result<(), BooleanError> {
    let count = rings.clone().map(Vec::len).sum::<usize>() + lines.len();
    if count <= (2 * MAX_CROSSINGS).isqrt() {
        return Ok(());
    }
    let key = |&(a, b): &(Vec2, Vec2)| (sort_key(a).min(sort_key(b)), sort_key(a).max(sort_key(b)));
    let mut all: Vec<(Vec2, Vec2)> = rings.flat_map(|ring| edges(ring)).collect();
    all.sort_unstable_by_key(key);
    // The overlay first merges edges that are the same, and those between two parts cancel out.
    let is_left = |same: &&[(Vec2, Vec2)]| {
        2 * same.iter().filter(|edge| edge.0 == same[0].0).count() != same.len()
    };
    let merged = all.chunk_by(|a, b| key(a) == key(b)).filter(is_left).map(|same| same[0]);
    let merged = merged.chain(lines.iter().map(|line| (line.a, line.b)));
    let boxes: Vec<Obb> = merged.filter(|(a, b)| a != b).map(|(a, b)| Obb::between(a, b)).collect();

    // Each edge meets itself and its two neighbours, and each crossing is met twice.
    let (tree, mut left) = (ObbTree::new(boxes.iter().copied()), 3 * count + 2 * MAX_CROSSINGS);
    let mut spend = |_| {
        left -= 1;
        if left == 0 { Break(()) } else { Continue(()) }
    };
    match boxes.iter().try_for_each(|own| tree.each(own, &mut spend)) {
        Continue(()) => Ok(()),
        Break(()) => Err(BooleanError::TooManyCrossings),
    }
}
