//! Keeps boxes whose layers never meet from being paired, as a thousand shots in one spot would be.

use alloc::vec::Vec;

use math101_core::Aabb;

use super::Chunks;
use super::segment_tree::SegmentTree;
use crate::math::scalar::each_bit;

/// A group is searched by itself if it is at least one in this many of the boxes. That bounds the
/// number of searches.
const MAX_GROUPS: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layers {
    pub(crate) member_bits: u32,
    pub(crate) mask_bits: u32,
}

impl Layers {
    pub(crate) const ALL: Self = Self { member_bits: u32::MAX, mask_bits: u32::MAX };

    /// Whether each one's mask includes a layer of the other.
    #[inline(always)]
    pub(crate) const fn meets(self, other: Self) -> bool {
        (self.mask_bits & other.member_bits != 0) & (other.mask_bits & self.member_bits != 0)
    }
}

/// Finds the pairs among `indices`, but for most of those whose layers do not meet.
pub(super) fn pairs(
    tree: &mut SegmentTree,
    boxes: &[Aabb],
    indices: &mut Vec<u32>,
    layers: &dyn Fn(u32) -> Layers,
    found: &mut Chunks<'_>,
) {
    let is_self_meeting = |index: &u32| layers(*index).meets(layers(*index));
    if indices.iter().all(is_self_meeting) {
        return tree.within(boxes, indices, found);
    }
    keep_those_that_meet_any(indices, layers);
    indices.sort_unstable_by_key(|&index| layers(index));
    let (least, mut start) = (indices.len() / MAX_GROUPS + 2, 0);
    while let Some(first) = indices.get(start) {
        let own = layers(*first);
        let end = start + indices[start..].partition_point(|&other| layers(other) == own);
        if end - start < least || is_self_meeting(first) {
            start = end;
            continue;
        }
        let met = indices.iter().copied().filter(|&other| layers(other).meets(own));
        tree.between(boxes, &indices[start..end], met, found);
        indices.drain(start..end);
    }
    tree.within(boxes, indices, found);
}

fn keep_those_that_meet_any(indices: &mut Vec<u32>, layers: &dyn Fn(u32) -> Layers) {
    // For each layer, the layers that its members meet.
    let mut met_by = [0; 32];
    for own in indices.iter().map(|&index| layers(index)) {
        each_bit(own.member_bits).for_each(|layer| met_by[layer] |= own.mask_bits);
    }
    indices.retain(|&index| {
        let own = layers(index);
        each_bit(own.mask_bits).any(|layer| met_by[layer] & own.member_bits != 0)
    });
}
