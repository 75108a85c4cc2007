//! A tree of oriented boxes that items can leave and join, kept as a scapegoat tree is.
//!
//! Oriented boxes cannot be refitted tightly without a look at all that they hold. So an edit only
//! grows them, and a subtree is built anew once twice as many items have joined it as it began with.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;
use core::ops::Deref;

use math101_core::Vec2;

use super::{Node, Obb, ObbTree, fitted, in_axes};
use crate::math::buffer::Buffer;
use crate::math::scalar::each_bit;

/// A node's index times 4, plus a lane.
type Slot = u32;

const NONE: Slot = Slot::MAX;

#[derive(Clone, Copy)]
struct Upkeep {
    parent: Slot,
    /// How many more items may join its subtree.
    credit: u32,
}

const UNUSED: Upkeep = Upkeep { parent: NONE, credit: 0 };

#[derive(Clone)]
pub(crate) struct EditableObbTree {
    tree: ObbTree,
    /// Where each item is.
    slots: Vec<Slot>,
    /// For each node.
    upkeep: Vec<Upkeep>,
    vacant: Vec<usize>,
}

impl Deref for EditableObbTree {
    type Target = ObbTree;

    #[inline]
    fn deref(&self) -> &ObbTree {
        &self.tree
    }
}

impl EditableObbTree {
    pub(crate) fn new(boxes: impl ExactSizeIterator<Item = Obb>) -> Self {
        let (slots, tree) = (vec![NONE; boxes.len()], ObbTree::new(boxes));
        let mut own = Self { slots, upkeep: vec![UNUSED; tree.nodes.len()], tree, vacant: vec![] };
        own.adopt(0);
        own
    }

    /// The most items that it has had at once, which its memory follows.
    pub(crate) const fn peak(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn insert(&mut self, item: u32, bounds: Obb) {
        self.slots.resize_sparingly(self.slots.len().max(item as usize + 1), NONE);
        let mut index = 0;
        while let Some(credit) = self.upkeep[index].credit.checked_sub(1) {
            self.upkeep[index].credit = credit;
            let node = &mut self.tree.nodes[index];
            let grown = each_bit(node.used.into()).map(|lane| {
                let (old, new) = (node.obb(lane), node.obb(lane).enlarged(&bounds));
                (lane, new, (new.area() - old.area(), old.area()))
            });
            match grown.reduce(|a, b| if b.2 < a.2 { b } else { a }) {
                Some((lane, new, _)) if !node.is_item(lane) => {
                    node.put(lane, new, node.children[lane], false);
                    index = node.children[lane] as usize;
                }
                Some((lane, new, _)) if node.used == 0b1111 => {
                    let both = vec![(node.obb(lane), node.children[lane]), (bounds, item)];
                    let child = self.allocate();
                    self.tree.nodes[index].put(lane, new, child as u32, false);
                    self.upkeep[child].parent = (4 * index + lane) as Slot;
                    return self.build(child, both);
                }
                _ => {
                    let lane = node.used.trailing_ones() as usize;
                    node.put(lane, bounds, item, true);
                    self.slots[item as usize] = (4 * index + lane) as Slot;
                    return;
                }
            }
        }
        let mut items = vec![(bounds, item)];
        self.dismantle(index, &mut items);
        self.build(index, items);
    }

    pub(crate) fn remove(&mut self, item: u32) {
        let mut slot = mem::replace(&mut self.slots[item as usize], NONE);
        loop {
            let index = slot as usize / 4;
            let used = &mut self.tree.nodes[index].used;
            *used &= !(1 << (slot % 4));
            if *used != 0 || index == 0 {
                return;
            }
            self.vacant.push(index);
            slot = self.upkeep[index].parent;
        }
    }

    /// No item has the number `to`.
    pub(crate) fn renumber(&mut self, from: u32, to: u32) {
        self.slots.swap(from as usize, to as usize);
        let slot = self.slots[to as usize] as usize;
        self.tree.nodes[slot / 4].children[slot % 4] = to;
    }

    /// Collects the items under a node, and frees the nodes below it.
    fn dismantle(&mut self, index: usize, items: &mut Vec<(Obb, u32)>) {
        let node = self.tree.nodes[index];
        for lane in each_bit(node.used.into()) {
            if node.is_item(lane) {
                items.push((node.obb(lane), node.children[lane]));
            } else {
                self.dismantle(node.children[lane] as usize, items);
                self.vacant.push(node.children[lane] as usize);
            }
        }
    }

    /// Makes a subtree of `items`, with the node `index` as its root.
    fn build(&mut self, index: usize, items: Vec<(Obb, u32)>) {
        let mut items: Vec<_> = items.into_iter().map(|(own, item)| (own, item.into())).collect();
        let (bounds, mut built) = (fitted(&items), ObbTree { nodes: Vec::new() });
        built.build(&mut items, bounds.axis);
        let mut places = vec![index];
        places.resize_with(built.nodes.len(), || self.allocate());
        for (mut node, &place) in built.nodes.into_iter().zip(&places) {
            for lane in each_bit((node.used & !node.items).into()) {
                node.children[lane] = places[node.children[lane] as usize] as u32;
            }
            self.tree.nodes[place] = node;
        }
        self.adopt(index);
        let parent = self.upkeep[index].parent;
        if parent != NONE {
            self.tree.nodes[parent as usize / 4].put(
                parent as usize % 4,
                bounds,
                index as u32,
                false,
            );
        }
    }

    /// Links all under a node that was just built back to it. Returns how many items those are.
    fn adopt(&mut self, index: usize) -> u32 {
        let (node, mut count) = (self.tree.nodes[index], 0);
        for lane in each_bit(node.used.into()) {
            let (child, slot) = (node.children[lane] as usize, (4 * index + lane) as Slot);
            if node.is_item(lane) {
                (self.slots[child], count) = (slot, count + 1);
            } else {
                self.upkeep[child].parent = slot;
                count += self.adopt(child);
            }
        }
        self.upkeep[index].credit = 2 * count;
        count
    }

    fn allocate(&mut self) -> usize {
        self.vacant.pop().unwrap_or_else(|| {
            self.tree.nodes.push_sparingly(Node::default());
            self.upkeep.push_sparingly(UNUSED);
            self.upkeep.len() - 1
        })
    }
}

impl Obb {
    /// The box along the same axis that holds `other` too.
    fn enlarged(self, other: &Self) -> Self {
        let far = in_axes(self.axis, other.center - self.center).abs() + other.reach(self.axis);
        // Each new box is padded, so one that holds it already must stay as it is.
        if far.cmple(self.half).all() {
            return self;
        }
        Self::around([self, *other].into_iter(), self.center, self.axis)
    }
}

impl Node {
    fn obb(&self, lane: usize) -> Obb {
        let [center, axis, half] =
            [0, 2, 4].map(|row| Vec2::new(self.boxes[row][lane], self.boxes[row + 1][lane]));
        Obb { center, axis, half }
    }
}
