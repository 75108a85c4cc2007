//! A tree of oriented bounding boxes (OBBs), for the parts of a compound.
//!
//! A decomposed outline has fans of long, slanted slivers. Their axis-aligned boxes all overlap, so
//! a BVH of those would offer every part for every other.

#[cfg(feature = "booleans")]
mod editable;

use alloc::vec::Vec;
use core::ops::ControlFlow;

#[cfg(feature = "booleans")]
pub(crate) use editable::EditableObbTree;
use math101_core::raw::{Core, View, bounds, sort_key};
use math101_core::{Aabb, Pose, Vec2};
use wide::f32x4;

use crate::math::tolerance::AABB_PADDING;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Obb {
    center: Vec2,
    /// A unit vector.
    axis: Vec2,
    /// Half its size, along the axis and across it.
    half: Vec2,
}

impl Obb {
    #[inline]
    pub(crate) fn of_aabb(area: &Aabb) -> Self {
        Self { center: area.center(), axis: Vec2::X, half: area.size() / 2.0 }.padded()
    }

    /// Round the segment from `a` to `b`, which runs along `axis`.
    #[inline]
    pub(crate) fn of_segment(a: Vec2, b: Vec2, axis: Vec2) -> Self {
        let half = Vec2::new(axis.dot(b - a), axis.perp_dot(b - a)).abs() / 2.0;
        Self { center: a + (b - a) / 2.0, axis, half }.padded()
    }

    /// Round a segment, which may have no length.
    #[cfg(feature = "booleans")]
    pub(crate) fn between(a: Vec2, b: Vec2) -> Self {
        Self::of_segment(a, b, math101_core::raw::direction_and_length(b - a, Vec2::X).0)
    }

    /// Along the shape's longest edge, unless it is a box or a circle without a pose.
    pub(crate) fn of_view(view: &View<'_>) -> Self {
        let core = view.core;
        if matches!(core, Core::Point(_) | Core::Box { .. }) && view.pose.is_none() {
            return Self::of_aabb(&bounds(view));
        }
        let (mut longest, mut end) = ((f32::MIN, Vec2::X), core.vertex(0).point);
        for start in (0..core.count()).rev().map(|index| core.vertex(index)) {
            let length = start.normal.perp_dot(end - start.point);
            longest = if length > longest.0 { (length, start.normal.perp()) } else { longest };
            end = start.point;
        }
        let points = core.vertices().map(|vertex| Self {
            center: vertex.point,
            axis: longest.1,
            half: Vec2::ZERO,
        });
        Self::around(points, end, longest.1).grown(view.radius).to_world(view.pose)
    }

    /// This box after `pose` is applied.
    #[inline]
    pub(crate) fn to_world(self, pose: Option<Pose>) -> Self {
        let Some(pose) = pose else { return self };
        Self { center: pose.transform_point(self.center), axis: pose.rotation * self.axis, ..self }
            .padded()
    }

    #[inline]
    pub(crate) fn grown(&self, by: f32) -> Self {
        Self { half: self.half + by, ..*self }
    }

    /// This box in the local coordinates of `pose`.
    #[inline]
    pub(crate) fn to_local(self, pose: Option<Pose>) -> Self {
        let Some(pose) = pose else { return self };
        let center = pose.inverse_transform_point(self.center);
        Self { center, axis: pose.rotation.inverse() * self.axis, ..self }.padded()
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Aabb {
        let reach = self.reach(Vec2::X);
        Aabb::from_ordered(self.center - reach, self.center + reach)
    }

    /// A quarter of it, which serves to compare two.
    fn area(&self) -> f64 {
        self.half.as_dvec2().element_product()
    }

    #[inline]
    fn padded(self) -> Self {
        self.grown(AABB_PADDING * (2.0 * self.half.element_sum() + self.center.abs().max_element()))
    }

    /// Half its size along `axis` and across it.
    #[inline]
    fn reach(&self, axis: Vec2) -> Vec2 {
        let turn = in_axes(axis, self.axis).abs();
        Vec2::new(turn.dot(self.half), turn.y * self.half.x + turn.x * self.half.y)
    }

    /// The box along `axis` that holds `boxes`, which lie near `anchor`.
    fn around(boxes: impl Iterator<Item = Self>, anchor: Vec2, axis: Vec2) -> Self {
        let (low, high) = boxes.fold((Vec2::MAX, Vec2::MIN), |(low, high), own| {
            let (at, reach) = (in_axes(axis, own.center - anchor), own.reach(axis));
            (low.min(at - reach), high.max(at + reach))
        });
        Self { center: anchor + axis.rotate((low + high) / 2.0), axis, half: (high - low) / 2.0 }
            .padded()
    }
}

#[inline]
fn in_axes(axis: Vec2, vector: Vec2) -> Vec2 {
    Vec2::new(axis.dot(vector), axis.perp_dot(vector))
}

/// Four children, as a structure of arrays.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(16))]
struct Node {
    /// The x and y of the centres, of the axes, and of the half sizes.
    boxes: [[f32; 4]; 6],
    children: [u32; 4],
    /// A bit for each lane that holds a child.
    used: u8,
    /// A bit for each lane that holds an item.
    items: u8,
}

impl Node {
    #[inline]
    const fn is_item(&self, lane: usize) -> bool {
        self.items >> lane & 1 != 0
    }

    fn put(&mut self, lane: usize, own: Obb, child: u32, is_item: bool) {
        let values = [own.center, own.axis, own.half].map(|vector| vector.to_array());
        self.boxes.iter_mut().zip(values.as_flattened()).for_each(|(row, &at)| row[lane] = at);
        self.children[lane] = child;
        self.used |= 1 << lane;
        self.items = self.items & !(1 << lane) | u8::from(is_item) << lane;
    }

