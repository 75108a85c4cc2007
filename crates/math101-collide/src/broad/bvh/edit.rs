//! Changes a BVH in place. Every node but the root keeps at least two children.

use math101_core::Aabb;

use super::box_tree::BoxTree;
use super::node::{Child, Slot};
use crate::math::aabb::Bounds;

impl BoxTree {
    /// Gives an item a new box in its present slot, and enlarges its ancestors. Returns false if
    /// one would grow too much: then the item must be reinserted.
    #[inline]
    pub(super) fn try_enlarge(&mut self, slot: Slot, bounds: &Aabb) -> bool {
        let nodes = &mut self.bvh.nodes;
        let mut node = &mut nodes[slot.node()];
        node.set_bounds(slot.lane(), bounds);
        while node.parent != Slot::NONE {
            let (above, max_half_perimeter) = (node.parent, node.max_half_perimeter);
            node = &mut nodes[above.node()];
            let old = node.child(above.lane()).bounds;
            if old.contains(bounds) {
                break;
            }
            let new = old.union(bounds);
            if new.half_perimeter() > max_half_perimeter {
                return false;
            }
            node.set_bounds(above.lane(), &new);
        }
        true
    }

    /// Descends to the node that grows least. If that is full, the nearest item there moves into a
    /// new node with this one.
    pub(super) fn insert_leaf(&mut self, item: u32, bounds: Aabb) {
        let (bvh, slots, mut node) = (&mut self.bvh, &mut self.slots[..], 0);
        let nearest = loop {
            let own = &mut bvh.nodes[node];
            own.size += 1;
            match own.best_child_for(&bounds) {
                Some(lane) if !own.is_item(lane) => node = own.children[lane] as usize,
                lane => break lane.unwrap_or(0),
            }
        };
        let lane = bvh.nodes[node].free_lane().unwrap_or_else(|| {
            let (slot, sibling) = (Slot::new(node, nearest), bvh.nodes[node].child(nearest));
            node = bvh.allocate(slot);
            bvh.put(slot, Child { index: node as u32, is_item: false, ..sibling }, slots);
            bvh.put(Slot::new(node, 0), sibling, slots);
            bvh.nodes[node].size = 2;
            1
        });
        bvh.put(Slot::new(node, lane), Child::item(item, bounds), slots);
        self.refit(node);
        self.improve_above(node);
    }

    pub(super) fn remove_leaf(&mut self, slot: Slot) {
        let (bvh, mut above) = (&mut self.bvh, slot);
        while above != Slot::NONE {
            let node = &mut bvh.nodes[above.node()];
            (node.size, above) = (node.size - 1, node.parent);
        }
        let node = &mut bvh.nodes[slot.node()];
        node.clear(slot.lane());
        let (parent, first) = (node.parent, node.used.trailing_zeros() as usize);
        if parent == Slot::NONE || node.used >> first > 1 {
            return self.refit(slot.node());
        }
        let only = node.child(first);
        bvh.put(parent, only, &mut self.slots);
        bvh.free(slot.node());
        self.refit(parent.node());
    }

    /// Refits the ancestors of `node`, up to the first whose box does not change.
    fn refit(&mut self, mut node: usize) {
        let nodes = &mut self.bvh.nodes;
        while let above = nodes[node].parent
            && above != Slot::NONE
        {
            let bounds = nodes[node].refit_node();
            node = above.node();
            if nodes[node].child(above.lane()).bounds == bounds {
                return;
            }
            nodes[node].set_bounds(above.lane(), &bounds);
        }
    }
}
