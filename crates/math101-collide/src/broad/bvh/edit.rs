//! Changes a BVH in place, as a B-tree is changed: a node that overflows splits in two, and one
//! whose children fit into its parent merges with that.
//!
//! Each node owns a cell of the [`MortonGrid`](super::morton::MortonGrid), and holds all the items
//! whose centres are in it. So siblings never grow into each other, and nothing is ever rebuilt.

use core::{array, mem};

use math101_core::Aabb;

use super::box_tree::BoxTree;
use super::morton::{Code, Level};
use super::node::{Child, Node, Slot};
use crate::math::buffer::Buffer;

impl BoxTree {
    /// Gives the items of a tree that was just built their slots, and its nodes their cells.
    pub(super) fn adopt_nodes(&mut self) {
        for (index, node) in self.bvh.nodes.iter_mut().enumerate() {
            let codes: [Code; 4] = array::from_fn(|lane| self.grid.code(&node.child(lane).bounds));
            for lane in node.lanes() {
                if node.is_item(lane) {
                    self.slots[node.children[lane] as usize] = Slot::new(index, lane);
                    continue;
                }
                let others = node.lanes().filter(|&other| other != lane);
                let nearest = others.map(|other| codes[lane].shared_level(codes[other])).min();
                node.levels[lane] = nearest.unwrap_or(0).saturating_sub(1);
            }
        }
    }

    pub(super) fn insert_item(&mut self, index: u32, bounds: Aabb) {
        self.add(self.descend(0, self.grid.code(&bounds)), Child::item(index, bounds));
    }

    #[inline]
    pub(super) fn move_item(&mut self, slot: Slot, bounds: Aabb) {
        let (nodes, code) = (&mut self.bvh.nodes, self.grid.code(&bounds));
        let (old, mut node) = (nodes[slot.node()].child(slot.lane()), slot.node());
        let level = code.shared_level(self.grid.code(&old.bounds));
        while let above = nodes[node].parent
            && above != Slot::NONE
            && nodes[above.node()].levels[above.lane()] < level
        {
            node = above.node();
        }
        let node = self.descend(node, code);
        if node == slot.node() {
            self.bvh.nodes[node].set_bounds(slot.lane(), &bounds);
            self.refit(node);
        } else {
            self.remove_item(slot);
            self.add(node, Child::item(old.index, bounds));
        }
    }

    /// It frees no node but the slot's own.
    pub(super) fn remove_item(&mut self, slot: Slot) {
        self.bvh.nodes[slot.node()].clear(slot.lane());
        let above = self.bvh.nodes[slot.node()].parent;
        let is_merged = above != Slot::NONE && self.merge(above);
        self.refit(if is_merged { above.node() } else { slot.node() });
    }

    /// Replaces the node in `slot` by its children, if they fit.
    #[inline]
    fn merge(&mut self, slot: Slot) -> bool {
        let nodes = &mut self.bvh.nodes;
        let index = nodes[slot.node()].children[slot.lane()];
        if nodes[index as usize].len() + nodes[slot.node()].len() > 5 {
            return false;
        }
        let own = nodes[index as usize];
        nodes[slot.node()].clear(slot.lane());
        nodes[index as usize].children[0] = mem::replace(&mut self.unused, index);
        own.lanes().for_each(|lane| self.put(slot.node(), own.child(lane)));
        true
    }

    /// The deepest node from `node` down whose cell holds `code`.
    #[inline]
    fn descend(&self, mut node: usize, code: Code) -> usize {
        loop {
            let own = &self.bvh.nodes[node];
            let holds = |&lane: &usize| {
                code.is_in_cell_of(self.grid.code(&own.child(lane).bounds), own.levels[lane])
            };
            match own.node_lanes().find(holds) {
                Some(lane) => node = own.children[lane] as usize,
                None => return node,
            }
        }
    }

    fn add(&mut self, mut node: usize, mut child: Child) {
        while self.bvh.nodes[node].len() == 4 {
            let own = self.bvh.nodes[node];
            let mut five = array::from_fn(|lane| if lane < 4 { own.child(lane) } else { child });
            let (count, level) = self.split(&mut five);
            let (fewer, more) = five.split_at(count);
            child = match fewer {
                &[only] => only,
                _ => self.fill(None, fewer, level),
            };
            if own.parent == Slot::NONE {
                let rest = self.fill(None, more, level);
                self.bvh.nodes[node] = Node::new(Slot::NONE);
                self.put(node, rest);
            } else {
                let rest = self.fill(Some(node), more, level);
                node = own.parent.node();
                self.bvh.nodes[node].clear(own.parent.lane());
                self.put(node, rest);
            }
        }
        self.put(node, child);
        self.refit(node);
    }

    /// Halves the least cell that holds all five, and puts those of the emptier half first. Returns
    /// how many those are, and the level of the halves.
    fn split(&self, five: &mut [Child; 5]) -> (usize, Level) {
        let first = self.grid.code(&five[0].bounds);
        let levels = five.each_ref().map(|own| first.shared_level(self.grid.code(&own.bounds)));
        let Some(top @ 1..) = levels.into_iter().max() else { return (2, 0) };
        let are_far_fewer = levels.iter().filter(|&&level| level == top).count() <= 2;
        let mut count = 0;
        for (place, level) in levels.into_iter().enumerate() {
            if (level == top) == are_far_fewer {
                five.swap(count, place);
                count += 1;
            }
        }
        (count, top - 1)
    }

    /// Makes `children` all that is in `node`, or in a new one, which has no parent yet. Without the
    /// merges, nodes would be half empty, and searches half as slow again.
    fn fill(&mut self, node: Option<usize>, children: &[Child], level: Level) -> Child {
        let node = node.unwrap_or_else(|| self.allocate());
        self.bvh.nodes[node] = Node::new(Slot::NONE);
        children.iter().for_each(|&child| self.put(node, child));
        self.bvh.nodes[node].node_lanes().for_each(|lane| _ = self.merge(Slot::new(node, lane)));
        Child::node(node, self.bvh.nodes[node].bounds(), level)
    }

    fn allocate(&mut self) -> usize {
        let (nodes, index) = (&mut self.bvh.nodes, self.unused as usize);
        if index == 0 {
            nodes.push_sparingly(Node::new(Slot::NONE));
            return nodes.len() - 1;
        }
        self.unused = nodes[index].children[0];
        index
    }

    /// Links `child` and a free lane of `node` both ways.
    #[inline]
    fn put(&mut self, node: usize, child: Child) {
        let nodes = &mut self.bvh.nodes;
        let slot = Slot::new(node, nodes[node].free_lane());
        nodes[node].put(slot.lane(), child);
        match child.is_item {
            true => self.slots[child.index as usize] = slot,
            false => nodes[child.index as usize].parent = slot,
        }
    }

    /// Refits the ancestors of `node`, up to the first whose box does not change.
    #[inline]
    fn refit(&mut self, mut node: usize) {
        let nodes = &mut self.bvh.nodes;
        while let above = nodes[node].parent
            && above != Slot::NONE
        {
            let bounds = nodes[node].bounds();
            node = above.node();
            if nodes[node].child(above.lane()).bounds == bounds {
                return;
            }
            nodes[node].set_bounds(above.lane(), &bounds);
        }
    }
}
