//! The broad phase: finds the boxes that overlap, so that the narrow phase runs on few pairs.

pub(crate) mod bvh;
pub(crate) mod obb_tree;
pub(crate) mod pairs;
