//! A bounding volume hierarchy (BVH), with four children to a node so that one SIMD test covers
//! them all.

mod box_tree;
mod build;
mod edit;
mod morton;
mod node;
mod search;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub use box_tree::{BoxTree, TreeError};
use math101_core::Aabb;
use node::Node;

/// Its leaves are *items*: small integers, each with a finite box.
#[derive(Clone, Debug)]
pub(crate) struct Bvh {
    /// The root comes first.
    nodes: Vec<Node>,
}

impl Bvh {
    /// Numbers the boxes from 0.
    pub(crate) fn new(boxes: impl Iterator<Item = Aabb>) -> Self {
        Self::of_items((0..).zip(boxes))
    }

    pub(crate) fn of_items(items: impl Iterator<Item = (u32, Aabb)>) -> Self {
        build::build(items.collect(), None)
    }
}
