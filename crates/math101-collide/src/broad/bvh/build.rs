//! Builds a BVH top-down from the Morton order of the boxes' centres (LBVH).
//!
//! A group is split at the highest bit in which its Morton codes differ. Three such splits, each of
//! the largest group, make a node's four children.

use alloc::vec::Vec;

use math101_core::raw::offset_f64;
use math101_core::{Aabb, Vec2};

use super::Bvh;
use super::morton::{MortonGrid, interleave};
use super::node::{Child, Node, Slot};

/// A Morton code in the upper 32 bits, and an index into the items in the lower.
type Key = u64;

struct Builder {
    nodes: Vec<Node>,
    items: Vec<(u32, Aabb)>,
    grid: Option<MortonGrid>,
}

/// Without a `grid`, the cells are fitted to the items. That splits them more evenly, but no item
/// can be added later.
pub(super) fn build(items: Vec<(u32, Aabb)>, grid: Option<MortonGrid>) -> Bvh {
    let mut keys: Vec<Key> = (0..items.len() as Key).collect();
    let mut builder = Builder { nodes: Vec::with_capacity(items.len() / 2 + 1), items, grid };
    builder.add_node(Slot::NONE, &mut keys);
    builder.nodes.shrink_to_fit();
    Bvh { nodes: builder.nodes }
}

impl Builder {
    /// Returns the new node's index.
    fn add_node(&mut self, parent: Slot, keys: &mut [Key]) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node::new(parent));
        let ends = self.split_in_four(keys);
        for lane in 0..4 {
            let child = match &mut keys[ends[lane]..ends[lane + 1]] {
                [] => continue,
                &mut [key] => {
                    let (index, bounds) = self.items[key as u32 as usize];
                    Child::item(index, bounds)
                }
                group => {
                    let below = self.add_node(Slot::new(node, lane), group);
                    Child::node(below, self.nodes[below].bounds(), 0)
                }
            };
            self.nodes[node].put(lane, child);
        }
        node
    }

    /// Where each of four groups of `keys` starts, and where the last one ends.
    fn split_in_four(&self, keys: &mut [Key]) -> [usize; 5] {
        let count = keys.len();
        if count <= 4 {
            return [0, 1, 2, 3, 4].map(|end| count.min(end));
        }
        let mut ends = [0, count, count, count, count];
        for groups in 1..4 {
            let size = |&group: &usize| ends[group + 1] - ends[group];
            let largest = (0..groups).max_by_key(size).unwrap_or(0);
            let middle =
                ends[largest] + self.split_in_two(&mut keys[ends[largest]..ends[largest + 1]]);
            ends.copy_within(largest + 1..4, largest + 2);
            ends[largest + 1] = middle;
        }
        ends
    }

    /// Where the highest differing bit of two or more Morton codes changes.
    fn split_in_two(&self, keys: &mut [Key]) -> usize {
        let differing = |keys: &[Key]| (keys[0] ^ keys[keys.len() - 1]) >> 32;
        if differing(keys) == 0 {
            // All codes are equal, as in a dense cluster beside one far box. Compute them anew from
            // this group alone.
            match self.grid {
                Some(grid) => self.encode_on(grid, keys),
                None => self.encode_fitted(keys),
            }
            keys.sort_unstable();
        }
        if differing(keys) == 0 {
            (0..).zip(keys.iter_mut()).for_each(|(rank, key)| set_code(key, rank));
        }
        let bit = 1 << (32 + differing(keys).ilog2());
        debug_assert!(keys[0] & bit == 0 && keys[keys.len() - 1] & bit != 0, "a half is empty");
        keys.partition_point(|key| key & bit == 0)
    }

    fn encode_fitted(&self, keys: &mut [Key]) {
        let center = |key: Key| self.items[key as u32 as usize].1.center();
        let centers = keys.iter().map(|&key| center(key));
        let (min, max) =
            centers.fold((Vec2::MAX, Vec2::MIN), |(min, max), c| (min.min(c), max.max(c)));
        let size = offset_f64(min, max);
        let scale = f64::from(u16::MAX) / size.x.max(size.y);
        for key in keys {
            let cell = (center(*key).as_dvec2() - min.as_dvec2()) * scale;
            set_code(key, interleave(cell.x as u16, cell.y as u16));
        }
    }

    /// Takes the highest 16 bits in which the columns or the rows differ.
    fn encode_on(&self, grid: MortonGrid, keys: &mut [Key]) {
        let code = |key: Key| grid.code(&self.items[key as u32 as usize].1);
        let first = code(keys[0]);
        let differences = keys.iter().flat_map(|&key| code(key).difference(first));
        let shift = differences.fold(1, |all, own| all | own).ilog2().saturating_sub(15);
        for key in keys {
            let [x, y] = code(*key).0.map(|own| (own >> shift) as u16);
            set_code(key, interleave(x, y));
        }
    }
}

fn set_code(key: &mut Key, code: u32) {
    *key = Key::from(code) << 32 | Key::from(*key as u32);
}
