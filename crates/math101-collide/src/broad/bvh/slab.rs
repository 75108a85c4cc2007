//! Finds the items in an oriented box.

use core::ops::ControlFlow::{self, Continue};

use math101_core::{Aabb, Vec2};

use super::Bvh;
use super::node::Node;

impl Bvh {
    /// Visits the items whose boxes intersect `area`, and come within `half_width` of its centre along
    /// the unit vector `across`, roughly nearest first. A long, slanted probe meets few of the boxes
    /// that its bounds do.
    pub(crate) fn each_in_slab(
        &self,
        area: &Aabb,
        across: Vec2,
        half_width: f32,
        visit: &mut dyn FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (center, half) = (area.center(), area.size() / 2.0);
        let costs = |node: &Node| {
            let [left, bottom, right, top] = node.sides();
            let (left, right, bottom, top) =
                (left - center.x, right - center.x, bottom - center.y, top - center.y);
            let (x, y) = ((left + right) * 0.5, (bottom + top) * 0.5);
            let reach = ((right - left) * across.x.abs() + (top - bottom) * across.y.abs()) * 0.5;
            let is_in_area =
                left.fast_max(-right).simd_le(half.x) & bottom.fast_max(-top).simd_le(half.y);
            let is_in_slab = (x * across.x + y * across.y).abs().simd_le(reach + half_width);
            (x.abs() + y.abs(), is_in_area & is_in_slab)
        };
        let mut flow = Continue(());
        self.cheapest_first(0, &costs, &mut { f32::MAX }, &mut |item| {
            flow = visit(item);
            if flow.is_break() { -1.0 } else { f32::MAX }
        });
        flow
    }
}
