use math101_core::{Aabb, Vec2};
use wide::f32x4;

use super::morton::Level;
use crate::math::scalar::each_bit;

/// One of a node's four places for a child: the node's index times 4, plus the lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot(u32);

impl Slot {
    pub(super) const NONE: Self = Self(u32::MAX);

    #[inline]
    pub(super) const fn new(node: usize, lane: usize) -> Self {
        Self((node * 4 + lane) as u32)
    }

    #[inline]
    pub(super) const fn node(self) -> usize {
        self.0 as usize / 4
    }

    #[inline]
    pub(super) const fn lane(self) -> usize {
        self.0 as usize % 4
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Child {
    pub(super) bounds: Aabb,
    /// Of an item, or else of a node.
    pub(super) index: u32,
    pub(super) is_item: bool,
    level: Level,
}

impl Child {
    pub(super) const fn item(index: u32, bounds: Aabb) -> Self {
        Self { bounds, index, is_item: true, level: 0 }
    }

    pub(super) const fn node(index: usize, bounds: Aabb, level: Level) -> Self {
        Self { bounds, index: index as u32, is_item: false, level }
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub(super) struct Node {
    /// The children's least x and y, then their greatest.
    sides: [[f32; 4]; 4],
    pub(super) children: [u32; 4],
    pub(super) parent: Slot,
    /// Of the cells that its child nodes own, in a tree that can change.
    pub(super) levels: [Level; 4],
    /// A bit for each lane that holds a child.
    pub(super) used: u8,
    /// A bit for each lane that holds an item.
    pub(super) items: u8,
}

impl Node {
    pub(super) const fn new(parent: Slot) -> Self {
        let sides = [[f32::MAX; 4], [f32::MAX; 4], [f32::MIN; 4], [f32::MIN; 4]];
        Self { sides, children: [0; 4], parent, levels: [0; 4], used: 0, items: 0 }
    }

    #[inline]
    pub(super) fn sides(&self) -> [f32x4; 4] {
        self.sides.map(f32x4::from_array)
    }

    #[inline]
    pub(super) const fn is_item(&self, lane: usize) -> bool {
        self.items >> lane & 1 != 0
    }

    #[inline]
    pub(super) fn put(&mut self, lane: usize, child: Child) {
        self.set_bounds(lane, &child.bounds);
        (self.children[lane], self.levels[lane]) = (child.index, child.level);
        self.used |= 1 << lane;
        self.items = self.items & !(1 << lane) | u8::from(child.is_item) << lane;
    }

    #[inline]
    pub(super) fn set_bounds(&mut self, lane: usize, bounds: &Aabb) {
        let (min, max) = (bounds.min(), bounds.max());
        for (side, value) in self.sides.iter_mut().zip([min.x, min.y, max.x, max.y]) {
            side[lane] = value;
        }
    }

    #[inline]
    pub(super) fn child(&self, lane: usize) -> Child {
        let [left, bottom, right, top] = self.sides.each_ref().map(|side| side[lane]);
        let bounds = Aabb::from_ordered(Vec2::new(left, bottom), Vec2::new(right, top));
        Child {
            bounds,
            index: self.children[lane],
            is_item: self.is_item(lane),
            level: self.levels[lane],
        }
    }

    pub(super) fn clear(&mut self, lane: usize) {
        let empty = Self::new(self.parent).sides;
        self.sides.iter_mut().zip(empty).for_each(|(side, empty)| side[lane] = empty[lane]);
        self.used &= !(1 << lane);
    }

    /// The lanes that hold a child.
    #[inline]
    pub(super) fn lanes(&self) -> impl Iterator<Item = usize> + use<> {
        each_bit(self.used.into()).map(|lane| lane % 4)
    }

    /// The lanes that hold a node.
    #[inline]
    pub(super) fn node_lanes(&self) -> impl Iterator<Item = usize> + use<> {
        each_bit((self.used & !self.items).into()).map(|lane| lane % 4)
    }

    /// How many children it has.
    #[inline]
    pub(super) const fn len(&self) -> u32 {
        // From a table of nibbles, since default x86-64 has no instruction to count bits.
        (0x4332_3221_3221_2110_u64 >> (4 * self.used)) as u32 & 0xf
    }

    #[inline]
    pub(super) const fn free_lane(&self) -> usize {
        debug_assert!(self.len() < 4);
        self.used.trailing_ones() as usize
    }

    /// The union of its children, of which there is at least one.
    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        debug_assert!(self.used != 0);
        let [left, bottom, right, top] = self.sides();
        let min = Vec2::new(left.fast_reduce_min(), bottom.fast_reduce_min());
        Aabb::from_ordered(min, Vec2::new(right.fast_reduce_max(), top.fast_reduce_max()))
    }

    /// A bit for each child whose box intersects `area`.
    #[inline]
    pub(super) fn intersecting(&self, area: &Aabb) -> u8 {
        let ([left, bottom, right, top], min, max) = (self.sides(), area.min(), area.max());
        let across = left.simd_le(max.x) & right.simd_ge(min.x);
        (across & bottom.simd_le(max.y) & top.simd_ge(min.y)).to_bitmask() as u8 & self.used
    }
}
