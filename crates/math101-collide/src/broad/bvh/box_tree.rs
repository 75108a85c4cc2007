use alloc::vec::Vec;
use core::fmt;

use math101_core::{Aabb, Ray, Vec2};

use super::Bvh;
use super::build::build;
use super::morton::MortonGrid;
use super::node::Slot;
use crate::math::aabb::Bounds;
use crate::math::buffer::Buffer;

/// Why a [`BoxTree`] refused a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeError {
    /// The box holds a NaN or an infinity.
    NotFinite {
        /// The index that it was to get.
        index: u32,
    },
    /// The index is not below [`BoxTree::MAX_BOXES`].
    TooLarge,
}

impl fmt::Display for TreeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { index } => {
                write!(formatter, "box {index} is not finite: it holds a NaN or an infinity")
            }
            Self::TooLarge => write!(
                formatter,
                "a tree's indices must be below {}: number the boxes from 0",
                BoxTree::MAX_BOXES
            ),
        }
    }
}

impl core::error::Error for TreeError {}

/// Finds the boxes at a place or along a ray, for games that keep their own objects.
///
/// Each box has an index of your choice, such as an entity's. Keep them small: the tree takes four
/// bytes for each index up to the largest.
///
/// ```
/// # use math101_collide::prelude::*;
/// let mut balls = [4.0, 8.0, 12.0].map(|x| Circle::new(vec2(x, 0.0), 1.0));
/// let mut tree = BoxTree::from_boxes(&balls.map(|ball| ball.bounds()))?;
/// balls[0].center.y = 50.0;
/// tree.set(0, balls[0].bounds())?;
///
/// let ray = Ray::new(Vec2::ZERO, Vec2::X, 99.0);
/// let first = tree.raycast(&ray, |index| Some(raycast(&ray, &balls[index as usize])?.distance));
/// assert_eq!(first, Some((1, 7.0)));
/// # Ok::<(), math101_collide::TreeError>(())
/// ```
#[doc(alias("bvh", "aabb_tree", "broad_phase", "b2DynamicTree", "quadtree"))]
#[derive(Clone)]
pub struct BoxTree {
    pub(super) bvh: Bvh,
    /// Where each item is, by its index.
    pub(super) slots: Vec<Slot>,
    pub(super) grid: MortonGrid,
    /// The head of a list of unused nodes, linked by their first children. 0 ends it.
    pub(super) unused: u32,
    len: usize,
    /// How many boxes it had when it was last built.
    built: usize,
}

impl BoxTree {
    /// Every index is below this.
    pub const MAX_BOXES: u32 = 1 << 24;

    /// A tree with no boxes.
    #[must_use]
    pub fn new() -> Self {
        Self::from_checked(&[])
    }

    /// A tree in which each box has its index in the list. Quicker than setting them one by one.
    ///
    /// # Errors
    ///
    /// If there are too many, or one holds a NaN or an infinity.
    pub fn from_boxes(boxes: &[Aabb]) -> Result<Self, TreeError> {
        if boxes.len() > Self::MAX_BOXES as usize {
            return Err(TreeError::TooLarge);
        }
        (0..).zip(boxes).try_for_each(|(index, bounds)| check(index, bounds))?;
        Ok(Self::from_checked(boxes))
    }

    fn from_checked(boxes: &[Aabb]) -> Self {
        Self::of_indexed((0..).zip(boxes.iter().copied()).collect(), boxes.len())
    }

    /// The boxes are finite, and their indices are below `end`.
    pub(crate) fn of_indexed(items: Vec<(u32, Aabb)>, end: usize) -> Self {
        Self::of_items(items, alloc::vec![Slot::NONE; end])
    }

    fn of_items(items: Vec<(u32, Aabb)>, slots: Vec<Slot>) -> Self {
        let (grid, len) =
            (MortonGrid::for_boxes_like(items.first().map(|own| &own.1)), items.len());
        let mut tree =
            Self { bvh: build(items, Some(grid)), slots, grid, unused: 0, len, built: len };
        tree.adopt_nodes();
        tree
    }

