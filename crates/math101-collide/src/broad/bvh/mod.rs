//! A bounding volume hierarchy (BVH), with four children to a node so that one SIMD test covers
//! them all.

mod box_tree;
mod build;
mod edit;
mod node;
mod search;
mod treelet;

use alloc::vec::Vec;

pub use box_tree::{BoxTree, TreeError};
use math101_core::Aabb;
use node::{Child, Node, Slot};

use crate::math::buffer::Buffer;

/// Its leaves are *items*: small integers, each with a finite box.
#[derive(Clone, Debug)]
pub(crate) struct Bvh {
    /// The root comes first.
    nodes: Vec<Node>,
    /// The head of a list of unused nodes, linked by their first children. 0 ends it.
    unused: u32,
}

impl Bvh {
    /// Numbers the boxes from 0.
    pub(crate) fn new(boxes: impl Iterator<Item = Aabb>) -> Self {
        Self::of_items((0..).zip(boxes))
    }

    pub(crate) fn of_items(items: impl Iterator<Item = (u32, Aabb)>) -> Self {
        Self::with_slots(items, &mut [])
    }

    /// Notes where each item is, if `slots` has a place for it.
    fn with_slots(items: impl Iterator<Item = (u32, Aabb)>, slots: &mut [Slot]) -> Self {
        let items: Vec<Child> = items.map(|(index, bounds)| Child::item(index, bounds)).collect();
        let mut bvh = Self { nodes: Vec::with_capacity(items.len() / 2 + 1), unused: 0 };
        bvh.nodes.push(Node::new(Slot::NONE));
        bvh.build(0, &items, &mut alloc::vec![0; items.len()], slots);
        bvh
    }

    /// The index of a new, empty node.
    fn allocate(&mut self, parent: Slot) -> usize {
        let index = self.unused as usize;
        if index == 0 {
            self.nodes.push_sparingly(Node::new(parent));
            return self.nodes.len() - 1;
        }
        self.unused = self.nodes[index].children[0];
        self.nodes[index] = Node::new(parent);
        index
    }

    fn free(&mut self, node: usize) {
        self.nodes[node].children[0] = core::mem::replace(&mut self.unused, node as u32);
    }

    /// Links `child` and `slot` both ways, and returns how many items the child stands for.
    #[inline]
    fn put(&mut self, slot: Slot, child: Child, slots: &mut [Slot]) -> u32 {
        self.nodes[slot.node()].put(slot.lane(), child);
        if child.is_item {
            slots.get_mut(child.index as usize).into_iter().for_each(|own| *own = slot);
            return 1;
        }
        let node = &mut self.nodes[child.index as usize];
        node.parent = slot;
        node.size
    }
}
