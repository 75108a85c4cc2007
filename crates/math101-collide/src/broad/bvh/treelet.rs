//! Keeps an edited BVH good by rebuilding *treelets*: a node and the top of what is under it, with
//! the subtrees below left whole. A treelet's size is bounded, so no call ever stalls.

use math101_core::{Aabb, Vec2};

use super::box_tree::BoxTree;
use super::node::{Child, Slot};

/// The most items and subtrees that a treelet ends in.
const LEAVES: usize = 64;

/// One insertion in this many rebuilds a treelet.
const PERIOD: u32 = 16;

impl BoxTree {
    /// Counts an insertion under `node`, and now and then rebuilds a treelet above it.
    ///
    /// A node with twice the items gets its turn half as often, but lies above twice as many
    /// insertions. So each is rebuilt once a like share of its items is new.
    pub(super) fn improve_above(&mut self, mut node: usize) {
        self.insertions = self.insertions.wrapping_add(1);
        if !self.insertions.is_multiple_of(PERIOD) {
            return;
        }
        let least = (LEAVES as u64 / 2) << (self.insertions / PERIOD).trailing_zeros();
        while let own = &self.bvh.nodes[node]
            && u64::from(own.size) < least
            && own.parent != Slot::NONE
        {
            node = own.parent.node();
        }
        self.rebuild_treelet(node);
    }

    fn rebuild_treelet(&mut self, root: usize) {
        let bvh = &mut self.bvh;
        let mut leaves = [Child::item(0, Aabb::from_ordered(Vec2::ZERO, Vec2::ZERO)); LEAVES];
        // How many items each leaf holds, or 0 for an item.
        let (mut sizes, mut count, mut node) = ([0; LEAVES], 0, root);
        loop {
            let own = &bvh.nodes[node];
            for child in own.lanes().map(|lane| own.child(lane)) {
                leaves[count] = child;
                sizes[count] = if child.is_item { 0 } else { bvh.nodes[child.index as usize].size };
                count += 1;
            }
            if node != root {
                bvh.free(node);
            }
            let most = sizes[..count].iter().copied().max().unwrap_or(0);
            if most == 0 || count + 3 > LEAVES {
                break;
            }
            let largest = sizes.iter().position(|&size| size == most).unwrap_or(0);
            node = leaves[largest].index as usize;
            count -= 1;
            (leaves[largest], sizes[largest]) = (leaves[count], sizes[count]);
        }
        let max_half_perimeter = bvh.nodes[root].max_half_perimeter;
        bvh.build(root, &leaves[..count], &mut [0; LEAVES][..count], &mut self.slots);
        bvh.nodes[root].max_half_perimeter = max_half_perimeter;
    }
}