    /// Builds it anew if it has doubled since it was built. Its nodes are then fuller, and lie in
    /// memory as they do in space.
    pub(crate) fn rebuild_if_grown(&mut self) {
        if self.len > 2 * self.built {
            *self = Self::of_items(self.items().collect(), core::mem::take(&mut self.slots));
        }
    }

    fn items(&self) -> impl Iterator<Item = (u32, Aabb)> {
        (0..self.slots.len() as u32).filter_map(|index| Some((index, self.get(index)?)))
    }

    /// Adds a box, or moves the one that has this index.
    ///
    /// # Errors
    ///
    /// If the index is too large, or the box holds a NaN or an infinity. The tree stays as it was.
    #[inline]
    pub fn set(&mut self, index: u32, bounds: Aabb) -> Result<(), TreeError> {
        check(index, &bounds)?;
        self.set_checked(index, bounds);
        Ok(())
    }

    #[inline]
    pub(crate) fn set_checked(&mut self, index: u32, bounds: Aabb) {
        debug_assert!(bounds.min().is_finite() && bounds.max().is_finite());
        match self.slot(index) {
            Some(slot) => self.move_item(slot, bounds),
            None => self.insert(index, bounds),
        }
    }

    /// Takes a box out, and returns it.
    pub fn remove(&mut self, index: u32) -> Option<Aabb> {
        let bounds = self.get(index)?;
        let slot = core::mem::replace(&mut self.slots[index as usize], Slot::NONE);
        self.remove_item(slot);
        self.len -= 1;
        Some(bounds)
    }

    /// The box that has this index.
    #[must_use]
    #[inline]
    pub fn get(&self, index: u32) -> Option<Aabb> {
        self.slot(index).map(|slot| self.bvh.nodes[slot.node()].child(slot.lane()).bounds)
    }

    /// How many boxes there are.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The boxes that overlap or touch `area`.
    #[inline]
    pub fn overlapping(&self, area: &Aabb) -> impl Iterator<Item = u32> + Clone + use<'_> {
        self.bvh.overlapping(*area)
    }

    /// The boxes that hold `point`.
    pub fn containing(&self, point: Vec2) -> impl Iterator<Item = u32> + Clone + use<'_> {
        self.bvh.overlapping(Aabb::from_corners(point, point))
    }

    /// The index and the distance of the first thing that `ray` hits.
    ///
    /// `distance_to(index)` tests the thing in a box. It is called for the boxes on the ray, nearer
    /// ones sooner, until none is left that could beat the best. To see them all, return `None`.
    #[inline]
    pub fn raycast(
        &self,
        ray: &Ray,
        mut distance_to: impl FnMut(u32) -> Option<f32>,
    ) -> Option<(u32, f32)> {
        let (mut best, mut limit) = (u32::MAX, ray.length());
        let origin = Aabb::from_corners(ray.origin(), ray.origin()).padded();
        self.bvh.along(&origin, ray.direction(), limit, &mut |index| {
            // A tie goes to the lower index, so that the answer does not depend on the tree's
            // shape.
            if let Some(distance) = distance_to(index).filter(|&own| (own, index) < (limit, best)) {
                (best, limit) = (index, distance);
            }
            limit
        });
        (best != u32::MAX).then_some((best, limit))
    }

    #[inline]
    pub(crate) const fn bvh(&self) -> &Bvh {
        &self.bvh
    }

    #[inline]
    fn slot(&self, index: u32) -> Option<Slot> {
        self.slots.get(index as usize).copied().filter(|&slot| slot != Slot::NONE)
    }

    fn insert(&mut self, index: u32, bounds: Aabb) {
        if self.is_empty() {
            self.grid = MortonGrid::for_boxes_like(Some(&bounds));
        }
        self.slots.resize_sparingly(self.slots.len().max(index as usize + 1), Slot::NONE);
        self.insert_item(index, bounds);
        self.len += 1;
    }
}

#[inline]
fn check(index: u32, bounds: &Aabb) -> Result<(), TreeError> {
    match (index < BoxTree::MAX_BOXES, bounds.is_in_range()) {
        (false, _) => Err(TreeError::TooLarge),
        (_, false) => Err(TreeError::NotFinite { index }),
        _ => Ok(()),
    }
}

impl Default for BoxTree {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for BoxTree {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_map().entries(self.items()).finish()
    }
}
