//! A tree of oriented boxes that items can leave and join.
//!
//! Oriented boxes cannot be refitted tightly without a look at all that they hold. So items only
//! ever leave the tree that was built, and new ones go into a BVH, which is made for changes.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Continue};

use math101_core::Aabb;

use super::{Obb, ObbTree};
use crate::broad::bvh::BoxTree;
use crate::math::buffer::Buffer;
use crate::math::scalar::each_bit;

/// A node's index times 4, plus a lane.
type Slot = u32;

const NONE: Slot = Slot::MAX;

#[derive(Clone)]
pub(crate) struct EditableObbTree {
    built: ObbTree,
    /// Where each item is in `built`, or [`NONE`].
    slots: Vec<Slot>,
    /// Where each node of `built` hangs.
    parents: Vec<Slot>,
    added: Option<BoxTree>,
}

impl EditableObbTree {
    pub(crate) fn new(boxes: impl ExactSizeIterator<Item = Obb>) -> Self {
        let mut slots = vec![NONE; boxes.len()];
        let built = ObbTree::new(boxes);
        let mut parents = vec![NONE; built.nodes.len()];
        for (index, node) in built.nodes.iter().enumerate() {
            for lane in each_bit(node.used.into()) {
                let list = if node.items >> lane & 1 == 0 { &mut parents } else { &mut slots };
                list[node.children[lane] as usize] = (4 * index + lane) as Slot;
            }
        }
        Self { built, slots, parents, added: None }
    }

    /// Visits the items whose boxes intersect `probe`, and maybe others.
    #[inline]
    pub(crate) fn each(
        &self,
        probe: &Obb,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.built.each(probe, visit)?;
        self.added.as_ref().map_or(Continue(()), |added| {
            added.bvh().each_in_slab(&probe.bounds(), probe.axis.perp(), probe.half.y, visit)
        })
    }

    /// The most items that it has had at once, which its memory follows.
    pub(crate) const fn peak(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn insert(&mut self, item: u32, bounds: Aabb) {
        self.slots.resize_sparingly(self.slots.len().max(item as usize + 1), NONE);
        self.added.get_or_insert_default().set_checked(item, bounds);
    }

    pub(crate) fn remove(&mut self, item: u32) {
        let mut slot = core::mem::replace(&mut self.slots[item as usize], NONE);
        while slot != NONE {
            let index = slot as usize / 4;
            let used = &mut self.built.nodes[index].used;
            *used &= !(1 << (slot % 4));
            slot = if *used == 0 { self.parents[index] } else { NONE };
        }
        self.added.as_mut().and_then(|added| added.remove(item));
    }

    /// No item has the number `to`.
    pub(crate) fn renumber(&mut self, from: u32, to: u32) {
        self.slots.swap(from as usize, to as usize);
        let slot = self.slots[to as usize];
        if slot != NONE {
            self.built.nodes[slot as usize / 4].children[slot as usize % 4] = to;
        } else if let Some(added) = &mut self.added
            && let Some(bounds) = added.remove(from)
        {
            added.set_checked(to, bounds);
        }
    }
}
