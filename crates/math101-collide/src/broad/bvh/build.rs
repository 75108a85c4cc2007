//! Builds a BVH top-down from the Morton order of the boxes' centres (LBVH).
//!
//! A group is split at the highest bit in which its Morton codes differ. Three such splits, each of
//! the largest group, make a node's four children.

use math101_core::Vec2;
use math101_core::raw::offset_f64;

use super::Bvh;
use super::node::{Child, Node, Slot};

/// A Morton code in the upper 32 bits, and an index into the items in the lower.
type Key = u64;

impl Bvh {
    /// Makes `items`, which may be subtrees, all that is under `node`. `keys` is scratch space of
    /// the same length.
    pub(super) fn build(
        &mut self,
        node: usize,
        items: &[Child],
        keys: &mut [Key],
        slots: &mut [Slot],
    ) {
        (0..).zip(keys.iter_mut()).for_each(|(index, key)| *key = index);
        self.nodes[node] = Node::new(self.nodes[node].parent);
        self.build_node(node, items, keys, slots);
    }

    fn build_node(&mut self, node: usize, items: &[Child], keys: &mut [Key], slots: &mut [Slot]) {
        let ends = split_in_four(items, keys);
        for lane in 0..4 {
            let slot = Slot::new(node, lane);
            let child = match &mut keys[ends[lane]..ends[lane + 1]] {
                [] => continue,
                &mut [key] => items[key as u32 as usize],
                group => {
                    let below = self.allocate(slot);
                    self.build_node(below, items, group, slots);
                    let bounds = self.nodes[below].refit_node();
                    Child { bounds, index: below as u32, is_item: false }
                }
            };
            self.nodes[node].size += self.put(slot, child, slots);
        }
    }
}

/// Where each of four groups of `keys` starts, and where the last one ends.
fn split_in_four(items: &[Child], keys: &mut [Key]) -> [usize; 5] {
    let count = keys.len();
    if count <= 4 {
        return [0, 1, 2, 3, 4].map(|end| count.min(end));
    }
    let mut ends = [0, count, count, count, count];
    for groups in 1..4 {
        let largest = (0..groups).max_by_key(|&group| ends[group + 1] - ends[group]).unwrap_or(0);
        let middle =
            ends[largest] + split_in_two(items, &mut keys[ends[largest]..ends[largest + 1]]);
        ends.copy_within(largest + 1..4, largest + 2);
        ends[largest + 1] = middle;
    }
    ends
}

/// Where the highest differing bit of two or more Morton codes changes.
fn split_in_two(items: &[Child], keys: &mut [Key]) -> usize {
    let differing = |keys: &[Key]| (keys[0] ^ keys[keys.len() - 1]) >> 32;
    if differing(keys) == 0 {
        // All codes are equal, as in a dense cluster beside one far box. Compute them anew from
        // this group's own bounds.
        sort_by_morton(items, keys);
    }
    let bit = 1 << (32 + differing(keys).ilog2());
    debug_assert!(keys[0] & bit == 0 && keys[keys.len() - 1] & bit != 0, "a half is empty");
    keys.partition_point(|key| key & bit == 0)
}

/// Gives `keys` Morton codes that are not all equal, and sorts them.
fn sort_by_morton(items: &[Child], keys: &mut [Key]) {
    let center = |key: Key| items[key as u32 as usize].bounds.center();
    let centers = keys.iter().map(|&key| center(key));
    let (min, max) = centers.fold((Vec2::MAX, Vec2::MIN), |(min, max), c| (min.min(c), max.max(c)));
    let size = offset_f64(min, max);
    let scale = f64::from(u16::MAX) / size.x.max(size.y);
    for (rank, key) in (0..).zip(keys.iter_mut()) {
        let cell = (center(*key).as_dvec2() - min.as_dvec2()) * scale;
        let code = if min == max { rank } else { morton_code(cell.x as u16, cell.y as u16) };
        *key = Key::from(code) << 32 | Key::from(*key as u32);
    }
    keys.sort_unstable();
}

/// Interleaves the bits of `x` and `y`.
fn morton_code(x: u16, y: u16) -> u32 {
    let mut both = u64::from(x) | u64::from(y) << 32;
    both = (both | both << 8) & 0x00ff_00ff_00ff_00ff;
    both = (both | both << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    both = (both | both << 2) & 0x3333_3333_3333_3333;
    both = (both | both << 1) & 0x5555_5555_5555_5555;
    (both | both >> 31) as u32
}
