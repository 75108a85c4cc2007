//! Changes a BVH in place. A full node splits in two, as in an R-tree, which keeps the tree
//! shallow.

use math101_core::Aabb;

use super::box_tree::BoxTree;
use super::node::{Child, Node, Slot};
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

    /// Descends to the node that grows least, and splits full nodes on the way back up.
    pub(super) fn insert_leaf(&mut self, item: u32, bounds: Aabb) {
        let mut node = 0;
        while let Some(lane) = self.bvh.nodes[node].best_child_for(&bounds)
            && !self.bvh.nodes[node].is_item(lane)
        {
            node = self.bvh.nodes[node].children[lane] as usize;
        }
        let mut child = Child { bounds, index: item, is_item: true };
        loop {
            if let Some(lane) = self.bvh.nodes[node].free_lane() {
                self.put(Slot::new(node, lane), child);
                return self.refit(node);
            }
            let full = self.bvh.nodes[node];
            let mut five = [full.child(0), full.child(1), full.child(2), full.child(3), child];
            let cut = sort_for_split(&mut five);
            child = self.fill(self.bvh.nodes.len(), &five[cut..]);
            if full.parent == Slot::NONE {
                let other = self.fill(self.bvh.nodes.len(), &five[..cut]);
                self.fill(0, &[other, child]);
                return;
            }
            let rest = self.fill(node, &five[..cut]);
            self.put(full.parent, rest);
            node = full.parent.node();
        }
    }

    /// A node that becomes empty is unlinked, and freed at the next rebuild.
    pub(super) fn remove_leaf(&mut self, mut slot: Slot) {
        loop {
            let node = &mut self.bvh.nodes[slot.node()];
            node.clear(slot.lane());
            if node.used != 0 || node.parent == Slot::NONE {
                return self.refit(slot.node());
            }
            slot = node.parent;
        }
    }

    /// Makes `node`, which may be one past the last, hold just these children.
    fn fill(&mut self, node: usize, children: &[Child]) -> Child {
        match self.bvh.nodes.get_mut(node) {
            Some(old) => *old = Node::new(Slot::NONE),
            None => self.bvh.nodes.push(Node::new(Slot::NONE)),
        }
        (0..).zip(children).for_each(|(lane, &child)| self.put(Slot::new(node, lane), child));
        Child { bounds: self.bvh.nodes[node].refit_node(), index: node as u32, is_item: false }
    }

    fn put(&mut self, slot: Slot, child: Child) {
        self.bvh.nodes[slot.node()].put(slot.lane(), child);
        if child.is_item {
            self.slots[child.index as usize] = slot;
        } else {
            self.bvh.nodes[child.index as usize].parent = slot;
        }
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

/// Sorts five children along their longer axis, and returns how many go in the first node.
fn sort_for_split(five: &mut [Child; 5]) -> usize {
    let union_of = |children: &[Child]| {
        children.iter().fold(children[0].bounds, |all, child| all.union(&child.bounds))
    };
    let size = union_of(five).size();
    let axis = usize::from(size.y > size.x);
    five.sort_by(|a, b| a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis]));
    let cost = |cut: usize| {
        union_of(&five[..cut]).half_perimeter() + union_of(&five[cut..]).half_perimeter()
    };
    if cost(2) < cost(3) { 2 } else { 3 }
}