    /// Of the `lanes` whose bits are set, the one whose centre is nearest to `point`.
    #[inline]
    fn nearest(&self, lanes: u8, point: Vec2) -> usize {
        let distance = |lane: usize| {
            (self.boxes[0][lane] - point.x).abs() + (self.boxes[1][lane] - point.y).abs()
        };
        let (mut best, mut others) = (lanes.trailing_zeros() as usize % 4, lanes & (lanes - 1));
        while others != 0 {
            let other = others.trailing_zeros() as usize % 4;
            best = if distance(other) < distance(best) { other } else { best };
            others &= others - 1;
        }
        best
    }

    /// A bit for each child that no axis of either box separates from `probe`.
    #[inline]
    fn intersecting(&self, probe: &Obb) -> u8 {
        let [x, y, axis_x, axis_y, long, wide] = self.boxes.map(f32x4::from_array);
        let (x, y, Obb { axis, half, .. }) = (x - probe.center.x, y - probe.center.y, *probe);
        let cosine = (axis_x * axis.x + axis_y * axis.y).abs();
        let sine = (axis_y * axis.x - axis_x * axis.y).abs();
        let own = (x * axis_x + y * axis_y).abs().simd_le(long + cosine * half.x + sine * half.y)
            & (y * axis_x - x * axis_y).abs().simd_le(wide + sine * half.x + cosine * half.y);
        let probes = (x * axis.x + y * axis.y).abs().simd_le(cosine * long + sine * wide + half.x)
            & (y * axis.x - x * axis.y).abs().simd_le(sine * long + cosine * wide + half.y);
        (own & probes).to_bitmask() as u8 & self.used
    }
}

/// Its leaves are *items*, numbered from 0. It is split at medians, so its depth is logarithmic.
#[derive(Clone, Debug)]
pub(crate) struct ObbTree {
    /// The root comes first.
    nodes: Vec<Node>,
}

/// A box, and its number in the lower half of a key that sorts it.
type Item = (Obb, u64);

impl ObbTree {
    pub(crate) fn new(boxes: impl Iterator<Item = Obb>) -> Self {
        let mut tree = Self { nodes: Vec::new() };
        tree.build(&mut boxes.zip(0..).collect::<Vec<_>>(), Vec2::X);
        tree.nodes.shrink_to_fit();
        tree
    }

    /// Visits the items whose boxes intersect `probe`, roughly nearest first. In a heap of parts,
    /// a search that stops at the first overlap then stops soon.
    #[inline]
    pub(crate) fn each(
        &self,
        probe: &Obb,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.search(0, probe, visit)
    }

    fn search(
        &self,
        node: u32,
        probe: &Obb,
        visit: &mut impl FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let node = &self.nodes[node as usize];
        let mut pending = node.intersecting(probe);
        while pending != 0 {
            let lane = node.nearest(pending, probe.center);
            pending &= !(1 << lane);
            match node.is_item(lane) {
                true => visit(node.children[lane])?,
                false => self.search(node.children[lane], probe, visit)?,
            }
        }
        ControlFlow::Continue(())
    }

    fn build(&mut self, items: &mut [Item], axis: Vec2) -> u32 {
        let (index, mut node) = (self.nodes.len(), Node::default());
        self.nodes.push(node);
        // Whole subtrees are filled first, so that the leaves have few empty lanes.
        let quarter = items.len().div_ceil(4);
        let quarter = if quarter > 1 { quarter.next_multiple_of(4) } else { 1 };
        split(items, 2 * quarter, axis);
        items.chunks_mut(2 * quarter).for_each(|half| split(half, quarter, axis));
        for (lane, group) in items.chunks_mut(quarter).enumerate() {
            if let &mut [item] = group {
                node.put(lane, item.0, item.1 as u32, true);
            } else {
                let own = fitted(group);
                node.put(lane, own, self.build(group, own.axis), false);
            }
        }
        self.nodes[index] = node;
        index as u32
    }
}

/// The smaller of the upright box round `items`, and the one along the longest of them.
fn fitted(items: &[Item]) -> Obb {
    let boxes = || items.iter().map(|item| item.0);
    let longest =
        boxes().reduce(|a, b| if b.half.x > a.half.x { b } else { a }).unwrap_or(items[0].0);
    let [upright, turned] =
        [Vec2::X, longest.axis].map(|axis| Obb::around(boxes(), longest.center, axis));
    if turned.area() < upright.area() { turned } else { upright }
}

/// Puts the first `count` items along `axis`, or across it, before the others. Slivers that lie
/// side by side can only be told apart across their length, so the items' own size counts against
/// a direction.
fn split(items: &mut [Item], count: usize, axis: Vec2) {
    if items.len() <= count.max(4) {
        return;
    }
    let (anchor, share) = (items[0].0.center, 2.0 / items.len() as f32);
    let (mut low, mut high, mut size) = (Vec2::MAX, Vec2::MIN, Vec2::ZERO);
    for (own, _) in &*items {
        let at = in_axes(axis, own.center - anchor);
        (low, high, size) = (low.min(at), high.max(at), size + own.reach(axis) * share);
    }
    let gain = high - low - size;
    let way = if gain.x >= gain.y { axis } else { axis.perp() };
    for (own, key) in &mut *items {
        let along = sort_key(Vec2::new((own.center - anchor).dot(way), 0.0));
        *key = along >> 32 << 32 | u64::from(*key as u32);
    }
    // Not a selection, whose order within each half could differ between compilers.
    items.sort_unstable_by_key(|item| item.1);
}
