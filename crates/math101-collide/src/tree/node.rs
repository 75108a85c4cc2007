use math101_core::{Aabb, Vec2};
use wide::f32x4;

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
}

#[derive(Clone, Copy, Debug)]
#[repr(C, align(16))]
pub(super) struct Node {
    /// The children's least x and y, then their greatest.
    sides: [[f32; 4]; 4],
    pub(super) children: [u32; 4],
    pub(super) parent: Slot,
    /// A bit for each lane that holds a child.
    pub(super) used: u8,
    /// A bit for each lane that holds an item.
    pub(super) items: u8,
}

impl Node {
    pub(super) const fn new(parent: Slot) -> Self {
        let sides = [[f32::MAX; 4], [f32::MAX; 4], [f32::MIN; 4], [f32::MIN; 4]];
        Self { sides, children: [0; 4], parent, used: 0, items: 0 }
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
        self.children[lane] = child.index;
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

    /// Round all children, of which there is at least one.
    #[inline]
    pub(super) fn bounds(&self) -> Aabb {
        let [left, bottom, right, top] = self.sides();
        let min = Vec2::new(left.fast_reduce_min(), bottom.fast_reduce_min());
        Aabb::from_corners(min, Vec2::new(right.fast_reduce_max(), top.fast_reduce_max()))
    }

    /// A bit for each child whose box meets `area`.
    #[inline]
    pub(super) fn meeting(&self, area: &Aabb) -> u8 {
        let ([left, bottom, right, top], min, max) = (self.sides(), area.min(), area.max());
        let across = left.simd_le(max.x) & right.simd_ge(min.x);
        (across & bottom.simd_le(max.y) & top.simd_ge(min.y)).to_bitmask() as u8 & self.used
    }
}
