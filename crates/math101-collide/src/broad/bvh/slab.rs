//! Finds the items in an oriented box.

use core::ops::ControlFlow;

use math101_core::{Aabb, Vec2};

use super::Bvh;
use super::node::Node;
use crate::math::scalar::each_bit;

impl Bvh {
    /// Visits the items whose boxes intersect `area`, and come within `half_width` of its centre along
    /// the unit vector `across`. A long, slanted probe meets few of the boxes that its bounds do.
    pub(crate) fn each_in_slab(
        &self,
        area: &Aabb,
        across: Vec2,
        half_width: f32,
        visit: &mut dyn FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let center = area.center();
        let masks = |node: &Node| {
            let [left, bottom, right, top] = node.sides();
            let [x, other_x] = [left, right].map(|side| (side - center.x) * across.x);
            let [y, other_y] = [bottom, top].map(|side| (side - center.y) * across.y);
            let (low, high) = (
                x.fast_min(other_x) + y.fast_min(other_y),
                x.fast_max(other_x) + y.fast_max(other_y),
            );
            (low.simd_le(half_width) & high.simd_ge(-half_width)).to_bitmask() as u8
                & node.intersecting(area)
        };
        self.each_passing(0, &masks, visit)
    }

    fn each_passing(
        &self,
        node: usize,
        masks: &impl Fn(&Node) -> u8,
        visit: &mut dyn FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let node = &self.nodes[node];
        each_bit(masks(node).into()).try_for_each(|lane| match node.is_item(lane) {
            true => visit(node.children[lane % 4]),
            false => self.each_passing(node.children[lane % 4] as usize, masks, visit),
        })
    }
}
